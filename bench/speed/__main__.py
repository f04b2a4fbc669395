"""Measures the judge beside its peers, in one run. docs/speed.md has the method and the figures."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

import classroom
import growth
import overhead
import package
import tokens
from harness import Bench

PARTS = {
    "overhead": overhead.measure,
    "package": package.measure,
    "class": classroom.measure,
    "tokens": tokens.measure,
    "growth": growth.measure,
}
PEERS = {"overhead": ["bwrap"], "package": ["bt", "verifyproblem"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="a release build")
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    options = parser.parse_args()
    parts = options.only or list(PARTS)
    missing = [peer for part in parts for peer in PEERS.get(part, []) if not shutil.which(peer)]
    if missing:
        parser.error(f"not on PATH: {', '.join(missing)}; docs/speed.md says how to install the peers")
    print(f"{len(os.sched_getaffinity(0))} cores, Linux {os.uname().release}", flush=True)
    missed = 0
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(options.judge.resolve(), Path(folder))
            PARTS[part](bench)
            missed += bench.missed
    print(f"\nTargets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
