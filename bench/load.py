"""Measures whether verdicts hold on an overloaded machine. docs/reliability.md has the figures."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

LIMIT_MS = 400
CUT_OFF_MS = 500

# A fixed amount of work, not of time: arithmetic, and writes all over a table that is larger than a core's own cache.
WORKER = """
#include <stdio.h>
static unsigned table[1 << 19];
int main(void) {
    unsigned long long steps, x;
    if (scanf("%llu %llu", &steps, &x) != 2) return 1;
    for (unsigned long long i = 0; i < steps; i++) {
        x = x * 6364136223846793005ULL + 1442695040888963407ULL;
        x ^= x >> 29, x *= 0xbf58476d1ce4e5b9ULL;
        table[x >> 45] += i;
    }
    puts(table[x >> 45] == 1 && x == 1 ? "no" : "done");
}
"""


class Bench:
    def __init__(self, judge: Path, folder: Path) -> None:
        self.judge = judge.resolve()
        self.folder = folder
        (folder / "worker.c").write_text(WORKER)

    def call(self, *args: str) -> Any:
        environment = os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")}
        command = [str(self.judge), *args, "--json", "--rerun"]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False)
        return json.loads(done.stdout)

    def problem(self, name: str, steps: int, tests: int) -> str:
        """Every input differs, so that no run can stand in for another."""
        (self.folder / name).mkdir(exist_ok=True)
        for test in range(tests):
            (self.folder / name / f"{test}.in").write_text(f"{steps} {test}\n")
            (self.folder / name / f"{test}.ans").write_text("done\n")
        return name

    def steps_for_the_limit(self) -> int:
        """Measured one run at a time, before the load starts."""
        steps = 50_000_000
        tests = self.call("run", self.problem("trial", steps, 9), "worker.c", "-j", "1", "--time", "10s")["tests"]
        return int(steps * LIMIT_MS / statistics.median(test["time_ms"] for test in tests))

    def holds(self, share: float, steps: int, runs: int) -> bool:
        """Whether work that needs this share of the limit gets the right verdict every time."""
        tests = self.call("run", self.problem(f"at-{share}", int(steps * share), runs), "worker.c")["tests"]
        verdicts = Counter(str(test["verdict"]) for test in tests)
        times = sorted(test["time_ms"] for test in tests)
        again = sum("attempts_ms" in test for test in tests)
        crowded = sum("crowded" in test for test in tests)
        spread = f"least {times[0]}, median {statistics.median(times)}, most {times[-1]} ms"
        doubts = f"{again} measured again, {crowded} marked as crowded"
        print(f"{share:.0%} of the limit: {dict(verdicts)}; {spread}; {doubts}", flush=True)
        right = "AC" if share < 1 else "TLE"
        for test in tests:
            if test["verdict"] != right:
                print(f"  wrong: {json.dumps(test)}", flush=True)
        return set(verdicts) == {right}

    def endless_class(self, students: int) -> float:
        """The time to grade a class of endless loops, over the time of one attempt for each."""
        (self.folder / "class").mkdir()
        for student in range(students):
            (self.folder / "class" / f"s{student}.c").write_text(f"int own = {student}; int main(void) {{ for (;;); }}")
        command = ("grade", "class", "--problem", self.problem("one", 1, 1), "-j", "1")
        self.call(*command)
        started = time.monotonic()
        graded = self.call(*command)
        ratio = (time.monotonic() - started) / (students * CUT_OFF_MS / 1000)
        late = sorted(student["results"][0]["tests"][0]["time_ms"] - CUT_OFF_MS for student in graded["students"])
        print(f"{students} endless loops: {graded['work']['runs']} runs, in {ratio:.2f} times one attempt each")
        print(
            f"stopped a median of {statistics.median(late)} ms and at most {late[-1]} ms past the cut-off", flush=True
        )
        return ratio


@contextmanager
def busy_loops(count: int, apart: bool) -> Iterator[None]:
    command = ["sh", "-c", "ulimit -t 3600; while :; do :; done"]
    loops = [subprocess.Popen(command, start_new_session=apart) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the binary to measure")
    parser.add_argument("--runs", type=int, default=1000, help="of the solution that needs 70%% of the limit")
    parser.add_argument("--slow-runs", type=int, default=100, help="of the one that needs 150%%")
    parser.add_argument("--apart", action="store_true", help="give each busy loop a session of its own")
    options = parser.parse_args()
    rivals = 2 * len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.judge, Path(folder))
        steps = bench.steps_for_the_limit()
        ratio = bench.endless_class(20)
        print(f"With {rivals} busy loops:", flush=True)
        with busy_loops(rivals, options.apart):
            fast = bench.holds(0.7, steps, options.runs)
            slow = bench.holds(1.5, steps, options.slow_runs)
    return 0 if fast and slow and ratio < 3 else 1


if __name__ == "__main__":
    raise SystemExit(main())
