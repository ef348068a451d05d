"""Staff see every similar pair, by the learners' names."""

import pytest

from support.similarity import hide_a_copy_in_a_class


@pytest.fixture
def pool(start_pool):
    return start_pool()


def test_a_copy_is_first_and_every_pair_can_be_reached(browser, pool):
    hide_a_copy_in_a_class(pool)
    browser.sign_in(pool.admin, "/admin/problems/sinh")
    browser.see("67 pairs")
    links = 'a[href*="/pair?"]'
    first_row = browser.all(f"tr:has({links})")[0].text
    assert "李明" in first_row and "王芳" in first_row and len(browser.all(links)) == 50
    browser.survey("staff-similar-pairs")
    browser.click("Next")
    browser.until(lambda: len(browser.all(links)) == 17)
    browser.click("Previous")
    browser.see("李明")
    browser.click("Side by side")
    browser.see("李明 (2024001)", "王芳 (2024002)")
