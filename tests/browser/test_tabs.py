"""All of a browser's tabs belong to whoever is signed in now."""

from support.browser import PASSWORD


def show_a_token(browser, learner):
    browser.sign_in(learner, "/account")
    browser.click("Make a token")
    return browser.named("input", "The new token").get_property("value")


def holds(browser, text):
    """Also looks at what is hidden, and into fields."""
    values = "[...document.querySelectorAll('input')].map((input) => input.value)"
    return text in browser.run(f"return document.body.textContent + {values}")


def test_signing_out_clears_the_other_tabs(browser, pool):
    token = show_a_token(browser, pool.add_user(display_name="李明"))
    first = browser.open_tab("/account")
    browser.click("Sign out")
    browser.field("User name")
    browser.driver.back()
    assert not holds(browser, "李明")

    browser.switch_to(first)
    browser.field("User name")
    assert not holds(browser, token) and not holds(browser, "李明")


def test_signing_out_of_a_session_that_has_ended_clears_the_page_too(browser, pool):
    token = show_a_token(browser, pool.add_user(display_name="李明"))
    browser.forget_cookies()
    browser.allow_error("status of 401")
    browser.click("Sign out")
    browser.until(lambda: not holds(browser, token) and not holds(browser, "李明"))
    browser.field("User name")


def test_another_users_sign_in_takes_over_every_tab(browser, pool):
    token = show_a_token(browser, pool.add_user(display_name="李明"))
    other = pool.add_user(display_name="王芳")
    link = pool.admin.post(f"admin/users/{other.name}/link", {}).expect(201)["url"]
    first = browser.open_tab(link)
    browser.fill({"New password": PASSWORD + "\n"})
    browser.see("王芳", "SinhCustom")
    assert "#" not in browser.driver.current_url

    browser.switch_to(first)
    browser.see("王芳", "This browser")
    assert not holds(browser, token) and not holds(browser, "李明")
    browser.click("Make a token")
    browser.see("Copy the token now")
