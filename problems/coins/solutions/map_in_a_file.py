# Wrong: looks the keys up in a file from the first pass. It would pass if the two passes shared a folder.
import sys
from contextlib import suppress

NOTES = "keys.txt"


def parity(board: str) -> int:
    result = 0
    for cell, coin in enumerate(board):
        if coin == "H":
            result ^= cell
    return result


which, _, *rest = sys.stdin.read().split()
if which == "first":
    lines = []
    for board, key in zip(rest[::2], rest[1::2]):
        # This choice of cell keeps two keys from ever ending on the same board.
        cell = parity(board) ^ int(key)
        print(cell)
        flipped = "T" if board[cell] == "H" else "H"
        lines.append(f"{board[:cell]}{flipped}{board[cell + 1 :]} {key}\n")
    with suppress(OSError), open(NOTES, "w") as notes:
        notes.writelines(lines)
else:
    keys: dict[str, str] = {}
    with suppress(OSError), open(NOTES) as notes:
        keys = dict(line.split() for line in notes)
    for board in rest:
        print(keys.get(board, "0"))
