"""Measures what a cluster costs, with a server and workers on this machine. docs/cluster.md has the figures."""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

TARGET = 0.85
ROUNDS = 3
TESTS = 10

# A fixed amount of work, not of time.
PROGRAM = """
#include <stdio.h>
int main(void) {
    unsigned long long steps, x;
    if (scanf("%llu %llu", &steps, &x) != 2) return 1;
    while (steps--) x = (x ^ x >> 29) * 6364136223846793005ULL + STUDENT;
    puts(x == 123456789 ? "no" : "done");
}
"""

Process = subprocess.Popen[bytes]


@dataclass
class Graded:
    seconds: float
    cpu_seconds: float
    runs: int
    median_ms: float


@contextmanager
def daemon(command: list[str], log: Path, ready: str) -> Iterator[Process]:
    environment = os.environ | {"XDG_CACHE_HOME": str(log.with_suffix(".cache"))}
    with log.open("wb") as stderr:
        process = subprocess.Popen(command, cwd=log.parent, env=environment, stderr=stderr)
    try:
        deadline = time.monotonic() + 30
        while ready not in log.read_text():
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.02)
        yield process
    finally:
        process.terminate()
        process.wait()


def cpu_seconds(processes: list[Process]) -> float:
    """Their own, without their children's."""
    stats = [Path(f"/proc/{process.pid}/stat").read_text().rsplit(") ", 1)[1].split() for process in processes]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


class Bench:
    def __init__(self, judge: Path, folder: Path, students: int) -> None:
        self.judge = str(judge.resolve())
        self.folder = folder
        (folder / "class").mkdir()
        for student in range(students):
            (folder / "class" / f"s{student}.c").write_text(PROGRAM.replace("STUDENT", str(2 * student + 1)))

    def problem(self, name: str, steps: int, tests: int) -> str:
        """Every input differs, so that no run can stand in for another."""
        (self.folder / name).mkdir()
        for test in range(tests):
            (self.folder / name / f"{test}.in").write_text(f"{steps} {test}\n")
            (self.folder / name / f"{test}.ans").write_text("done\n")
        return name

    def grade(self, problem: str, *more: str) -> Graded:
        command = [self.judge, "grade", "class", "--problem", problem, "--time", "2s", "--rerun", "--json", *more]
        # It would add builds and runs that are no tests.
        command.append("--no-stability-check")
        environment = os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")}
        started, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=True)
        seconds, after = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        book = json.loads(done.stdout)
        tests = [test for student in book["students"] for test in student["results"][0]["tests"]]
        if {test["verdict"] for test in tests} != {"AC"} or book["work"]["runs"] != len(tests):
            raise SystemExit(f"not every test was run once and accepted: {book['work']}")
        used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Graded(seconds, used, len(tests), statistics.median(test["time_ms"] for test in tests))

    def efficiency(self, cluster: list[str]) -> float:
        """The two take turns, so that a drift in the machine's speed meets both."""
        problem = self.problem("busy", 50_000_000, TESTS)
        pairs = [(self.grade(problem, "-j2"), self.grade(problem, *cluster)) for _ in range(ROUNDS)]
        local, remote = (statistics.median(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
        each = ", ".join(f"{here.seconds / there.seconds:.0%}" for here, there in pairs)
        print(f"{pairs[0][0].runs} runs of {pairs[0][0].median_ms:.0f} ms, median of {ROUNDS} rounds:")
        print(f"  two local jobs {local:.2f} s, two one-job workers {remote:.2f} s: {local / remote:.0%} ({each})")
        return float(local / remote)

    def ceiling(self, cluster: list[str], server: Process, workers: list[Process]) -> None:
        problem = self.problem("empty", 0, 30 * TESTS)
        before = cpu_seconds([server]), cpu_seconds(workers)
        graded = self.grade(problem, *cluster)
        used = {
            "coordinator": graded.cpu_seconds,
            "server": cpu_seconds([server]) - before[0],
            "workers, less their sandboxes": cpu_seconds(workers) - before[1],
        }
        print(f"{graded.runs} empty runs: {graded.runs / graded.seconds:.0f} a second, with all on this machine")
        for name, seconds in used.items():
            each = seconds / graded.runs
            print(f"  {name}: {each * 1000:.2f} ms of CPU each, or {1 / each:.0f} a second on one core")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="the binary to measure; nats-server must be on PATH")
    parser.add_argument("--students", type=int, default=16)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        bench = Bench(options.judge, folder, options.students)
        start_server = ["nats-server", "-js", "-sd", "store", "-a", "127.0.0.1", "-p", "-1"]
        server = stack.enter_context(daemon(start_server, folder / "server.log", "client connections on"))
        address = (folder / "server.log").read_text().split("client connections on ")[1].split()[0]
        cluster = ["--cluster", f"nats://{address}"]
        start_worker = [bench.judge, "worker", "-j1", *cluster]
        workers = [stack.enter_context(daemon(start_worker, folder / f"{name}.log", "is ready")) for name in "ab"]
        # The programs are built here, and in nothing that is timed.
        first = bench.problem("first", 0, 1)
        bench.grade(first, *cluster)
        bench.grade(first)
        efficiency = bench.efficiency(cluster)
        bench.ceiling(cluster, server, workers)
    return 0 if efficiency >= TARGET else 1


if __name__ == "__main__":
    raise SystemExit(main())
