// Wrong: counts the secrets in an int, which goes negative past 2^31.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

using Key = unsigned long long;
Key columns[10][10];

Key key_of(int half, int from, int to) {
    Key key = 0;
    for (int at = to - 1; at >= from; at--, half /= 10) key += columns[at][half % 10];
    return key;
}

int main() {
    int n, k;
    if (std::scanf("%d %d", &n, &k) != 2) return 1;
    Key target = 0, weight = 1;
    for (int i = 0; i < n; i++, weight *= 1000003) {
        char guess[11];
        int bulls;
        if (std::scanf("%10s %d", guess, &bulls) != 2) return 1;
        target += weight * bulls;
        for (int at = 0; at < k; at++) columns[at][guess[at] - '0'] += weight;
    }

    int lefts = 1, rights = 1;
    for (int at = 0; at < k; at++) (at < k / 2 ? lefts : rights) *= 10;
    std::vector<std::pair<Key, int>> left;
    for (int half = 0; half < lefts; half++) left.emplace_back(key_of(half, 0, k / 2), half);
    std::sort(left.begin(), left.end());

    int count = 0;
    long long secret = 0;
    for (int half = 0; half < rights; half++) {
        Key wanted = target - key_of(half, k / 2, k);
        auto first = std::lower_bound(left.begin(), left.end(), std::make_pair(wanted, 0));
        auto last = std::lower_bound(first, left.end(), std::make_pair(wanted, lefts));
        count += last - first;
        if (first != last) secret = 1LL * first->second * rights + half;
    }
    if (count == 1)
        std::printf("%0*lld\n", k, secret);
    else
        std::puts(count > 1 ? "Ambiguity" : "Liar");
}
