"""Times commands in a scratch folder, and prints how they compare."""

import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
BULLS = REPOSITORY / "problems/bulls"
BULLS_TESTS = REPOSITORY / "testdata/bulls"
BULLS_SOLUTION = REPOSITORY / "examples/class/ana.cpp"
CORES = len(os.sched_getaffinity(0))
# With this flag the judge logs each build and run.
LOGGED = "-vv"
CPU_TIME = re.compile(r" executed .* cpu=([0-9.]+)(µs|ms|s) ")
SECONDS_IN = {"µs": 1e-6, "ms": 1e-3, "s": 1}
ADDER = (
    '#include <stdio.h>\nint main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\\n", a + b); }\n'
)


@dataclass
class Timed:
    seconds: float
    builds: int = 0
    runs: int = 0
    result: Any = None
    peak_mib: float = 0
    # The CPU time of the compilers and programs, if the judge logged them.
    work_seconds: float = 0


def median(times: Iterable[Timed]) -> Timed:
    ordered = list(times)
    middle = statistics.median_low(timed.seconds for timed in ordered)
    return next(timed for timed in ordered if timed.seconds == middle)


def total(times: list[Timed]) -> Timed:
    summed = Timed(sum(t.seconds for t in times), sum(t.builds for t in times), sum(t.runs for t in times))
    summed.work_seconds = sum(t.work_seconds for t in times)
    return summed


def variant(source: str, number: int) -> str:
    """C or C++ that builds to a program of its own, so that no cache can take it for another."""
    return f"{source}\nvolatile int variant = {number + 1};\n"


class Bench:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary = binary
        self.folder = folder
        self.missed = 0
        (folder / "tmp").mkdir()
        self.environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "TMPDIR": str(folder / "tmp")}

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name

    def sums(self, name: str, count: int) -> str:
        """A plain problem of tiny tests, which all differ."""
        for test in range(count):
            self.write(f"{name}/{test}.in", f"{test} {count}\n")
            self.write(f"{name}/{test}.ans", f"{test + count}\n")
        return name

    def time(self, *command: str | Path, code: int = 0, inside: str = ".", watch_memory: bool = False) -> Timed:
        """The result is what it printed. The peak is of the command's own process, without its children."""
        with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
            started, peak_kib = time.perf_counter(), 0
            process = subprocess.Popen(
                command,
                cwd=self.folder / inside,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            )
            while watch_memory and process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
                peak_kib = int(status[0]) if status else peak_kib
                time.sleep(0.01)
            process.wait()
            seconds = time.perf_counter() - started
            stdout.seek(0)
            stderr.seek(0)
            if process.returncode != code:
                said = stdout.read()[-2000:] + stderr.read()[-2000:]
                raise SystemExit(f"{' '.join(map(str, command))} exited with {process.returncode}:\n{said}")
            work = sum(float(number) * SECONDS_IN[unit] for number, unit in CPU_TIME.findall(stderr.read()))
            return Timed(seconds, result=stdout.read(), peak_mib=peak_kib / 1024, work_seconds=work)

    def judge(self, *args: str | Path, code: int = 0, watch_memory: bool = False) -> Timed:
        timed = self.time(self.binary, *args, "--json", code=code, watch_memory=watch_memory)
        timed.result = json.loads(timed.result)
        work = timed.result.get("work", {})
        timed.builds, timed.runs = work.get("builds", 0), work.get("runs", 0)
        return timed

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def show(self, side: str, timed: Timed) -> None:
        time = f"{timed.seconds:.2f} s" if timed.seconds >= 1 else f"{timed.seconds * 1000:.2f} ms"
        memory = f", {timed.peak_mib:.0f} MiB" if timed.peak_mib else ""
        print(f"  {side:<44}{time:>11}   {timed.builds} builds, {timed.runs} runs{memory}", flush=True)

    def note(self, what: str, value: float) -> None:
        print(f"         {what}: {value:.2f}", flush=True)

    def ceiling(self, ratio: float, logged: Timed) -> None:
        """What the ratio would be if the judge and its sandbox cost nothing, and no core were ever idle."""
        if not logged.work_seconds:
            raise SystemExit("the judge's log names no build and no run")
        self.note("with a judge that cost nothing", ratio * logged.seconds * CORES / logged.work_seconds)

    def target(self, what: str, value: float, least: float = 0, most: float = float("inf")) -> None:
        met = value <= most and (not least or value >= least)
        self.missed += not met
        goal = f"at least {least:g}" if least else f"at most {most:g}"
        print(f"  {'met   ' if met else 'MISSED'} {what}: {value:.2f}, for a target of {goal}", flush=True)
