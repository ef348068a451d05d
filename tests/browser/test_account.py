"""Card-hours, tokens, the password and signing out."""

from support.browser import PASSWORD
from support.pool import Client


def test_a_token_is_made_used_and_revoked(browser, pool):
    number = f"00{next(pool.user_numbers)}"
    learner = pool.add_user(card_hours=2.5, display_name="李明", student_number=number)
    browser.sign_in(learner, "/account")
    browser.see("李明", number, "+2.5 h")
    browser.fill({"Name of a new token for npuctl": "laptop\n"})
    holder = Client(pool, browser.named("input", "The new token").get_property("value"))
    assert holder.get("me").json["name"] == learner.name
    browser.survey("account")

    [row] = browser.until(lambda: [row for row in browser.all("tr") if "laptop" in row.text])
    row.find_element("tag name", "button").click()
    browser.driver.switch_to.alert.accept()
    browser.until(lambda: holder.get("me").status == 401)


def test_the_password_is_changed_and_the_session_ended(browser, learner):
    browser.sign_in(learner, "/account")
    browser.fill({"Current password": PASSWORD, "New password": "another password\n"})
    browser.see("The password is changed")
    browser.click("Sign out")
    browser.fill({"User name": learner.name, "Password": "another password\n"})
    browser.see("SinhCustom")


def test_what_was_typed_outlives_the_session(browser, learner):
    browser.sign_in(learner, "/account")
    browser.fill({"Name of a new token for npuctl": "desktop"})
    [session] = (item for item in learner.get("tokens").json["items"] if item["kind"] == "session")
    learner.request("DELETE", f"tokens/{session['id']}").expect(204)
    browser.allow_error("status of 401")
    browser.click("Make a token")
    browser.see("Your session has ended")
    browser.fill({"Password": PASSWORD + "\n"})
    browser.click("Make a token")
    browser.see("Copy the token now", "desktop")


def test_a_sign_in_in_another_tab_keeps_this_one_working(browser, learner):
    browser.sign_in(learner, "/account")
    browser.see("This browser")
    first_tab = browser.driver.current_window_handle
    browser.forget_cookies()
    browser.allow_error("status of 401")
    browser.click("Make a token")
    browser.see("Your session has ended")

    browser.driver.switch_to.new_window()
    browser.open("/jobs")
    browser.fill({"User name": learner.name, "Password": PASSWORD + "\n"})
    browser.see("No jobs yet")
    browser.driver.switch_to.window(first_tab)
    browser.click("Make a token")
    browser.see("Copy the token now")
