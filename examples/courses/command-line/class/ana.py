import sys

with open(sys.argv[2]) as file:
    found = [line for line in file if sys.argv[1] in line]
print("".join(found), end="")
sys.exit(0 if found else 1)
