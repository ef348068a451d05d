"""A headless browser, driven as a user would: by the words on the page."""

import os
import time
from pathlib import Path

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.ui import Select, WebDriverWait

from support.pool import DEADLINE_S

PASSWORD = "a long password"
DESKTOP, PHONE = (1200, 800), (375, 700)
CENTRE_OF = """
    arguments[0].scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = arguments[0].getBoundingClientRect();
    return [x + width / 2, y + height / 2];
"""
# A driver counts clicks by the clock, so on a busy machine it would send two single ones.
SECOND_CLICK = """
    const click = new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true });
    document.elementFromPoint(...arguments).dispatchEvent(click);
"""


class Browser:
    """A browser that has never seen the pool. Every look at the page waits for what it wants."""

    def __init__(self, driver, pool, downloads):
        self.driver, self.pool, self.downloads = driver, pool, downloads
        self.allowed_errors = []
        driver.forget_cookies()
        driver.forget_storage(pool.url)
        driver.download_into(downloads)
        driver.set_time_zone("")
        self.emulate()

    def emulate(self, language="en-US", size=DESKTOP, scheme="light", scripts=True):
        self.driver.set_viewport(*size)
        self.driver.set_preferences(language, scheme, scripts)

    def set_time_zone(self, name):
        self.driver.set_time_zone(name)

    def forget_cookies(self):
        self.driver.forget_cookies()

    def open(self, address):
        self.driver.get(address if "://" in address else self.pool.url + address)

    def open_tab(self, address):
        """Goes on in a new tab, and returns the one that it left."""
        left = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.driver.set_viewport(*DESKTOP)
        self.open(address)
        return left

    def switch_to(self, tab):
        """Returns the tab that it left."""
        left = self.driver.current_window_handle
        self.driver.switch_to.window(tab)
        return left

    def sign_in(self, user, address="/"):
        """Gives a pool's Client a session without typing, and opens the address."""
        link = self.pool.admin.post(f"admin/users/{user.name}/link", {}).expect(201)
        fields = {"key": link["url"].partition("#")[2], "password": PASSWORD, "browser": True}
        answer = self.pool.anonymous.post("sign-in/link", fields)
        for cookie in answer.headers.get_all("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.driver.set_cookie(self.pool.url, name, value)
        self.open(address)

    def until(self, condition, what="the condition"):
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        try:
            return WebDriverWait(self.driver, DEADLINE_S, 0.1, passing).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"{what} never came. The page says:\n{self.text}") from None

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    @property
    def text(self):
        # While the page reloads there is no body, and Firefox gives up the script.
        return self.run("return document.body?.innerText") or ""

    def see(self, *texts):
        self.until(lambda: all(map(self.text.__contains__, texts)), repr(texts))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def named(self, selector, words):
        """Returns the visible element whose first line or label is the words."""
        script = """
            const [selector, words] = arguments;
            return [...document.querySelectorAll(selector)].find((element) =>
                element.checkVisibility() && !element.disabled &&
                [element.innerText.trim().split("\\n")[0], element.ariaLabel].includes(words));
        """
        return self.until(lambda: self.run(script, selector, words), repr(words))

    def click(self, words):
        self.until(lambda: self.named("a, button, summary, label", words).click() or True)

    def double_click(self, words, pause_s=0):
        """The second click hits whatever is there by then, perhaps after the first's answer."""
        centre = self.until(lambda: self.run(CENTRE_OF, self.named("a, button", words)))
        self.click(words)
        time.sleep(pause_s)
        self.run(SECOND_CLICK, *centre)

    def drop(self, *paths):
        """Drags files or folders from the desktop onto the drop zone."""
        self.driver.drop(self.find(".dropzone"), [str(path) for path in paths])

    def field(self, label):
        return self.named("label", label).find_element(By.CSS_SELECTOR, "input, select, textarea")

    def fill(self, values):
        """Takes a dictionary from labels to texts, options' values or files' paths."""
        for label, value in values.items():
            field = self.field(label)
            if field.tag_name == "select":
                Select(field).select_by_value(value)
            else:
                field.clear()
                field.send_keys(str(value))

    def dialog(self):
        """Returns the browser's own question."""
        return WebDriverWait(self.driver, DEADLINE_S, 0.1).until(alert_is_present())

    def answer_dialog(self, button, text=None):
        """Clicks the button, and says yes to the browser's own question."""
        self.click(button)
        dialog = self.dialog()
        if text:
            dialog.send_keys(text)
        dialog.accept()

    def downloaded(self, pattern):
        def finished():
            # Firefox writes into NAME.part, beside an empty file of the final name.
            paths = [path for path in self.downloads.glob(pattern) if path.suffix != ".part"]
            return [path for path in paths if path.stat().st_size > 0]

        return self.until(finished, pattern)[0]

    def allow_error(self, text):
        """Chromium itself logs each refusal, as "status of 403", and each lost connection."""
        self.allowed_errors.append(text)

    def screenshot(self, name):
        """Saves the whole page, if NPUPOOL_SCREENSHOTS names a folder."""
        if folder := os.environ.get("NPUPOOL_SCREENSHOTS"):
            width, height = self.run("return [innerWidth, innerHeight]")
            whole = self.run("return document.documentElement.scrollHeight")
            self.driver.set_viewport(width, whole)
            self.driver.save_screenshot(str(Path(folder) / f"{name}.png"))
            self.driver.set_viewport(width, height)

    def survey(self, name):
        """Checks that the page fits a phone. Saves it in both languages, and dark on a phone."""
        self.screenshot(f"{name}-en")
        switch = "document.querySelector('.top-bar button[lang]').click()"
        self.run(switch)
        self.screenshot(f"{name}-zh")
        self.emulate(size=PHONE, scheme="dark")
        self.screenshot(f"{name}-phone")
        assert self.run("return document.documentElement.scrollWidth") <= PHONE[0]
        self.run(switch)
        assert self.run("return document.documentElement.scrollWidth") <= PHONE[0]
        self.emulate()

    def leave(self):
        """Closes the pages, and returns what should not have been in the console."""
        first, *others = self.driver.window_handles
        for window in others:
            self.driver.switch_to.window(window)
            self.driver.close()
        self.driver.switch_to.window(first)
        self.driver.get("about:blank")
        messages = self.driver.take_console()
        return [text for text in messages if not any(part in text for part in self.allowed_errors)]
