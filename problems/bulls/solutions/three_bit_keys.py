# Wrong: packs bulls into three bits a guess, so eight bulls carry into the next guess.
import sys

_, k, *rest = sys.stdin.read().split()
digits = int(k)
columns = [[0] * 10 for _ in range(digits)]
target = 0
for index, (guess, bulls) in enumerate(zip(rest[::2], rest[1::2])):
    weight = 8**index
    target += int(bulls) * weight
    for column, digit in zip(columns, guess):
        column[int(digit)] += weight


def sums(part: list[list[int]]) -> list[int]:
    keys = [0]
    for column in part:
        keys = [key + entry for key in keys for entry in column]
    return keys


left = sums(columns[: digits // 2])
wanted = [target - key for key in sums(columns[digits // 2 :])]
shared = set(left).intersection(wanted)
if not shared:
    print("Liar")
else:
    key = shared.pop()
    if shared or left.count(key) > 1 or wanted.count(key) > 1:
        print("Ambiguity")
    else:
        print(str(left.index(key) * len(wanted) + wanted.index(key)).zfill(digits))
