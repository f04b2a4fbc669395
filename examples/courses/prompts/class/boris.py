print("Please give me three numbers")
numbers = sorted(map(int, input().split()))
print("The median is:", numbers[1])
