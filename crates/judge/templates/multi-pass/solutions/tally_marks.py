# Wrong on purpose: it shows that the checker limits the word's length.
task, given = input(), input()
print("a" * int(given) if task == "encode" else len(given))
