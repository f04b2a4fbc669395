n, k = map(int, input().split())
guesses = []
for _ in range(n):
    g, answer = input().split()
    guesses.append((g, int(answer)))

answers = []
for x in range(10**k):
    s = str(x).zfill(k)
    ok = True
    for g, b in guesses:
        bulls = 0
        for i in range(k):
            if s[i] == g[i]:
                bulls += 1
        if bulls != b:
            ok = False
            break
    if ok:
        answers.append(s)

if len(answers) == 0:
    print("Liar")
elif len(answers) == 1:
    print(answers[0])
else:
    print("Ambiguity")
