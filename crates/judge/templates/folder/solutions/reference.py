first = int(input("First number: "))
second = int(input("Second number: "))
print(f"Mean: {(first + second) / 2:.1f}")
