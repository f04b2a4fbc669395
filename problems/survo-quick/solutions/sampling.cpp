// Estimates each cell's chances from a random walk over the tables that fit the answers, in which a table is less
// likely the further its sums are off. Picks where it expects to learn most for each wrong pick.
#include <cmath>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
using namespace std;

const string answers[] = {"<<<", "<<", "<", "=", ">", ">>", ">>>"};
int table[25], surplus[10];  // numbers are counted from 0; lines have the rows first
bool ruledOut[25][25], solved[25];
double seen[25][25];

int answer(int hidden, int picked) {
    int distance = abs(hidden - picked), far = (distance >= 1) + (distance >= 3) + (distance >= 7);
    return hidden < picked ? 3 - far : 3 + far;
}

uint32_t randomBelow(uint32_t count) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 32) * count >> 32;
}

void exchange(int a, int b) {
    int rise = table[b] - table[a];
    surplus[a / 5] += rise, surplus[5 + a % 5] += rise;
    surplus[b / 5] -= rise, surplus[5 + b % 5] -= rise;
    swap(table[a], table[b]);
}

// Gives `cell` a number that it may have, along an augmenting path. Every other cell has one already.
bool repair(int cell, bool *visited) {
    if (!ruledOut[cell][table[cell]]) return true;
    visited[cell] = true;
    for (int other = 0; other < 25; other++) {
        if (visited[other] || ruledOut[cell][table[other]]) continue;
        exchange(cell, other);
        if (repair(other, visited)) return true;
        exchange(cell, other);
    }
    return false;
}

void walk() {
    int open[25], count = 0;
    for (int cell = 0; cell < 25; cell++) {
        if (!solved[cell]) open[count++] = cell;
        for (int x = 0; x < 25; x++) seen[cell][x] = ruledOut[cell][x] ? 0 : 0.01;
    }
    uint32_t chance[200];
    for (int worse = 0; worse < 200; worse++) chance[worse] = 1e9 * exp(-worse * 0.06 * (1 + 20.0 / count));
    auto change = [](int to, int from, int rise) {
        return to == from ? 0 : rise * (surplus[to] - surplus[from] + rise);
    };
    for (int step = 0; step < 6000 * count; step++) {
        int a = open[randomBelow(count)], b = open[randomBelow(count)], rise = table[b] - table[a];
        if (!ruledOut[a][table[b]] && !ruledOut[b][table[a]]) {
            // Half the change in the sum of the squared surpluses.
            int worse = change(a / 5, b / 5, rise) + change(5 + a % 5, 5 + b % 5, rise);
            if (worse <= 0 || (worse < 200 && randomBelow(1e9) < chance[worse])) exchange(a, b);
        }
        int watched = open[step % count];
        seen[watched][table[watched]]++;
    }
}

pair<int, int> bestPick() {
    pair<int, int> best;
    double most = -1;
    for (int cell = 0; cell < 25; cell++)
        for (int picked = 0; picked < 25; picked++) {
            if (solved[cell] || ruledOut[cell][picked]) continue;
            double weights[7] = {}, total = 0, entropy = 0;
            for (int x = 0; x < 25; x++) weights[answer(x, picked)] += seen[cell][x], total += seen[cell][x];
            for (double weight : weights)
                if (weight > 0) entropy -= weight / total * log(weight / total);
            double worth = (entropy + 1e-6) / (1 - weights[3] / total + 1e-9);
            if (worth > most) most = worth, best = {cell, picked};
        }
    return best;
}

int main() {
    int value;
    cin >> value >> value;
    for (int line = 0; line < 10; line++) {
        for (int i = 0; i < (line < 5 ? 6 : 1); i++) cin >> value;
        surplus[line] = 5 - value;
    }
    for (int cell = 0; cell < 25; cell++) table[cell] = cell, surplus[cell / 5] += cell, surplus[5 + cell % 5] += cell;
    for (int left = 25; left > 0;) {
        walk();
        auto [cell, picked] = bestPick();
        cout << cell / 5 + 1 << ' ' << cell % 5 + 1 << ' ' << picked + 1 << endl;
        string reply;
        if (!(cin >> reply)) return 0;
        for (int x = 0; x < 25; x++) ruledOut[cell][x] |= answers[answer(x, picked)] != reply;
        bool visited[25] = {};
        repair(cell, visited);
        if (reply != "=") continue;
        solved[cell] = true, left--;
        for (int other = 0; other < 25; other++) ruledOut[other][picked] = other != cell;
    }
}
