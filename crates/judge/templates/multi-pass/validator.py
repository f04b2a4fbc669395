"""Accepts an input by ending normally. Every space and line break must be in its place."""

import argparse
import re
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--max", type=int, default=1000)
args = parser.parse_args()

match = re.fullmatch(rb"encode\n([1-9][0-9]{0,18})\n", sys.stdin.buffer.read())
if match is None:
    sys.exit("expected a line `encode`, and a line with a positive integer")
if not 1 <= int(match[1]) <= args.max:
    sys.exit(f"x is {int(match[1])}, outside 1..{args.max}")
