import pytest

from support.machine import Site


@pytest.fixture
def site():
    site = Site()
    yield site
    site.close()
