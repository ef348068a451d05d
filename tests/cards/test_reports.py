"""Each report from a card gets the card's outcome at its line, and its mended twin no error."""

import functools
import re

import numpy as np
import pytest

from support.card_reports import FAULTY, FOLDER, TWIN, read_reports
from support.model import Kernels, compile_kernels
from support.toolkit import shell

REPORTS = read_reports()
BENCH = f'#include "{FOLDER}/bench.h"\n'
KINDS = {"cube": 1, "mix": 3}
X = np.arange(4096, dtype=np.float32) % 61 + 1
INPUTS = [X, X.astype(np.float16), np.arange(256, dtype=np.int32)]
NAMES = {
    "np": np,
    "x": X,
    "product": X[:256].reshape(16, 16) @ X[256:512].reshape(16, 16).T,
    "matrix_product": X[:2048].reshape(32, 64) @ X[2048:].reshape(64, 32),
}


def values(report, field):
    return np.ravel(eval(report.fields.get(field, "2 * x[:256]"), NAMES)).astype(np.float32)


def compile_alone(folder, report, variant):
    if not report.is_whole_file:
        return compile_kernels(folder, BENCH + report.source(variant), report.chip, marks_all=False)
    (folder / "whole.asc").write_text(report.source(variant))
    return shell(f"bisheng -c whole.asc --npu-soc=Ascend{report.chip}", folder)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def build(source, chip):
        return Kernels(tmp_path_factory.mktemp("cards"), BENCH + source, chip, marks_all=False)

    @functools.cache
    def all_for(chip):
        """None if one of them does not build, which must fail its own test only."""
        reports = [each for each in REPORTS if each.chip == chip and not each.is_whole_file]
        sources = [each.source(TWIN) for each in reports]
        sources += [each.source(FAULTY) for each in reports
                    if each.outcome != "compile_error" and "Missed" not in each.fields]
        try:
            return build("".join(sources), chip)
        except AssertionError:
            return None

    def launch(report, variant):
        kernels = all_for(report.chip)
        if not kernels or (variant == FAULTY and "Missed" in report.fields):
            kernels = build(report.source(variant), report.chip)
        how = report.fields.get("Launch", "")
        result = np.full_like(values(report, "Twin gives"), np.nan)
        return kernels.run(report.kernel_name(variant), INPUTS, [result],
                           blocks=int(how.split()[0]) if how.endswith("blocks") else 1,
                           kind=KINDS.get(how, 0), workspace_bytes=4096,
                           syncs_manually=how == "manual_sync")

    return launch


def told(result):
    return "\n".join(f"{each.get('line')}: {each['severity']} [{each['kind']}]: {each['message']}"
                     for each in result.all("finding"))


def assert_gives(result, expected):
    assert not result.errors, told(result)
    np.testing.assert_allclose(result.output, expected, rtol=2e-6, atol=1e-30)


def having(outcome):
    return pytest.mark.parametrize("report", [
        pytest.param(report, id=report.name, marks=pytest.mark.xfail(
            "Missed" in report.fields, reason=report.fields.get("Missed", ""),
            raises=AssertionError, strict=True))
        for report in REPORTS if report.outcome == outcome])


@having("compile_error")
def test_what_the_cards_compiler_refused_is_refused(report, tmp_path):
    compiled = compile_alone(tmp_path, report, FAULTY)
    assert compiled.returncode == 1, compiled.stderr
    # An error inside one of the toolkit's templates names the caller in a note.
    first_error = re.split(r"^(?=.*error:)", compiled.stderr, flags=re.MULTILINE)[1]
    named = re.search(rf"^{report.file}:(\d+):", first_error, re.MULTILINE)
    assert named and int(named[1]) in report.blamed_lines, compiled.stderr


@having("error")
def test_what_failed_on_the_card_is_an_error(report, run):
    result = run(report, FAULTY)
    places = {(error.get("file"), error.get("line")) for error in result.errors}
    assert places & {(report.file, line) for line in report.blamed_lines}, told(result)


@having("runs")
def test_what_ran_on_the_card_gives_the_same_values(report, run):
    assert_gives(run(report, FAULTY), values(report, "Gives"))


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report.name)
def test_the_mended_twin_has_no_error(report, run, tmp_path):
    if report.is_whole_file:
        compiled = compile_alone(tmp_path, report, TWIN)
        assert compiled.returncode == 0, compiled.stderr
    else:
        assert_gives(run(report, TWIN), values(report, "Twin gives"))


def test_the_readme_gives_the_true_share():
    right = sum("Missed" not in report.fields for report in REPORTS)
    assert len({report.fields["Source"] for report in REPORTS}) == len(REPORTS)
    assert f"**{right} of {len(REPORTS)}**" in (FOLDER / "README.md").read_text()
