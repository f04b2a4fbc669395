import sys

data = sys.stdin.read().split()
n, k = int(data[0]), int(data[1])
guess = data[2::2]
bulls = [int(x) for x in data[3::2]]

found: list[str] = []
stack = [("", bulls)]
steps = 0
# give up in time: if nothing has turned up by then, there probably isn't anything
while stack and len(found) < 2 and steps < 1500:
    steps += 1
    prefix, left = stack.pop()
    p = len(prefix)
    if p == k:
        found.append(prefix)
        continue
    for d in "0123456789":
        rest = [b - (g[p] == d) for g, b in zip(guess, left)]
        if min(rest) >= 0 and max(rest) < k - p:
            stack.append((prefix + d, rest))

if len(found) == 1:
    print(found[0])
else:
    print("Ambiguity" if found else "Liar")
