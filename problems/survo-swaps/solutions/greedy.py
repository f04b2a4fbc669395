# Makes the swap that lowers the error most, and stops when none does, solved or not.
from itertools import combinations

m, n = map(int, input().split())
rows = [int(input().split()[-1]) for _ in range(m)]
columns = [int(word) for word in input().split()]
table = [int(word) for _ in range(m) for word in input().split()]


def swapped(pair: tuple[int, int]) -> list[int]:
    return [sum(pair) - x if x in pair else x for x in table]


def error(cells: list[int]) -> int:
    across = sum(abs(sum(cells[i * n : i * n + n]) - rows[i]) for i in range(m))
    return across + sum(abs(sum(cells[j::n]) - columns[j]) for j in range(n))


swaps = []
while True:
    best = min(combinations(table, 2), key=lambda pair: error(swapped(pair)))
    if error(swapped(best)) >= error(table):
        break
    table = swapped(best)
    swaps.append(best)
print(len(swaps))
for a, b in swaps:
    print(a, b)
