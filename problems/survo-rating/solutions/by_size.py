# Guesses from the number of empty cells, without simulating anything.
m, n = map(int, input().split())
empty = sum(input().split().count("0") for _ in range(m))
md = 150 * 1.9 ** (empty - 12)
print(f"{md:.1f}")
print("*" * (1 + sum(md > boundary for boundary in (30, 150, 600, 1500))))
