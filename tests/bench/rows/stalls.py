"""How long each of the staff's large requests holds the event loop, with 3,000 entrants."""

import time
from pathlib import Path

from bench.crowd import call, start_crowded_pool
from bench.timing import Comparison, Series, compare
from support.pool import Pool

SIMILARITY = "admin/problems/sinh/similarity?min=0.3"
ROSTER = "学号,姓名\n" + "".join(f"{2024000 + number},学员{number}\n" for number in range(3000))
OTHERS = [
    ("GET", "admin/exams/camp/gradebook", None),
    ("GET", "admin/exams/camp/gradebook.csv", None),
    ("GET", "problems/sinh/leaderboards", None),
    ("GET", "admin/statistics", None),
    ("GET", "admin/groups/all", None),
    ("GET", "admin/users?limit=1000", None),
    ("GET", "/metrics", None),
    ("POST", "admin/roster?dry_run=1", ROSTER.encode()),
    ("POST", "admin/roster", ROSTER.encode()),
    ("POST", "admin/grants", {"group": "all", "card_hours": 1, "reason": "camp"}),
    ("PATCH", "admin/exams/camp", {"pass_mark": 90}),
    ("POST", "admin/regrades", {"exam": "camp"}),
]


def loop_ms(pool: Pool) -> float:
    return int(Path(f"/proc/{pool.process.pid}/schedstat").read_text().split()[0]) / 1e6


def time_request(pool: Pool, method: str, path: str, body: object) -> tuple[float, float]:
    """Returns the loop's CPU time and the time to the answer."""
    loop_start, start = loop_ms(pool), time.perf_counter()
    call(pool.admin, method, path, body)
    return loop_ms(pool) - loop_start, (time.perf_counter() - start) * 1000


def measure(folder: Path) -> Comparison:
    pool, _ = start_crowded_pool(folder)
    try:
        comparison = compare(
            Series(
                "the loop's CPU time during a similarity report",
                lambda: time_request(pool, "GET", SIMILARITY, None)[0],
            ),
            Series("the report's time", lambda: time_request(pool, "GET", SIMILARITY, None)[1]),
            rounds=3,
        )
        for method, path, body in OTHERS:
            held_ms, whole_ms = time_request(pool, method, path, body)
            comparison.details.append(f"{held_ms:8.0f} ms  of {whole_ms:.0f}: {method} {path}")
        return comparison
    finally:
        pool.stop()
