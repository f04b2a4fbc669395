# Wrong: adds the cells up instead of XORing them, but flipping a head subtracts.
import sys


def total(board: str) -> int:
    return sum(cell for cell, coin in enumerate(board) if coin == "H") % len(board)


which, _, *rest = sys.stdin.read().split()
if which == "first":
    for board, key in zip(rest[::2], rest[1::2]):
        print((int(key) - total(board)) % len(board))
else:
    for board in rest:
        print(total(board))
