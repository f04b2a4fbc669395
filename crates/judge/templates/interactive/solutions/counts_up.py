# Wrong on purpose: it shows that the interactor counts the guesses.
for guess in range(1, 1001):
    print(guess, flush=True)
    if input() == "correct":
        break
