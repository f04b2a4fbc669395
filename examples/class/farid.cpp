#include <cstdio>
#include <map>
#include <vector>
using namespace std;

int n, k, bulls[50];
char guess[50][12];

// bulls of the number x written at positions from..to-1
vector<char> score(int x, int from, int to) {
    vector<char> v(n);
    for (int p = to - 1; p >= from; p--, x /= 10)
        for (int i = 0; i < n; i++)
            if (guess[i][p] - '0' == x % 10) v[i]++;
    return v;
}

int main() {
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%s %d", guess[i], &bulls[i]);

    int h = k / 2, L = 1, R = 1;
    for (int i = 0; i < h; i++) L *= 10;
    for (int i = h; i < k; i++) R *= 10;

    map<vector<char>, vector<int>> m;
    for (int x = 0; x < L; x++) m[score(x, 0, h)].push_back(x);

    int found = 0;
    long long ans = 0;
    for (int y = 0; y < R && found < 2; y++) {
        vector<char> v = score(y, h, k);
        for (int i = 0; i < n; i++) v[i] = bulls[i] - v[i];
        if (m.count(v)) {
            found += m[v].size();
            ans = 1LL * m[v][0] * R + y;
        }
    }

    if (found == 0) printf("Liar\n");
    else if (found == 1) printf("%lld\n", ans);
    else printf("Ambiguity\n");
}
