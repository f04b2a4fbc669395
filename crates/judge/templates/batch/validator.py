"""Accepts an input by ending normally. Every space and line break must be in its place."""

import argparse
import re
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--min-value", type=int, default=-(10**9))
args = parser.parse_args()


def integer(name: str, token: bytes, low: int, high: int) -> int:
    if not re.fullmatch(rb"0|-?[1-9][0-9]{0,18}", token) or not low <= int(token) <= high:
        sys.exit(f"{name} is {token[:40]!r}, not an integer in {low}..{high}")
    return int(token)


lines = sys.stdin.buffer.read().split(b"\n")
if len(lines) != 3 or lines[2]:
    sys.exit("expected two lines, each with its line break")
n = integer("n", lines[0], 1, 1000)
values = [integer("a", token, args.min_value, 10**9) for token in lines[1].split(b" ")]
if len(values) != n:
    sys.exit(f"expected {n} numbers, found {len(values)}")
