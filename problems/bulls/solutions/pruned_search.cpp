// Too slow: a depth-first search, which prunes well only when some guesses have no bulls.
#include <cstdio>
#include <cstring>

int n, k, missing[50], found;
char guess[50][11], secret[11], answer[11];

void search(int at) {
    for (int i = 0; i < n; i++)
        if (missing[i] < 0 || missing[i] > k - at) return;
    if (at == k) {
        found++;
        std::strcpy(answer, secret);
        return;
    }
    for (char digit = '0'; digit <= '9' && found < 2; digit++) {
        secret[at] = digit;
        for (int i = 0; i < n; i++) missing[i] -= guess[i][at] == digit;
        search(at + 1);
        for (int i = 0; i < n; i++) missing[i] += guess[i][at] == digit;
    }
}

int main() {
    if (std::scanf("%d %d", &n, &k) != 2) return 1;
    for (int i = 0; i < n; i++)
        if (std::scanf("%10s %d", guess[i], &missing[i]) != 2) return 1;
    search(0);
    std::puts(found == 0 ? "Liar" : found == 1 ? answer : "Ambiguity");
}
