"""Accepts an input by ending normally. Every space and line break must be in its place."""

import argparse
import re
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--max", type=int, default=1000)
args = parser.parse_args()

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9][0-9]{0,18}\n", text):
    sys.exit("expected one line with a positive integer")
if not 1 <= int(text) <= args.max:
    sys.exit(f"x is {int(text)}, outside 1..{args.max}")
