"""An address that leads nowhere."""


def test_an_unknown_address_is_a_page_with_a_way_home(browser):
    browser.allow_error("status of 404")
    browser.open("/no/such/place")
    browser.see("There is no such page")
    browser.screenshot("dead-end")
    browser.click("中文")
    browser.see("页面不存在")
    browser.click("返回首页")
    browser.until(lambda: browser.all("#app"))
