// Gives up above 14 cells: it builds every table, and counts how many share each list of sums.
// Of the tables that differ only in the order of their lines, it builds the one with 1 in the corner and an
// increasing first row and first column.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <unordered_map>
using namespace std;

int m, n, table[14];
unordered_map<uint64_t, int> tables;

void record() {
    // A row sum fits in 7 bits. Column sums are at most 33, and are kept as a set of bits.
    uint64_t rows = 0, columns = 0;
    int sums[4] = {};
    for (int j = 0; j < n; j++) {
        int sum = 0;
        for (int i = 0; i < m; i++) sum += table[i * n + j], sums[i] += table[i * n + j];
        if (columns >> sum & 1) return;
        columns |= uint64_t(1) << sum;
    }
    sort(sums, sums + m);
    if (adjacent_find(sums, sums + m) != sums + m) return;
    for (int i = 0; i < m; i++) rows = rows << 7 | sums[i];
    tables[rows << 34 | columns]++;
}

void fill(int cell, unsigned unused) {
    if (cell == m * n) return record();
    int above = cell < n ? table[cell - 1] : cell % n == 0 ? table[cell - n] : 0;
    for (unsigned left = unused >> above << above; left; left &= left - 1) {
        table[cell] = __builtin_ctz(left);
        fill(cell + 1, unused ^ 1u << table[cell]);
    }
}

int main() {
    cin >> m >> n;
    if (m * n > 14) return 0;
    table[0] = 1;
    fill(1, (2u << m * n) - 4);
    int unique = 0;
    for (auto [sums, count] : tables) unique += count == 1;
    cout << (m == n ? unique / 2 : unique) << '\n';
}
