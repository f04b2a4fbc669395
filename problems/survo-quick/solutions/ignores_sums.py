# Ignores the sums: picks the median of the unused numbers that fit the cell's answers.
def answer(hidden: int, picked: int) -> str:
    distance = abs(hidden - picked)
    far = (distance >= 1) + (distance >= 3) + (distance >= 7)
    return ("<" if hidden < picked else ">") * far or "="


for _ in range(7):
    input()
unused = list(range(1, 26))
for cell in range(25):
    left, reply = unused, ""
    while reply != "=":
        picked = left[len(left) // 2]
        print(cell // 5 + 1, cell % 5 + 1, picked, flush=True)
        reply = input()
        left = [number for number in left if answer(number, picked) == reply]
    unused.remove(picked)
