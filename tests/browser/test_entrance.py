"""Signing in, and the frame around every page."""

from selenium.webdriver import ActionChains, Keys

from support.browser import PASSWORD


def test_a_link_sets_the_password_that_signs_in(browser, pool, learner):
    browser.open(pool.admin.post(f"admin/users/{learner.name}/link", {}).expect(201)["url"])
    browser.fill({"New password": PASSWORD})
    browser.survey("link")
    browser.click("Save and sign in")
    browser.see("SinhCustom")
    assert "#" not in browser.driver.current_url
    assert "npupool_session" not in browser.run("return document.cookie")

    browser.forget_cookies()
    browser.open("/problems")
    browser.allow_error("status of 403")
    browser.fill({"User name": learner.name, "Password": "not the password\n"})
    assert "password" in browser.find("[role=alert]").text
    browser.survey("sign-in")
    browser.fill({"Password": PASSWORD + "\n"})
    browser.see("SinhCustom")


def test_the_language_follows_the_browser_until_it_is_switched(browser, learner):
    browser.emulate(language="zh-CN")
    browser.sign_in(learner)
    browser.see("题目", "SinhCustom")
    browser.click("English")
    browser.see("Problems")
    browser.open("/")
    browser.see("Problems")
    assert browser.run("return document.documentElement.lang") == "en"


def test_the_keyboard_alone_reaches_a_problem_and_back_returns(browser, learner):
    browser.sign_in(learner)
    title = browser.find("td a").text
    for _ in range(3):
        if browser.driver.switch_to.active_element.text != title:
            ActionChains(browser.driver).send_keys(Keys.TAB).perform()
    ActionChains(browser.driver).send_keys(Keys.ENTER).perform()
    browser.see("Open in a workspace")
    browser.until(lambda: browser.driver.title == f"{title} · npupool")
    browser.driver.back()
    browser.see("TanhCustom")


def test_an_unknown_page_says_so(browser, learner):
    browser.sign_in(learner, "/jobs/a/b")
    browser.see("There is no such page")
