# Prints the swaps that lead from the solution to the start, not the other way.
from __future__ import annotations

from itertools import combinations

m, n = map(int, input().split())
sums = [int(input().split()[-1]) for _ in range(m)]
sums += map(int, input().split())
start = [int(word) for _ in range(m) for word in input().split()]


def choose(options: dict[int, list[int]]) -> dict[int, int] | None:
    """Gives each line (rows first) a bit set of numbers, from its options."""
    if not options:
        return {}
    line = min(options, key=lambda line: len(options[line]))
    for mine in options[line]:
        rest = {}
        for other, sets in options.items():
            if other != line:
                shared = (line < m) != (other < m)
                rest[other] = [s for s in sets if (s & mine).bit_count() == shared]
        if (chosen := choose(rest)) is not None:
            return chosen | {line: mine}
    return None


def sets_for(line: int) -> list[int]:
    every = combinations(range(1, m * n + 1), n if line < m else m)
    return [sum(1 << x for x in some) for some in every if sum(some) == sums[line]]


lines = choose({line: sets_for(line) for line in range(m + n)})
assert lines
goal = [(lines[i] & lines[m + j]).bit_length() - 1 for i in range(m) for j in range(n)]

swaps = []
for cell in range(m * n):
    if (source := goal.index(start[cell])) != cell:
        swaps.append((goal[cell], goal[source]))
        goal[cell], goal[source] = goal[source], goal[cell]
print(len(swaps))
for a, b in swaps:
    print(a, b)
