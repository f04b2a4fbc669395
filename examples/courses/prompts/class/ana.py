print(sorted(map(int, input("Enter three numbers: ").split()))[1])
