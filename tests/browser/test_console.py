"""Every browser test ends with a look at the console, which must miss nothing in either browser."""

MISCHIEF = """
    console.error("was logged");
    console.warn("was warned of");
    setTimeout(() => document.querySelector("was thrown").click());
"""


def test_what_a_page_logs_or_throws_is_noticed(browser):
    browser.open("/")
    browser.see("Sign in")
    browser.run(MISCHIEF)
    messages = []

    def are_all_noticed():
        messages.extend(browser.driver.take_console())
        signs = "was logged", "was warned of", "TypeError"
        return all(sign in "".join(messages) for sign in signs)

    browser.until(are_all_noticed)
