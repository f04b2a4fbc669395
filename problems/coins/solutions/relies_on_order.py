# Wrong: sends each key as its difference from the one before, which needs the boards in their first order.
import sys


def parity(board: str) -> int:
    result = 0
    for cell, coin in enumerate(board):
        if coin == "H":
            result ^= cell
    return result


which, _, *rest = sys.stdin.read().split()
previous = 0
if which == "first":
    for board, key in zip(rest[::2], rest[1::2]):
        print(parity(board) ^ (int(key) - previous) % len(board))
        previous = int(key)
else:
    for board in rest:
        previous = (previous + parity(board)) % len(board)
        print(previous)
