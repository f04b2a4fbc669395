def distance(steps: list[int]) -> int:
    total = 0
    for step in steps:
        total += abs(step)
    return total
