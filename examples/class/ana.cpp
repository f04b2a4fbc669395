// Bulls - meet in the middle
#include <bits/stdc++.h>
using namespace std;
typedef unsigned long long ull;

int n, k;
ull w[10][10];  // w[pos][digit] = hash of the bulls that this digit gives

void gen(int pos, int stop, ull h, vector<ull>& out) {
    if (pos == stop) {
        out.push_back(h);
        return;
    }
    for (int d = 0; d < 10; d++) gen(pos + 1, stop, h + w[pos][d], out);
}

int main() {
    mt19937_64 rng(20240917);
    cin >> n >> k;
    ull need = 0;
    for (int i = 0; i < n; i++) {
        string s;
        int b;
        cin >> s >> b;
        ull r = rng();
        need += r * b;
        for (int j = 0; j < k; j++) w[j][s[j] - '0'] += r;
    }

    vector<ull> a, b;
    gen(0, k / 2, 0, a);
    gen(k / 2, k, 0, b);

    unordered_map<ull, pair<int, int>> seen;  // hash -> (how many, one of them)
    seen.reserve(a.size());
    for (int i = 0; i < (int)a.size(); i++) {
        auto& e = seen[a[i]];
        e = {e.first + 1, i};
    }

    long long total = 0, ans = 0;
    for (int j = 0; j < (int)b.size(); j++) {
        auto it = seen.find(need - b[j]);
        if (it == seen.end()) continue;
        total += it->second.first;
        ans = it->second.second * (long long)b.size() + j;
    }

    if (total == 0) cout << "Liar\n";
    else if (total > 1) cout << "Ambiguity\n";
    else cout << setw(k) << setfill('0') << ans << "\n";
}
