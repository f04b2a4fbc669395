"""Measures the judge beside its peers, in one run. docs/speed.md has the method and the figures."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import classroom
import courses
import growth
import overhead
import package
import setter
import tokens
from harness import Bench

PARTS: dict[str, Callable[[Bench], None]] = {
    "overhead": overhead.measure,
    "package": package.measure,
    "setter": setter.measure,
    "class": classroom.measure,
    "java": courses.measure_java,
    "tokens": tokens.measure,
    "growth": growth.measure,
}
# These need public sets of students' programs.
ON_COURSES = {"c": courses.measure_c, "python": courses.measure_python}
PEERS = {"overhead": ["bwrap"], "package": ["bt", "verifyproblem"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="a release build")
    parser.add_argument("--only", action="append", choices=[*PARTS, *ON_COURSES], help="may be repeated")
    parser.add_argument("--courses", type=Path, help="holds C-Pack-IPAs, and refactory with its data.zip unpacked")
    options = parser.parse_args()
    measures = dict(PARTS)
    if options.courses:
        measures |= {name: partial(measure, courses=options.courses.resolve()) for name, measure in ON_COURSES.items()}
    elif ON_COURSES.keys() & (options.only or []):
        parser.error(f"{' and '.join(ON_COURSES)} need --courses")
    else:
        print(f"Not measured without --courses: {', '.join(ON_COURSES)}")
    parts = options.only or list(measures)
    missing = [peer for part in parts for peer in PEERS.get(part, []) if not shutil.which(peer)]
    if missing:
        parser.error(f"not on PATH: {', '.join(missing)}; docs/speed.md says how to install the peers")
    print(f"{len(os.sched_getaffinity(0))} cores, Linux {os.uname().release}", flush=True)
    missed = 0
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(options.judge.resolve(), Path(folder))
            measures[part](bench)
            missed += bench.missed
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
