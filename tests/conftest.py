"""Collects the cmocka programs, turns sanitizers' reports into failures, and prints the count."""

import os
import shutil
import signal
import subprocess

import pytest

from support.paths import BUILD, ROOT

# Where the sanitized programs that this process starts will write: see sanitizers/reports.c.
REPORTS = BUILD / "reports" / str(os.getpid())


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


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every program that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # ThreadSanitizer is for this process, and not for the compilers that it starts.
    is_watched = "TSAN_OPTIONS" in os.environ and os.environ.pop("LD_PRELOAD", None)
    if is_watched or BUILD.name == "sanitized":
        REPORTS.mkdir(parents=True, exist_ok=True)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call):
    result = (yield).get_result()
    if call.when == "teardown" and (reports := sorted(REPORTS.glob("report.*"))):
        texts = [report.read_text(errors="replace") for report in reports]
        result.outcome, result.longrepr = "failed", "\n".join([*texts, result.longreprtext])
        for report in reports:
            report.unlink()


def pytest_unconfigure(config):
    shutil.rmtree(REPORTS, ignore_errors=True)
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput"):
        return
    passed, failed, errors = (
        len(reporter.stats.get(outcome, [])) for outcome in ("passed", "failed", "error")
    )
    print(f"{passed} passed, {failed + errors} failed")
