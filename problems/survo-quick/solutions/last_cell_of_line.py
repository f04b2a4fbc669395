# Uses a sum only for the last cell of its line; elsewhere picks the median of what fits.
def answer(hidden: int, picked: int) -> str:
    distance = abs(hidden - picked)
    far = (distance >= 1) + (distance >= 3) + (distance >= 7)
    return ("<" if hidden < picked else ">") * far or "="


input()
rows = [int(input().split()[-1]) for _ in range(5)]
columns = [int(word) for word in input().split()]
unused = list(range(1, 26))
for row in range(5):
    for column in range(5):
        left = [rows[row]] if column == 4 else [columns[column]] if row == 4 else unused
        reply = ""
        while reply != "=":
            picked = left[len(left) // 2]
            print(row + 1, column + 1, picked, flush=True)
            reply = input()
            left = [number for number in left if answer(number, picked) == reply]
        unused.remove(picked)
        rows[row] -= picked
        columns[column] -= picked
