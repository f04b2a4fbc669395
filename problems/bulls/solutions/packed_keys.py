"""Meets in the middle. A half's bulls are one big integer, four bits a guess."""

import sys


def sums(start: int, columns: list[list[int]]) -> list[int]:
    """`start` plus one entry of each column, indexed by the number that picks them."""
    keys = [start]
    for column in columns:
        keys = [key + entry for key in keys for entry in column]
    return keys


def solve(digits: int, clues: list[tuple[str, int]]) -> str:
    columns = [[0] * 10 for _ in range(digits)]
    target = 0
    for index, (guess, bulls) in enumerate(clues):
        target += bulls << 4 * index
        for column, digit in zip(columns, guess):
            column[int(digit)] += 1 << 4 * index

    # Two halves have at most 10 bulls, so left + right = target has no carries.
    half = digits // 2
    left = sums(0, columns[:half])
    wanted = sums(target, [[-entry for entry in column] for column in columns[half:]])

    shared = set(left).intersection(wanted)
    if not shared:
        return "Liar"
    key = shared.pop()
    if shared or left.count(key) > 1 or wanted.count(key) > 1:
        return "Ambiguity"
    return str(left.index(key) * len(wanted) + wanted.index(key)).zfill(digits)


def main() -> None:
    _, digits, *rest = sys.stdin.read().split()
    print(solve(int(digits), list(zip(rest[::2], map(int, rest[1::2])))))


main()
