// Meets in the middle with exact keys: sorts both halves by their bulls, and walks the two lists together.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

// Four bits a guess. A whole secret has at most 10 bulls, so a sum of two keys never carries.
using Key = std::array<std::uint64_t, 4>;
using Half = std::pair<Key, int>;

Key operator+(Key a, const Key& b) {
    for (int word = 0; word < 4; word++) a[word] += b[word];
    return a;
}

void add(Key& key, int guess, std::uint64_t bulls) { key[guess / 16] += bulls << (guess % 16 * 4); }

std::vector<Half> sorted_halves(const std::vector<std::array<Key, 10>>& columns, int from, int to) {
    std::vector<Half> halves(1);
    for (int at = from; at < to; at++) {
        std::vector<Half> longer;
        longer.reserve(halves.size() * 10);
        for (const auto& [key, number] : halves)
            for (int digit = 0; digit < 10; digit++) longer.emplace_back(key + columns[at][digit], number * 10 + digit);
        halves = std::move(longer);
    }
    std::sort(halves.begin(), halves.end());
    return halves;
}

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<std::array<Key, 10>> columns(k);
    Key target{};
    for (int i = 0; i < n; i++) {
        std::string guess;
        int bulls;
        std::cin >> guess >> bulls;
        add(target, i, bulls);
        for (int at = 0; at < k; at++) add(columns[at][guess[at] - '0'], i, 1);
    }

    const auto left = sorted_halves(columns, 0, k / 2), right = sorted_halves(columns, k / 2, k);
    std::vector<long long> secrets;
    auto end = right.end();
    for (const auto& [key, number] : left) {
        while (end != right.begin() && key + end[-1].first > target) --end;
        for (auto it = end; secrets.size() < 2 && it != right.begin() && key + it[-1].first == target; --it)
            secrets.push_back(number * static_cast<long long>(right.size()) + it[-1].second);
    }

    if (secrets.size() == 1)
        std::printf("%0*lld\n", k, secrets[0]);
    else
        std::puts(secrets.empty() ? "Liar" : "Ambiguity");
}
