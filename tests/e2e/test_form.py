"""The plain form and its result page."""

from html.parser import HTMLParser

import pytest

from support.forms import multipart
from support.scripted_worker import take_lease

MARKUP = '"><script>alert(1)</script>&amp;%s'


@pytest.fixture
def pool(start_pool):
    return start_pool()


class Page(HTMLParser):
    def __init__(self, answer, status=200):
        super().__init__()
        assert answer.status == status
        assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")
        self.elements, self.text = [], ""
        self.feed(answer.text)
        assert not self.all("script")

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted):
        return [attributes for tag, attributes in self.elements if tag == wanted]

    @property
    def reloads(self):
        return any(meta.get("http-equiv") == "refresh" for meta in self.all("meta"))


def send_form(pool, **fields):
    return pool.anonymous.post("/", *multipart(**fields))


def test_the_form_follows_the_browsers_language(pool):
    english = Page(pool.anonymous.get("/plain"))
    assert english.all("html") == [{"lang": "en"}] and "Submit" in english.text
    assert [field["name"] for field in english.all("input")] == ["token", "file", "practice"]
    assert {"value": "sinh"} in english.all("option")
    assert all(pool.anonymous.get(link["href"]).status == 200 for link in english.all("link"))

    browser = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}
    chinese = Page(pool.anonymous.get("/plain", browser))
    assert chinese.all("html") == [{"lang": "zh-CN"}] and "提交" in chinese.text
    assert Page(pool.anonymous.get(chinese.all("a")[1]["href"], browser)).text == english.text


def test_a_result_shows_its_cases_and_findings_as_text(pool):
    learner = pool.add_user("<b>name")
    answer = send_form(pool, token=f" {learner.token}\n", problem="", file=b"a", practice="1")
    assert answer.status == 303
    address = answer.headers["Location"]
    assert learner.token not in address
    assert Page(pool.anonymous.get(address)).reloads

    def said(where):
        return {"message": f"{where}{MARKUP}", "message_zh": f"{where}中文{MARKUP}"}

    mismatch = {"output": "y", "index": 16383, "inputs": {"x": 2.5}}
    mismatch |= {"expected": 6.05, "actual": "nan"}
    lease = take_lease(pool)
    assert lease.job["practice"]
    lease.send("progress", log=f"log{MARKUP}").expect(204)
    lease.finish(
        "wrong_answer",
        **said("job"),
        notes=[said("note")],
        cases=[{"name": MARKUP, "mismatches": {"first": [mismatch]}, **said("case")}],
        findings=[{"file": MARKUP, "line": 41, "source": f"source{MARKUP}", **said("finding")}],
    )
    page = Page(pool.anonymous.get(address))
    assert not page.reloads and not page.all("b")
    for where in "job", "note", "case", "finding", "source", "log":
        assert f"{where}{MARKUP}" in page.text
    for shown in "wrong_answer", "<b>name", f"{MARKUP}:41", "16383", "x = 2.5", "6.05", "nan":
        assert shown in page.text
    chinese = Page(pool.anonymous.get(address.partition("?")[0] + page.all("a")[1]["href"]))
    assert "答案错误" in chinese.text and f"finding中文{MARKUP}" in chinese.text


def test_a_result_needs_its_own_key(pool, learner):
    first, second = (
        send_form(pool, token=learner.token, file=b"a").headers["Location"].partition("?")
        for _ in range(2)
    )
    for address in first[0], f"{first[0]}?key=", f"{first[0]}?{second[2]}":
        Page(pool.anonymous.get(address), 404)


def test_a_refusal_says_why_above_the_form(pool, learner):
    worker_token = (pool.data / "worker.token").read_text()
    for fields, status, reason in [
        ({"token": "wrong", "file": bytes(1 << 20)}, 401, "not valid"),
        ({"file": b"a"}, 401, "token is needed"),
        ({"token": worker_token, "file": b"a"}, 403, "does not allow"),
        ({"token": learner.token, "file": b""}, 400, "No file"),
        ({"token": learner.token, "problem": MARKUP, "file": b"a"}, 404, MARKUP),
        ({"token": pool.add_user(card_hours=0).token, "file": b"a"}, 402, "spent"),
    ]:
        page = Page(send_form(pool, **fields), status)
        assert reason in page.text and page.all("form")
    assert not any((pool.data / "blobs").iterdir())
