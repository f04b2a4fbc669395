"""Accepts an input by ending normally. Every space and line break must be in its place."""

import math
import re
import sys

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9][0-9]{0,18}\n", text):
    sys.exit("expected one line with a positive integer")
n = int(text)
if not 4 <= n <= 10**9:
    sys.exit(f"n is {n}, outside 4..1000000000")
if all(n % d for d in range(2, math.isqrt(n) + 1)):
    sys.exit(f"{n} is prime")
