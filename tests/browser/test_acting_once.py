"""A double click, or a retry after a lost answer, does a thing once."""

import pytest

from support.editor import Editor
from support.forms import multipart
from support.relay import Relay
from support.workspaces import Workspace

UNREACHABLE = "The pool could not be reached"


@pytest.fixture
def pool(start_pool):
    return start_pool()


@pytest.fixture
def relay(pool, browser):
    browser.allow_error("net::ERR_")
    return Relay(pool.port)


def click_again(browser, words):
    """The second click of a double click, which a quick answer has come before."""
    click = "arguments[0].dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 2 }))"
    browser.run(click, browser.named("button", words))


def lose_the_answer(browser, relay, button):
    relay.drops_answers = True
    browser.click(button)
    browser.see(UNREACHABLE)
    relay.drops_answers = False
    browser.until(lambda: "The connection is lost" not in browser.text)


def token_names(learner):
    return sorted(item["name"] or "" for item in learner.get("tokens").json["items"])


def job_kinds(learner):
    return sorted(job["kind"] for job in learner.get("jobs").json["items"])


def test_a_double_click_makes_one_token(browser, learner):
    browser.sign_in(learner, "/account")
    before = token_names(learner)
    browser.fill({"Name of a new token for npuctl": "first"})
    browser.double_click("Make a token", pause_s=0.1)
    browser.see("Copy the token now", "first")
    click_again(browser, "Make a token")

    browser.fill({"Name of a new token for npuctl": "second\n"})
    browser.see("second")
    assert token_names(learner) == sorted([*before, "first", "second"])


def test_a_held_enter_key_does_not_send_a_form_again(browser, learner):
    browser.sign_in(learner, "/account")
    field = browser.field("Name of a new token for npuctl")
    press = """
        const key = { key: "Enter", repeat: arguments[1], cancelable: true };
        return arguments[0].dispatchEvent(new KeyboardEvent("keydown", key));
    """
    assert [browser.run(press, field, is_held) for is_held in (False, True)] == [True, False]


def test_a_double_click_on_a_workspaces_submit_makes_one_job(browser, learner):
    browser.sign_in(learner, "/" + Workspace(learner, problem="sinh").path)
    browser.double_click("Submit", pause_s=0.1)
    browser.see("Queued")
    click_again(browser, "Submit")

    browser.click("Build")
    browser.until(lambda: "build" in job_kinds(learner))
    assert job_kinds(learner) == ["build", "submit"]


def test_a_grant_that_is_retried_after_a_lost_answer_is_given_once(browser, pool, learner, relay):
    def granted():
        return learner.get("me").json["card_seconds_left"] - before

    before = learner.get("me").json["card_seconds_left"]
    grant = {"To a user": learner.name, "Card-hours": 1, "Reason": "Week 2"}
    browser.sign_in(pool.admin, f"{relay.url}/admin/grants")
    browser.fill(grant)
    lose_the_answer(browser, relay, "Grant")
    assert granted() == 3600
    browser.click("Grant")
    browser.see("Granted")
    assert granted() == 3600

    browser.fill(grant)
    browser.click("Grant")
    browser.until(lambda: granted() == 7200)


def test_a_retried_submit_is_one_job_unless_the_code_has_changed(browser, learner, relay):
    workspace = Workspace(learner, problem="sinh")
    browser.sign_in(learner, f"{relay.url}/{workspace.path}")
    browser.find(".cm-content")
    lose_the_answer(browser, relay, "Submit")
    browser.click("Submit")
    browser.see("number 1 in line")
    assert job_kinds(learner) == ["submit"]

    lose_the_answer(browser, relay, "Submit")
    Editor(browser).paste("op_kernel/sinh_custom.cpp", "// Another try.\n")
    browser.click("Submit")
    browser.see("number 3 in line")


def test_the_plain_form_sent_twice_makes_one_job(browser, pool, learner):
    def send(action, archive):
        body, headers = multipart(token=learner.token, file=archive)
        return pool.anonymous.post(action, body, headers).headers["Location"]

    def new_action():
        browser.open("/plain")
        return browser.find("form").get_dom_attribute("action")

    action = new_action()
    first = send(action, b"an archive")
    assert send(action, b"an archive") == first
    assert len({first, send(action, b"another"), send(new_action(), b"an archive")}) == 3
