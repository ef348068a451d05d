"""Headless Firefox, with what the tests need beyond WebDriver. chromium.py has the same methods."""

import json
import os
import re
import shutil
import subprocess

from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.webelement import WebElement

from support.marionette import Marionette
from support.pool import wait_until

PREFERENCES = {
    "marionette.port": 0,
    # No name is looked up, so only an address such as the pool's can be reached.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
    "devtools.console.stdout.content": True,
    "devtools.console.stdout.chrome": False,
    "devtools.jsonview.enabled": False,
    # A folder that a test hands to a page came from no file picker.
    "dom.filesystem.pathcheck.disabled": True,
    "dom.ipc.processPrelaunch.enabled": False,
    "general.smoothScroll": False,
    "ui.useOverlayScrollbars": 1,
}
# Firefox's own modules put their name first, and a page's text comes in quotes.
LOGGED_BY_A_PAGE = re.compile(r"console\.(error|warn): (?![\w.]+: )")
CHOOSE_FOLDER = """
    const [input, path] = arguments;
    input.mozSetDirectory(path);
    return input.getFilesAndDirectories().then(async ([folder]) => {
        input.mozSetFileArray(await folder.getFiles(true));
        for (const type of ["input", "change"])
            input.dispatchEvent(new window.Event(type, { bubbles: true }));
    });
"""
ADD_PICKER = """
    const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    return document.body.appendChild(picker);
"""
DROP_ON_PICKER = """
    const [picker, files, folders] = arguments;
    const dropped = folders.map((path) => new window.Directory(path));
    return Promise.all(files.map((path) => File.createFromFileName(path)))
        .then((made) => picker.mozSetDndFilesAndDirectories([...dropped, ...made]));
"""
HAND_ON_THE_DROP = """
    const [picker, zone] = arguments;
    const itemOf = (entry) => ({ kind: "file", webkitGetAsEntry: () => entry });
    const dataTransfer = { types: ["Files"], items: picker.webkitEntries.map(itemOf) };
    picker.remove();
    for (const type of ["dragenter", "dragover", "drop"])
        zone.dispatchEvent(Object.assign(new Event(type, { bubbles: true }), { dataTransfer }));
"""
TAKE_SCRIPT_ERRORS = """
    const errors = Services.console.getMessageArray().filter((each) =>
        each instanceof Ci.nsIScriptError && each.flags === each.errorFlag &&
        each.sourceName.startsWith("http://127.0.0.1"));
    Services.console.reset();
    return errors.map((each) => each.message);
"""


class Element(WebElement):
    def send_keys(self, *keys):
        """Takes a line break for Enter, and a folder for its files, as chromedriver does."""
        text = "".join(keys)
        if self.get_dom_attribute("webkitdirectory") is not None:
            self.parent.run_privileged(CHOOSE_FOLDER, self, text)
        elif self.get_dom_attribute("type") == "file":
            super().send_keys(text)
        else:
            super().send_keys(text.replace("\n", Keys.ENTER))


class Firefox(webdriver.Remote):
    _web_element_cls = Element

    def __init__(self, profile):
        lines = (f"user_pref({json.dumps(list(item))[1:-1]});\n" for item in PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        program = shutil.which("firefox-esr") or "firefox"
        flags = "--headless --no-remote --marionette --remote-allow-system-access".split()
        with (profile / "output").open("w") as output:
            self.process = subprocess.Popen(
                [program, *flags, "--profile", profile],
                env=os.environ | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        self.output = (profile / "output").open(errors="replace")
        port_file = profile / "MarionetteActivePort"
        try:
            port = wait_until(lambda: port_file.exists() and port_file.read_text())
            super().__init__(Marionette(int(port)), options=webdriver.FirefoxOptions())
        except BaseException:
            self.process.kill()
            raise
        self.file_detector = UselessFileDetector()

    def quit(self):
        self.command_executor.close()
        self.process.terminate()
        self.process.wait()
        self.output.close()

    def run_privileged(self, script, *arguments):
        parameters = {"script": script, "args": list(arguments), "sandbox": "system"}
        return self.execute(Command.W3C_EXECUTE_SCRIPT, parameters)["value"]

    def run_in_frame(self, script, *arguments):
        """Runs in the browser's own window, around the pages."""
        self.execute("Marionette:SetContext", {"value": "chrome"})
        try:
            return self.execute_script(script, *arguments)
        finally:
            self.execute("Marionette:SetContext", {"value": "content"})

    def set_cookie(self, url, name, value):
        self.get(f"{url}/healthz")
        self.add_cookie({"name": name, "value": value, "sameSite": "Lax"})

    def forget_cookies(self):
        self.run_in_frame("Services.cookies.removeAll()")

    def forget_storage(self, origin):
        script = """
            const principal = Services.scriptSecurityManager
                .createContentPrincipalFromOrigin(arguments[0]);
            const storages = Ci.nsIClearDataService.CLEAR_DOM_QUOTA;
            return new Promise((resolve) =>
                Services.clearData.deleteDataFromPrincipal(principal, true, storages, resolve));
        """
        self.run_in_frame(script, origin)

    def download_into(self, folder):
        script = "Services.prefs.setStringPref('browser.download.dir', arguments[0])"
        self.run_in_frame(script, str(folder))

    def set_viewport(self, width, height):
        script = "gBrowser.selectedBrowser.style.cssText = arguments[0]"
        self.run_in_frame(script, f"width: {width}px; height: {height}px")
        size = [width, height]
        wait_until(lambda: self.execute_script("return [innerWidth, innerHeight]") == size)

    def set_preferences(self, language, scheme, scripts):
        script = """
            const [language, scheme, scripts] = arguments;
            Services.prefs.setStringPref("intl.accept_languages", language);
            Services.prefs.setBoolPref("javascript.enabled", scripts);
            gBrowser.selectedBrowser.browsingContext.prefersColorSchemeOverride = scheme;
        """
        self.run_in_frame(script, language, scheme, scripts)

    def set_time_zone(self, name):
        script = "gBrowser.selectedBrowser.browsingContext.timezoneOverride = arguments[0]"
        self.run_in_frame(script, name)

    def drop(self, element, paths):
        """A headless Firefox has no desktop to drag from, so an input of our own gets the files."""
        picker = self.execute_script(ADD_PICKER)
        files, folders = (list(filter(test, paths)) for test in (os.path.isfile, os.path.isdir))
        self.run_privileged(DROP_ON_PICKER, picker, files, folders)
        self.execute_script(HAND_ON_THE_DROP, picker, element)

    def take_console(self):
        """Returns the scripts' errors, and what they have logged, since the last call."""
        logged = list(filter(LOGGED_BY_A_PAGE.match, self.output))
        return logged + self.run_in_frame(TAKE_SCRIPT_ERRORS)
