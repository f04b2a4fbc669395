def largest(numbers: list[int]) -> int:
    best = 0
    for number in numbers:
        best = max(best, number)
    return best
