"""One sandbox, from set-up to clean-up, against bare bubblewrap with the same namespaces."""

import time
from pathlib import Path

from bench.timing import Comparison, Series, compare, time_command
from support.sandbox import Host

BARE = "bwrap --unshare-all --die-with-parent --ro-bind / / --proc /proc --dev /dev true".split()


def measure(folder: Path) -> Comparison:
    host = Host()
    sandbox = host.start()

    def run_us() -> float:
        start = time.perf_counter()
        result = sandbox.run("true")
        if result.get("exit_code") != 0:
            raise SystemExit(f"the sandbox failed: {result}")
        return (time.perf_counter() - start) * 1e6

    version = sandbox.greeting["cgroup"]
    limits = f"cgroup v{version}" if version else "no cgroup"
    try:
        return compare(
            Series(f"`true` in a sandbox, {limits}", run_us, "us"),
            Series("`true` in bare bubblewrap", lambda: time_command(BARE)[0] * 1000, "us"),
            rounds=101,
        )
    finally:
        host.close()
