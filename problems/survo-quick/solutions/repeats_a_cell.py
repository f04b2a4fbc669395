# Tries every number in a cell, and goes on after the right one.
for _ in range(7):
    input()
for cell in range(25):
    for number in range(1, 26):
        print(cell // 5 + 1, cell % 5 + 1, number, flush=True)
        input()
