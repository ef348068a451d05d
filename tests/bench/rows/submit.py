"""From `npuctl submit` to an accepted verdict, for source that the pool has never seen."""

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


def measure(folder: Path) -> Comparison:
    project = folder / "SinhCustom"
    stage_times_ms: dict[str, list[float]] = defaultdict(list)
    pool = Pool(folder, workers=1)

    def submit() -> float:
        write_unseen_project(project)
        command = [BIN / "npuctl", "submit", project, "--json"]
        elapsed_ms, output = time_command(command, learner.environment)
        for stage in json.loads(output)["stages"]:
            stage_times_ms[stage["name"]].append(stage["wall_ms"])
        return elapsed_ms

    try:
        learner = pool.add_user()
        subject = Series("npuctl submit to verdict, never-seen SinhCustom", submit)
        comparison = compare(subject, compiler_yardstick(folder))
    finally:
        pool.stop()
    stages = (f"{name} {statistics.median(times):.0f}" for name, times in stage_times_ms.items())
    comparison.details.append(f"{'':13}stages in ms: {', '.join(stages)}")
    return comparison
