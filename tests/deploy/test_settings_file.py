"""deploy/npud.conf names every setting that npud reads, with its true default."""

import configparser
import re
import subprocess

from support.paths import BIN, ROOT
from support.pool import DEADLINE_S

TEXT = (ROOT / "deploy/npud.conf").read_text()
SETTING = re.compile(r"^#(?=\w+ = )", re.MULTILINE)


def settings(text):
    parser = configparser.ConfigParser()
    parser.read_string(SETTING.sub("", text))
    return {(name, key): value for name in parser.sections() for key, value in parser[name].items()}


def load(folder, text):
    (folder / "npud.conf").write_text(text)
    command = [BIN / "npud", "--config", folder / "npud.conf", "--check-config"]
    return subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE_S)


def test_it_has_every_setting_and_no_other(tmp_path):
    run = load(tmp_path, SETTING.sub("", TEXT))
    assert run.returncode == 0, run.stderr
    assert settings(run.stdout) == settings(TEXT)


def test_its_values_are_the_defaults(tmp_path):
    without_examples = "\n\n".join(p for p in TEXT.split("\n\n") if "# An example" not in p)
    in_force = settings(load(tmp_path, TEXT).stdout)
    assert {name: value for name, value in in_force.items() if value} == settings(without_examples)


def test_the_check_names_a_bad_line(tmp_path):
    run = load(tmp_path, TEXT + "cpu_rat = 1\n")
    assert run.returncode == 2 and f"line {len(TEXT.splitlines()) + 1}: " in run.stderr
