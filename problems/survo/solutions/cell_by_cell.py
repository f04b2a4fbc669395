# Too slow for many empty cells: it fills them in order, and only avoids overshooting.
m, n = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(m)]
need = [row.pop() for row in rows] + list(map(int, input().split()))
empty = [(i, j) for i in range(m) for j in range(n) if not rows[i][j]]
missing = set(range(1, m * n + 1)) - {x for row in rows for x in row}
for i in range(m):
    for j in range(n):
        need[i] -= rows[i][j]
        need[m + j] -= rows[i][j]
found: list[str] = []


def fill(done: int) -> None:
    if done == len(empty):
        if not any(need):
            found.append("\n".join(" ".join(map(str, row)) for row in rows))
        return
    i, j = empty[done]
    last_in_row = done + 1 == len(empty) or empty[done + 1][0] != i
    for x in missing & {need[i]} if last_in_row else sorted(missing):
        if x <= min(need[i], need[m + j]) and len(found) < 2:
            rows[i][j] = x
            missing.remove(x)
            need[i] -= x
            need[m + j] -= x
            fill(done + 1)
            need[i] += x
            need[m + j] += x
            missing.add(x)


fill(0)
print(["none", "unique", "multiple"][len(found)], *found, sep="\n")
