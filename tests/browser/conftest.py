"""One Chromium for all the tests. A test fails if it leaves an error in the console."""

import pytest

from support.browser import Browser, start_chromium
from support.pool_fixtures import learner, pool, start_pool  # noqa: F401


@pytest.fixture(scope="session")
def chromium():
    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def browser(chromium, pool, tmp_path_factory):  # noqa: F811
    fresh = Browser(chromium, pool, tmp_path_factory.mktemp("downloads"))
    yield fresh
    assert fresh.leave() == []
