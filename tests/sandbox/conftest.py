"""Every test runs for each kind of host that this machine can be."""

import os

import pytest

from support.sandbox import NOBODY, Host

# Root gets a cgroup wherever one can be made, and an ordinary user gets none.
HOSTS = {"this_user": {}, "ordinary_user": {"user": NOBODY}, "private_folder": {"mode": 0o700}}


@pytest.fixture(params=HOSTS)
def host(request):
    if request.param != "this_user" and os.geteuid() != 0:
        pytest.skip("only root can be another user, or has folders that its sandboxes cannot enter")
    made = Host(**HOSTS[request.param])
    yield made
    made.close()


@pytest.fixture
def sandbox(host):
    driver = host.start()
    assert "error" not in driver.greeting
    assert not host.cgroup or driver.greeting["cgroup"] == 2
    return driver
