"""Collects the cmocka programs beside the Python tests, and prints the closing count."""

import subprocess

import pytest

from support.paths import BUILD, ROOT


class UnitProgram(pytest.Item):
    def runtest(self):
        program = BUILD / "sanitized" / self.path.relative_to(ROOT).with_suffix("")
        run = subprocess.run(
            [program], cwd=ROOT, capture_output=True, errors="replace", timeout=300
        )
        if run.returncode != 0:
            pytest.fail(run.stdout + run.stderr, pytrace=False)


class UnitSource(pytest.File):
    def collect(self):
        yield UnitProgram.from_parent(self, name=self.path.stem)


def pytest_collect_file(parent, file_path):
    if file_path.name.endswith("_test.c"):
        return UnitSource.from_parent(parent, path=file_path)
    return None


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput"):
        return
    passed, failed, errors = (
        len(reporter.stats.get(outcome, [])) for outcome in ("passed", "failed", "error")
    )
    print(f"{passed} passed, {failed + errors} failed")
