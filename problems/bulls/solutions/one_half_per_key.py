# Wrong: keeps one left half for each key, so two secrets with the same right half count as one.
import sys

_, k, *rest = sys.stdin.read().split()
digits = int(k)
columns = [[0] * 10 for _ in range(digits)]
target = 0
for index, (guess, bulls) in enumerate(zip(rest[::2], rest[1::2])):
    weight = 16**index
    target += int(bulls) * weight
    for column, digit in zip(columns, guess):
        column[int(digit)] += weight


def sums(part: list[list[int]]) -> list[int]:
    keys = [0]
    for column in part:
        keys = [key + entry for key in keys for entry in column]
    return keys


left = {key: half for half, key in enumerate(sums(columns[: digits // 2]))}
right = sums(columns[digits // 2 :])
found = []
for half, key in enumerate(right):
    if target - key in left:
        found.append(str(left[target - key] * len(right) + half).zfill(digits))
print("Ambiguity" if len(found) > 1 else found[0] if found else "Liar")
