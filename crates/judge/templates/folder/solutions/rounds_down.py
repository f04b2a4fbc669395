print(f"Mean: {(int(input()) + int(input())) // 2:.1f}")
