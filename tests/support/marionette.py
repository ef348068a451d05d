"""Carries Selenium's commands to Firefox's built-in Marionette. Debian packages no geckodriver."""

import itertools
import json
import socket

from selenium.webdriver.remote.command import Command

COMMANDS = {
    Command.CLEAR_ELEMENT: "ElementClear",
    Command.CLICK_ELEMENT: "ElementClick",
    Command.CLOSE: "CloseWindow",
    Command.ADD_COOKIE: "AddCookie",
    Command.DELETE_COOKIE: "DeleteCookie",
    Command.FIND_CHILD_ELEMENT: "FindElement",
    Command.FIND_CHILD_ELEMENTS: "FindElements",
    Command.FIND_ELEMENT: "FindElement",
    Command.FIND_ELEMENTS: "FindElements",
    Command.GET: "Navigate",
    Command.GET_ALL_COOKIES: "GetCookies",
    Command.GET_CURRENT_URL: "GetCurrentURL",
    Command.GET_ELEMENT_ATTRIBUTE: "GetElementAttribute",
    Command.GET_ELEMENT_PROPERTY: "GetElementProperty",
    Command.GET_ELEMENT_RECT: "GetElementRect",
    Command.GET_ELEMENT_TAG_NAME: "GetElementTagName",
    Command.GET_ELEMENT_TEXT: "GetElementText",
    Command.GET_ELEMENT_VALUE_OF_CSS_PROPERTY: "GetElementCSSValue",
    Command.GET_PAGE_SOURCE: "GetPageSource",
    Command.GET_TITLE: "GetTitle",
    Command.GO_BACK: "Back",
    Command.GO_FORWARD: "Forward",
    Command.IS_ELEMENT_ENABLED: "IsElementEnabled",
    Command.IS_ELEMENT_SELECTED: "IsElementSelected",
    Command.NEW_SESSION: "NewSession",
    Command.NEW_WINDOW: "NewWindow",
    Command.REFRESH: "Refresh",
    Command.SCREENSHOT: "TakeScreenshot",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
    Command.SWITCH_TO_WINDOW: "SwitchToWindow",
    Command.W3C_ACCEPT_ALERT: "AcceptAlert",
    Command.W3C_ACTIONS: "PerformActions",
    Command.W3C_CLEAR_ACTIONS: "ReleaseActions",
    Command.W3C_DISMISS_ALERT: "DismissAlert",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.W3C_EXECUTE_SCRIPT_ASYNC: "ExecuteAsyncScript",
    Command.W3C_GET_ACTIVE_ELEMENT: "GetActiveElement",
    Command.W3C_GET_ALERT_TEXT: "GetAlertText",
    Command.W3C_GET_CURRENT_WINDOW_HANDLE: "GetWindowHandle",
    Command.W3C_GET_WINDOW_HANDLES: "GetWindowHandles",
    Command.W3C_SET_ALERT_VALUE: "SendAlertText",
}


class Marionette:
    """A command executor for selenium.webdriver.Remote. Each message is LENGTH:JSON."""

    def __init__(self, port):
        self.connection = socket.create_connection(("127.0.0.1", port))
        self.incoming = self.connection.makefile("rb")
        self.numbers = itertools.count()
        self.receive()  # Firefox greets first.

    def receive(self):
        length = b""
        while (byte := self.incoming.read(1)) != b":":
            if not byte:
                raise ConnectionError("Firefox has gone.")
            length += byte
        return json.loads(self.incoming.read(int(length)))

    def execute(self, command, parameters):
        """Takes one of Selenium's commands, or one of Marionette's own by its full name."""
        name = command if ":" in command else f"WebDriver:{COMMANDS[command]}"
        parameters = {key: value for key, value in parameters.items() if value is not None}
        if command in (Command.FIND_CHILD_ELEMENT, Command.FIND_CHILD_ELEMENTS):
            parameters["element"] = parameters["id"]
        message = json.dumps([0, next(self.numbers), name, parameters]).encode()
        self.connection.sendall(b"%d:%b" % (len(message), message))
        _, _, error, result = self.receive()
        if error:
            return {"status": error["error"], "value": {"message": error["message"]}}
        is_wrapped = isinstance(result, dict) and list(result) == ["value"]
        return result if is_wrapped else {"value": result}

    def close(self):
        self.incoming.close()
        self.connection.close()
