# Too slow: tries every one of the 10^K secrets.
import sys
from itertools import islice, product

_, digits, *rest = sys.stdin.read().split()
clues = list(zip(rest[::2], map(int, rest[1::2])))

fitting = (
    secret
    for secret in product("0123456789", repeat=int(digits))
    if all(sum(a == b for a, b in zip(secret, guess)) == n for guess, n in clues)
)
found = ["".join(secret) for secret in islice(fitting, 2)]
print("Ambiguity" if len(found) > 1 else found[0] if found else "Liar")
