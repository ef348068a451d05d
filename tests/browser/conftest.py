"""Every test runs in Chromium and in Firefox, and fails if it leaves an error in the console."""

import pytest

from support.browser import Browser
from support.chromium import Chromium
from support.editor import Editor
from support.firefox import Firefox
from support.pool import Pool
from support.pool_fixtures import learner, start_pool  # noqa: F401


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def driver(request, tmp_path_factory):
    is_firefox = request.param == "firefox"
    started = Firefox(tmp_path_factory.mktemp("firefox")) if is_firefox else Chromium()
    yield started
    started.quit()


@pytest.fixture(scope="session")
def pool(driver, tmp_path_factory):
    """Each browser has its own, so that a test never meets what it made in the other."""
    shared = Pool(tmp_path_factory.mktemp("pool"), workers=2)
    yield shared
    shared.stop()


@pytest.fixture
def browser(driver, pool, start_pool, tmp_path_factory):  # noqa: F811
    """Asks for start_pool so that the pages are closed before a test's own pool stops."""
    fresh = Browser(driver, pool, tmp_path_factory.mktemp("downloads"))
    yield fresh
    assert fresh.leave() == []


@pytest.fixture
def editor(browser):
    return Editor(browser)
