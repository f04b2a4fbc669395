# Wrong on purpose: it shows that the tests of `large` have negative numbers.
input()
print(sum(abs(int(token)) for token in input().split()))
