"""From `npuctl submit` to an accepted verdict, for new source and for the same again."""

import json
import secrets
import shutil
import statistics
from collections import defaultdict
from pathlib import Path

from bench.timing import Comparison, Series, compare, compiler_yardstick, time_command
from support.paths import BIN, PROBLEMS
from support.pool import Pool


def write_unseen_project(project: Path) -> None:
    """Every file changes, and so does every object, so that no cache of either can answer."""
    shutil.copytree(PROBLEMS / "sinh/solution", project, dirs_exist_ok=True)
    for source in project.glob("op_*/*"):
        mark = secrets.token_hex(8)
        addition = f"int unseen_{mark} = 1;" if source.suffix == ".cpp" else f"// {mark}"
        source.write_text(f"{source.read_text()}{addition}\n")


def measure_submissions(label: str, folder: Path, changes_source: bool) -> Comparison:
    folder.mkdir()
    project = folder / "SinhCustom"
    write_unseen_project(project)
    stage_times_ms: dict[str, list[float]] = defaultdict(list)
    pool = Pool(folder, workers=1)

    def submit() -> float:
        if changes_source:
            write_unseen_project(project)
        command = [BIN / "npuctl", "submit", project, "--json"]
        elapsed_ms, output = time_command(command, learner.environment)
        for stage in json.loads(output)["stages"]:
            stage_times_ms[stage["name"]].append(stage["wall_ms"])
        return elapsed_ms

    try:
        learner = pool.add_user()
        comparison = compare(Series(label, submit), compiler_yardstick(folder))
    finally:
        pool.stop()
    stages = (f"{name} {statistics.median(times):.0f}" for name, times in stage_times_ms.items())
    comparison.details.append(f"{'':13}stages in ms: {', '.join(stages)}")
    return comparison


def measure(folder: Path) -> Comparison:
    label = "npuctl submit to verdict, never-seen SinhCustom"
    unseen = measure_submissions(label, folder / "unseen", changes_source=True)
    again = measure_submissions("the same source again", folder / "again", changes_source=False)
    unseen.details.append(str(again))
    return unseen
