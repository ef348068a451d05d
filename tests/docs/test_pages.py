"""The manual's links and paths, and its pairs of English and Chinese pages."""

import re

import pytest

from support.paths import ROOT

CONTENTS = ROOT / "docs/README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("tests/*/README.md")),
         *sorted(ROOT.glob("worker/**/README.md"))]
SOURCE_FOLDERS = "client common deploy kernels sandbox server tests web worker".split()
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return CODE_BLOCK.sub("", page.read_text())


def headings(page):
    return re.findall(r"^(#+) (.*)", prose(page), re.MULTILINE)


def anchors(page):
    """As GitHub makes them."""
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for _, title in headings(page)}


def links(page):
    """Returns the file and the anchor of each link that stays within the checkout."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`.*?`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_contents_list_every_page():
    assert set(MANUAL) - {target for target, _ in links(CONTENTS)} == {CONTENTS}


# That page's paths are those of the vendor's repositories.
@pytest.mark.parametrize("page", [page for page in PAGES if page.stem != "operator-repositories"],
                         ids=name_of)
def test_every_source_path_exists(page):
    paths = re.findall(rf"`((?:{'|'.join(SOURCE_FOLDERS)})/[\w./-]*)`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def code(page):
    """A program's output and the comments are translated, and the rest is not."""
    def untranslated(language, text):
        if language in ("text", "console"):
            return re.findall(r"^\$ .*", text, re.MULTILINE)
        return re.sub(r" +# .*", "", text)

    return [(language, untranslated(language, text))
            for language, text in CODE_BLOCK.findall(page.read_text())]


def outline(page):
    """For each heading, its level and how many rows and items follow it."""
    sections = re.split(r"^(?=#+ )", prose(page), flags=re.MULTILINE)[1:]
    return [(section.split()[0], len(re.findall(r"^(\||- |\d\. )", section, re.MULTILINE)))
            for section in sections]


@pytest.mark.parametrize("chinese", [page for page in PAGES if page.name.endswith(".zh.md")],
                         ids=name_of)
def test_a_chinese_page_is_in_step_with_its_english_one(chinese):
    english = chinese.with_name(chinese.name.replace(".zh.md", ".md"))
    assert outline(chinese) == outline(english)
    assert code(chinese) == code(english)
    assert (english, "") in links(chinese) and (chinese, "") in links(english)
