"""Measures something and its baseline by turns, so that the machine's load falls on both."""

import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Series:
    label: str
    sample: Callable[[], float]
    unit: str = "ms"
    values: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def __str__(self) -> str:
        lowest, highest = min(self.values), max(self.values)
        spread = f"median of {len(self.values)}, from {lowest:.0f} to {highest:.0f}"
        return f"{self.median:8.0f} {self.unit}  {self.label} ({spread})"


@dataclass
class Comparison:
    subject: Series
    baseline: Series
    details: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        ratio = f"{self.subject.median / self.baseline.median:8.2f} x   ratio"
        return "\n".join([str(self.subject), str(self.baseline), ratio, *self.details])


def compare(subject: Series, baseline: Series, rounds: int = 11) -> Comparison:
    """One more round comes first, uncounted, to bring the programs into the page cache."""
    for round_number in range(rounds + 1):
        for series in (subject, baseline):
            value = series.sample()
            if round_number > 0:
                series.values.append(value)
    return Comparison(subject, baseline)


def time_command(
    command: Sequence[str | Path], environment: Mapping[str, str] | None = None
) -> tuple[float, str]:
    """Returns milliseconds of wall time, and standard output. A failure ends the benchmark."""
    start = time.perf_counter()
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    elapsed_ms = (time.perf_counter() - start) * 1000
    if run.returncode != 0:
        raise SystemExit(f"{command[0]} exited with {run.returncode}:\n{run.stdout}{run.stderr}")
    return elapsed_ms, run.stdout


def compiler_yardstick(folder: Path) -> Series:
    source = folder / "yardstick.cpp"
    source.write_text("#include <bits/stdc++.h>\n")
    return Series(
        "g++ -std=c++17 -fsyntax-only on <bits/stdc++.h>",
        lambda: time_command(["g++", "-std=c++17", "-fsyntax-only", source])[0],
    )
