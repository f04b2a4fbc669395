"""Another strategy: cells are labelled in Gray code, and a board stands for the XOR of the labels under its tails."""

import sys

LABELS = [cell ^ cell >> 1 for cell in range(64)]


def meaning(board: str) -> int:
    result = 0
    for label, coin in zip(LABELS, board):
        if coin == "T":
            result ^= label
    return result


which, _, *rest = sys.stdin.read().split()
if which == "first":
    games = zip(rest[::2], map(int, rest[1::2]))
    cells = [LABELS.index(meaning(board) ^ key) for board, key in games]
else:
    cells = [meaning(board) for board in rest]
print("\n".join(map(str, cells)))
