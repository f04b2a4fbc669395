// Too slow where parity, not size, rules a table out: it places numbers from the largest down, within bounds.
#include <algorithm>
#include <bitset>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int m, n;
vector<int> table, need;  // need: by line, rows first
vector<unsigned> cells;   // the empty cells of each line
vector<int> missing, smallest{0};
bitset<330> reach[26][26];  // reach[left][k]: the sums of k of the `left` smallest missing numbers
vector<vector<int>> solutions;

// Whether some rows and columns together need more than the `left` smallest missing numbers can give.
bool overloaded(int left) {
    static int needs[2][4096];
    static unsigned covers[2][4096];
    int count[2] = {1, 1};
    for (int line = 0; line < m + n; line++) {
        if (!cells[line]) {
            if (need[line]) return true;
            continue;
        }
        int axis = line >= m;
        for (int i = 0; i < count[axis]; i++) {
            needs[axis][count[axis] + i] = needs[axis][i] + need[line];
            covers[axis][count[axis] + i] = covers[axis][i] | cells[line];
        }
        count[axis] *= 2;
    }
    auto most = [&](unsigned set) { return smallest[left] - smallest[left - __builtin_popcount(set)]; };
    for (int i = 0; i < count[0]; i++)
        for (int j = 0; j < count[1]; j++)
            if (needs[0][i] + needs[1][j] > most(covers[0][i] | covers[1][j]) + most(covers[0][i] & covers[1][j]))
                return true;
    return false;
}

void place(int left) {
    for (int line = 0; line < m + n; line++)
        if (need[line] < 0 || !reach[left][__builtin_popcount(cells[line])][need[line]]) return;
    if (overloaded(left)) return;
    if (left == 0) return solutions.push_back(table);
    int number = missing[left - 1];
    for (int cell = 0; cell < m * n && solutions.size() < 2; cell++) {
        if (table[cell]) continue;
        table[cell] = number;
        for (int line : {cell / n, m + cell % n}) need[line] -= number, cells[line] ^= 1u << cell;
        place(left - 1);
        for (int line : {cell / n, m + cell % n}) need[line] += number, cells[line] ^= 1u << cell;
        table[cell] = 0;
    }
}

int main() {
    cin >> m >> n;
    table.resize(m * n), need.resize(m + n), cells.resize(m + n);
    for (int row = 0; row < m; row++) {
        for (int column = 0; column < n; column++) cin >> table[row * n + column];
        cin >> need[row];
    }
    for (int column = 0; column < n; column++) cin >> need[m + column];
    for (int cell = 0; cell < m * n; cell++) {
        for (int line : {cell / n, m + cell % n})
            need[line] -= table[cell], cells[line] |= unsigned(!table[cell]) << cell;
        if (!count(table.begin(), table.end(), cell + 1)) missing.push_back(cell + 1);
    }
    reach[0][0][0] = true;
    for (size_t i = 0; i < missing.size(); i++) {
        smallest.push_back(smallest.back() + missing[i]);
        reach[i + 1][0][0] = true;
        for (int k = 1; k < 26; k++) reach[i + 1][k] = reach[i][k] | reach[i][k - 1] << missing[i];
    }
    int rows = accumulate(need.begin(), need.begin() + m, 0), columns = accumulate(need.begin() + m, need.end(), 0);
    if (rows == smallest.back() && columns == smallest.back()) place(missing.size());
    cout << (solutions.empty() ? "none" : solutions.size() == 1 ? "unique" : "multiple") << '\n';
    for (auto &solution : solutions)
        for (int cell = 0; cell < m * n; cell++) cout << solution[cell] << " \n"[cell % n == n - 1];
}
