#include <iostream>
#include <string>
#include <vector>
using namespace std;

// Like the sieve of Eratosthenes: list all numbers, then cross out after each guess.
int main() {
    int n, k;
    cin >> n >> k;

    long long total = 1;
    for (int i = 0; i < k; i++) total *= 10;
    vector<long long> alive;
    for (long long x = 0; x < total; x++) alive.push_back(x);

    while (n--) {
        string guess;
        int bulls;
        cin >> guess >> bulls;
        size_t kept = 0;
        for (long long x : alive) {
            int same = 0;
            unsigned long long rest = x;
            for (int i = k - 1; i >= 0; i--, rest /= 10) same += int(rest % 10) == guess[i] - '0';
            if (same == bulls) alive[kept++] = x;
        }
        alive.resize(kept);
    }

    if (alive.empty()) {
        cout << "Liar\n";
    } else if (alive.size() > 1) {
        cout << "Ambiguity\n";
    } else {
        string s = to_string(alive[0]);
        cout << string(k - s.size(), '0') << s << "\n";
    }
}
