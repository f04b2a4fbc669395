# Wrong on purpose: it shows that the checker tries the divisor.
print(2)
