"""The commands of docs/install.md, for the tests that follow it word for word."""

import re

from support.paths import ROOT


def commands_under(heading):
    """The first shell block of a section."""
    section = (ROOT / "docs/install.md").read_text().split(f"# {heading}\n")[1]
    return re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
