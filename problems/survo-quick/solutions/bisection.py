# Uses neither the sums nor the distances: bisects 1 … 25 in each cell.
for _ in range(7):
    input()
for cell in range(25):
    low, high = 1, 25
    while True:
        middle = (low + high) // 2
        print(cell // 5 + 1, cell % 5 + 1, middle, flush=True)
        answer = input()
        if answer == "=":
            break
        if answer[0] == "<":
            high = middle - 1
        else:
            low = middle + 1
