"""A problem's Markdown is drawn, and can neither run nor fetch anything."""

from support.problems import copy_problem, push

STATEMENT = """# A title

Some **bold** text with `a < b && c`, a \\* star, 1 &lt; 2 and LocalTensor<half>.

<script>console.error("ran")</script>

<img src="/nothing" onerror="console.error('ran')">

[a script](javascript:console.error(1)), [a page](/exams) and ![a picture](http://127.0.0.1/a.png)

3. third
   - inner

| Name | Value |
|---|--:|
| x | 1 |

```cpp
TQue<TPosition::VECIN, 2> queue; // &lt;
```
"""


def test_markdown_is_drawn_and_its_html_stays_text(browser, pool, learner, tmp_path):
    folder = copy_problem(tmp_path / "marked", title="Marked", forbidden_calls=["Sinh"])
    (folder / "statement.md").write_text(STATEMENT)
    assert push(pool.admin, folder).status in (200, 201)
    browser.sign_in(learner, "/problems/marked")
    browser.see(
        "Some bold text with a < b && c, a * star, 1 < 2 and LocalTensor<half>.",
        '<script>console.error("ran")</script>',
        "a script, a page and a picture",
        "TQue<TPosition::VECIN, 2> queue; // &lt;",
        "This problem forbids calls of Sinh.",
    )
    assert not browser.all(".markdown :is(script, img)")
    links = [link.text for link in browser.all(".markdown a")]
    assert links == ["a page", "a picture"]
    for selector, text in ("strong", "bold"), ("ol[start='3'] ul li", "inner"), ("td", "x"):
        assert browser.find(f".markdown {selector}").text == text
