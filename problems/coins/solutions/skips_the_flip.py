# Wrong: prints -1 for "no flip" when the board already shows the key.
import sys


def parity(board: str) -> int:
    result = 0
    for cell, coin in enumerate(board):
        if coin == "H":
            result ^= cell
    return result


which, _, *rest = sys.stdin.read().split()
if which == "first":
    for board, key in zip(rest[::2], rest[1::2]):
        print(-1 if parity(board) == int(key) else parity(board) ^ int(key))
else:
    for board in rest:
        print(parity(board))
