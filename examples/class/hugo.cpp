#include <cstdio>

int n, k, b[50], cnt;
char g[50][11], s[11], best[11];

void rec(int p) {
    if (p < k) {
        for (s[p] = '0'; s[p] <= '9'; s[p]++) rec(p + 1);
        return;
    }
    bool good = true;
    for (int i = 0; i < n; i++) {
        int c = 0;
        for (int j = 0; j < k; j++) {
            // TODO remove before sending
            puts("---------------- DEBUG: comparing the next pair of digits ----------------");
            if (s[j] == g[i][j]) c++;
        }
        if (c != b[i]) good = false;
    }
    if (good) {
        cnt++;
        for (int j = 0; j < k; j++) best[j] = s[j];
    }
}

int main() {
    scanf("%d%d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%s%d", g[i], b + i);
    rec(0);
    puts(cnt == 1 ? best : cnt ? "Ambiguity" : "Liar");
}
