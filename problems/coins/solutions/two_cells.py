# Partial: makes cell 0 show the key, which can tell only two keys apart.
import sys

which, _, *rest = sys.stdin.read().split()
if which == "first":
    for board, key in zip(rest[::2], rest[1::2]):
        print(1 if board[0] == ("T" if key == "0" else "H") else 0)
else:
    for board in rest:
        print(0 if board[0] == "T" else 1)
