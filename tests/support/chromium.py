"""Headless Chromium, with what the tests need beyond WebDriver. firefox.py has the same methods."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = """
    --headless --disable-gpu --disable-dev-shm-usage --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server
    --disable-features=AutofillServerCommunication,OptimizationHints,Translate
    --disable-smooth-scrolling --hide-scrollbars
""".split()


class Chromium(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS:
            options.add_argument(flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)

    def devtools(self, command, **parameters):
        return self.execute_cdp_cmd(command, parameters)

    def set_cookie(self, url, name, value):
        self.devtools("Network.setCookie", name=name, value=value, url=url)

    def forget_cookies(self):
        self.devtools("Network.clearBrowserCookies")

    def forget_storage(self, origin):
        self.devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="all")

    def download_into(self, folder):
        self.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))

    def set_viewport(self, width, height):
        screen = dict(width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.devtools("Emulation.setDeviceMetricsOverride", **screen)

    def set_preferences(self, language, scheme, scripts):
        self.devtools("Emulation.setUserAgentOverride", userAgent="test", acceptLanguage=language)
        colors = {"name": "prefers-color-scheme", "value": scheme}
        self.devtools("Emulation.setEmulatedMedia", features=[colors])
        self.devtools("Emulation.setScriptExecutionDisabled", value=not scripts)

    def set_time_zone(self, name):
        self.devtools("Emulation.setTimezoneOverride", timezoneId=name)

    def drop(self, element, paths):
        script = "arguments[0].scrollIntoView(); return arguments[0].getBoundingClientRect()"
        box = self.execute_script(script, element)
        place = dict(x=box["x"] + box["width"] / 2, y=box["y"] + box["height"] / 2)
        data = {"items": [], "files": paths, "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            self.devtools("Input.dispatchDragEvent", type=step, data=data, **place)

    def take_console(self):
        """Returns the warnings and errors since the last call."""
        return [entry["message"] for entry in self.get_log("browser")]
