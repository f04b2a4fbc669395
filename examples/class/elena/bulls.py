# Bulls, second try. See notes.txt
from collections import Counter

n, k = map(int, input().split())
rows = [input().split() for _ in range(n)]


def value(pos: int, digit: str) -> int:
    return sum(11**i for i, row in enumerate(rows) if row[0][pos] == digit)


def codes(positions: range) -> list[int]:
    result = [0]
    for pos in positions:
        values = [value(pos, d) for d in "0123456789"]
        result = [r + v for r in result for v in values]
    return result


goal = sum(int(row[1]) * 11**i for i, row in enumerate(rows))
first = codes(range(k // 2))
second = codes(range(k // 2, k))
how_many = Counter(second)
good = [i for i, c in enumerate(first) if goal - c in how_many]

if not good:
    print("Liar")
elif len(good) > 1 or how_many[goal - first[good[0]]] > 1:
    print("Ambiguity")
else:
    secret = good[0] * len(second) + second.index(goal - first[good[0]])
    print(f"{secret:0{k}}")
