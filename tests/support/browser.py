"""Headless Chromium, driven as a user would: by the words on the page."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from support.pool import DEADLINE_S

PASSWORD = "a long password"
DESKTOP, PHONE = (1200, 800), (375, 700)
FLAGS = """
    --headless --disable-gpu --disable-dev-shm-usage --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server
    --disable-features=AutofillServerCommunication,OptimizationHints,Translate
    --disable-smooth-scrolling --hide-scrollbars
""".split()


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS:
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Browser:
    """A browser that has never seen the pool. Every look at the page waits for what it wants."""

    def __init__(self, driver, pool, downloads):
        self.driver, self.pool, self.downloads = driver, pool, downloads
        self.allowed_errors = []
        self.devtools("Network.clearBrowserCookies")
        self.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(downloads))
        self.emulate()

    def devtools(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def emulate(self, language="en-US", size=DESKTOP, scheme="light", scripts=True):
        self.devtools("Emulation.setUserAgentOverride", userAgent="test", acceptLanguage=language)
        screen = dict(width=size[0], height=size[1], deviceScaleFactor=1, mobile=False)
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)
        colors = {"name": "prefers-color-scheme", "value": scheme}
        self.devtools("Emulation.setEmulatedMedia", features=[colors])
        self.devtools("Emulation.setScriptExecutionDisabled", value=not scripts)

    def open(self, address):
        self.driver.get(address if "://" in address else self.pool.url + address)

    def sign_in(self, user, address="/"):
        """Gives a pool's Client a session without typing, and opens the address."""
        link = self.pool.admin.post(f"admin/users/{user.name}/link", {}).expect(201)
        fields = {"key": link["url"].partition("#")[2], "password": PASSWORD, "browser": True}
        answer = self.pool.anonymous.post("sign-in/link", fields)
        for cookie in answer.headers.get_all("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.devtools("Network.setCookie", name=name, value=value, url=self.pool.url)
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
        return self.run("return document.body.innerText")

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

    def answer_dialog(self, button, text=None):
        """Clicks the button, and says yes to the browser's own question."""
        self.click(button)
        dialog = self.driver.switch_to.alert
        if text:
            dialog.send_keys(text)
        dialog.accept()

    def downloaded(self, pattern):
        return self.until(lambda: list(self.downloads.glob(pattern)), pattern)[0]

    def allow_error(self, text):
        """Chromium itself logs each refusal, as "status of 403", and each lost connection."""
        self.allowed_errors.append(text)

    def screenshot(self, name):
        """Saves the whole page, if NPUPOOL_SCREENSHOTS names a folder."""
        if folder := os.environ.get("NPUPOOL_SCREENSHOTS"):
            width, height = self.run("return [innerWidth, innerHeight]")
            screen = dict(width=width, deviceScaleFactor=1, mobile=False)
            whole = self.run("return document.documentElement.scrollHeight")
            self.devtools("Emulation.setDeviceMetricsOverride", height=whole, **screen)
            self.driver.save_screenshot(str(Path(folder) / f"{name}.png"))
            self.devtools("Emulation.setDeviceMetricsOverride", height=height, **screen)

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
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        return [text for text in messages if not any(part in text for part in self.allowed_errors)]
