def digit_sum(n):
    print(sum(map(int, str(n))))
