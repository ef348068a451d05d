"""The examples of the operator's guide, for the tests that follow it word for word."""

import re

from support.paths import PROBLEMS, ROOT

# What the guide's reader has at hand.
SINH_CUSTOM = {"SinhCustom": PROBLEMS / "sinh/solution"}


def examples_under(heading, page="install", language="sh"):
    text = (ROOT / f"docs/operator/{page}.md").read_text()
    section = text.split(f"# {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


def commands_under(heading, page="install"):
    return examples_under(heading, page)[0]


def as_an_ordinary_user(prefix):
    """That section as a script, which ends the pool that it has started."""
    setting = f"PATH={prefix}/bin:$PATH\nset -e\ntrap 'kill $!; wait' EXIT\n"
    return setting + commands_under("As an ordinary user")
