// Averages only ten solves, which is off by about a third.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>
using namespace std;

struct Cell {
    int row, column, value;
};
vector<Cell> cells;
int rowSurplus[9], columnSurplus[9];

void put(Cell &cell, int value) {
    rowSurplus[cell.row] += value - cell.value;
    columnSurplus[cell.column] += value - cell.value;
    cell.value = value;
}

void exchange(Cell &a, Cell &b) {
    int kept = a.value;
    put(a, b.value);
    put(b, kept);
}

// How much the error falls when one line gains `moved` from another.
int gain(const int *surplus, int to, int from, int moved) {
    if (to == from) return 0;
    return abs(surplus[to]) + abs(surplus[from]) - abs(surplus[to] + moved) - abs(surplus[from] - moved);
}

bool improve() {
    int best = 0;
    size_t first = 0, second = 0;
    for (size_t i = 0; i < cells.size(); i++)
        for (size_t j = 0; j < i; j++) {
            const Cell &a = cells[i], &b = cells[j];
            int moved = b.value - a.value;
            int total = gain(rowSurplus, a.row, b.row, moved) + gain(columnSurplus, a.column, b.column, moved);
            if (total > best) best = total, first = i, second = j;
        }
    if (best > 0) exchange(cells[first], cells[second]);
    return best > 0;
}

int error() {
    int total = 0;
    for (int i = 0; i < 9; i++) total += abs(rowSurplus[i]) + abs(columnSurplus[i]);
    return total;
}

int next() {
    int value;
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

int main() {
    int m = next(), n = next();
    vector<bool> used(m * n + 1);
    for (int row = 0; row < m; row++) {
        for (int column = 0; column < n; column++) {
            int value = next();
            used[value] = true;
            rowSurplus[row] += value, columnSurplus[column] += value;
            if (value == 0) cells.push_back({row, column, 0});
        }
        rowSurplus[row] -= next();
    }
    for (int column = 0; column < n; column++) columnSurplus[column] -= next();
    vector<int> missing;
    for (int value = 1; value <= m * n; value++)
        if (!used[value]) missing.push_back(value);

    mt19937 random(1);
    auto anyCell = [&]() -> Cell & { return cells[random() % cells.size()]; };
    const int solves = 10;
    long mutations = 0;
    for (int solve = 0; solve < solves; solve++) {
        shuffle(missing.begin(), missing.end(), random);
        for (size_t i = 0; i < cells.size(); i++) put(cells[i], missing[i]);
        for (;; mutations++) {
            while (improve()) {}
            if (error() == 0) break;
            for (int twice = 0; twice < 2; twice++) {
                Cell &a = anyCell();
                exchange(a, anyCell());
            }
        }
    }
    double md = double(mutations) / solves;
    printf("%.2f\n%s\n", md, string(1 + (md > 30) + (md > 150) + (md > 600) + (md > 1500), '*').c_str());
}
