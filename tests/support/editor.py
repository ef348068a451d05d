"""A workspace's page, in a Browser."""

from selenium.webdriver import ActionChains, Keys


class Editor:
    def __init__(self, browser):
        self.browser = browser

    def open(self, path):
        self.browser.find(f'.tree button[title="{path}"]').click()
        return self.browser.find(f'.cm-content[aria-label="{path}"]')

    def focus(self, path):
        self.browser.run("arguments[0].focus()", self.open(path))

    def press(self, *keys, holding=None):
        actions = ActionChains(self.browser.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding)
        else:
            actions.send_keys(*keys)
        actions.perform()

    def paste(self, path, text):
        """Replaces the file's whole text."""
        self.focus(path)
        self.press("a", holding=Keys.CONTROL)
        script = """
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", arguments[0]);
            const paste = Object.assign(new Event("paste"), { clipboardData });
            document.activeElement.dispatchEvent(paste);
        """
        self.browser.run(script, text)

    def type_at_end(self, path, text):
        self.focus(path)
        self.press(Keys.END, holding=Keys.CONTROL)
        self.press(text)

    def see(self, text):
        """Waits until the editor holds just this."""
        script = """
            const lines = [...document.querySelectorAll(".cm-line")];
            return lines.map((line) => line.textContent).join("\\n");
        """
        self.browser.until(lambda: self.browser.run(script) == text, repr(text))

    def retype_line(self, text):
        """Replaces the line that the cursor is in."""
        self.press(Keys.END)
        self.press(Keys.HOME, holding=Keys.SHIFT)
        self.press(text)

    def faulty_line(self):
        """Goes to the first finding, and returns the text of the line that is marked."""
        self.browser.find(".finding button").click()
        return self.browser.find(".cm-line.faulty").get_attribute("textContent").strip()

    def marked_findings(self):
        return self.browser.find(".cm-line.faulty").get_attribute("data-findings")

    def wait_until_saved(self):
        self.browser.named(".file-pane header small", "Saved")

    def run(self, command):
        field = self.browser.find("input[name=command]")
        field.clear()
        field.send_keys(command + Keys.ENTER)
