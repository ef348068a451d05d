"""Pools for the end-to-end and browser tests."""

import pytest

from support.pool import Pool


@pytest.fixture(scope="session")
def pool(tmp_path_factory):
    """One pool with two CPU-model slots, shared by every test that leaves it as it was."""
    shared = Pool(tmp_path_factory.mktemp("pool"), workers=2)
    yield shared
    shared.stop()


@pytest.fixture
def learner(pool):
    """A new user of the shared pool."""
    return pool.add_user()


@pytest.fixture
def start_pool(tmp_path_factory):
    """Starts pools of the test's own: start_pool(workers=0, config="INI text")."""
    pools = []

    def start(**options):
        pools.append(Pool(tmp_path_factory.mktemp("pool"), **options))
        return pools[-1]

    yield start
    for started in pools:
        started.stop()
