"""Accepts any proper divisor, so it has no need of the reference solution's answer."""

import icpc

n = int(icpc.INPUT.read_text())
d = icpc.read_int("d", 2, n - 1)
if n % d != 0:
    icpc.reject(f"{d} does not divide {n}")
icpc.accept()
