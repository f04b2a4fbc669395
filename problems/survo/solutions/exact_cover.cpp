// Chooses a set of numbers for every line, so that parallel lines share none and crossing lines share one.
// It branches on the line with the fewest sets, and strikes out the sets that can no longer be part of a cover.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

using Set = unsigned;  // bit x stands for the number x
using Lists = vector<vector<Set>>;

int m, n, given[12][12], need[14];  // lines have the rows first
Set missing;
vector<int> crossing[14];  // the lines that meet a line in an empty cell
vector<Lists> solutions;

void collect(Set left, int count, int sum, Set chosen, vector<Set> &list) {
    if (count == 0 && sum == 0) list.push_back(chosen);
    for (; count > 0 && left; left &= left - 1) {
        int x = __builtin_ctz(left);
        if (x * count > sum) break;
        collect(left & (left - 1), count - 1, sum - x, chosen | 1u << x, list);
    }
}

bool strikeOut(Lists &lists) {
    Set may[14], must[14];
    auto summarise = [&](int line) {
        may[line] = 0, must[line] = ~0u;
        for (Set set : lists[line]) may[line] |= set, must[line] &= set;
    };
    for (int line = 0; line < m + n; line++) summarise(line);
    for (int line = 0, quiet = 0; quiet < m + n; line = (line + 1) % (m + n), quiet++) {
        Set needed = missing, allowed = 0;
        for (int other : crossing[line]) allowed |= may[other];
        for (int other = 0; other < m + n; other++)
            if (other != line && (other < m) == (line < m)) needed &= ~may[other], allowed &= ~must[other];
        auto &list = lists[line];
        auto end = remove_if(list.begin(), list.end(), [&](Set set) {
            if (needed & ~set || set & ~allowed) return true;
            for (int other : crossing[line])
                if (Set shared = set & must[other]; shared & (shared - 1) || !(set & may[other])) return true;
            return false;
        });
        if (end == list.begin()) return false;
        if (end != list.end()) list.erase(end, list.end()), summarise(line), quiet = -1;
    }
    return true;
}

void search(Lists lists) {
    if (!strikeOut(lists)) return;
    int line = -1;
    for (int other = 0; other < m + n; other++)
        if (lists[other].size() > 1 && (line < 0 || lists[other].size() < lists[line].size())) line = other;
    if (line < 0) return solutions.push_back(lists);
    for (Set set : vector<Set>(lists[line])) {
        lists[line] = {set};
        search(lists);
        if (solutions.size() == 2) return;
        // Lines with the same empty cells can trade their numbers.
        for (int twin = 0; twin < m + n && solutions.empty(); twin++)
            if (crossing[twin] == crossing[line])
                lists[twin].erase(remove(lists[twin].begin(), lists[twin].end(), set), lists[twin].end());
    }
}

int main() {
    cin >> m >> n;
    missing = (2u << m * n) - 2;
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) cin >> given[i][j];
        cin >> need[i];
    }
    for (int j = 0; j < n; j++) cin >> need[m + j];
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            need[i] -= given[i][j], need[m + j] -= given[i][j];
            missing &= ~(1u << given[i][j]);
            if (!given[i][j]) crossing[i].push_back(m + j), crossing[m + j].push_back(i);
        }
    Lists lists(m + n);
    int total = 0, totals[2] = {};
    for (int x = 1; x <= m * n; x++) total += x * (missing >> x & 1);
    for (int line = 0; line < m + n; line++) {
        collect(missing, crossing[line].size(), need[line], 0, lists[line]);
        totals[line < m] += need[line];
    }
    if (totals[0] == total && totals[1] == total) search(lists);
    cout << (solutions.empty() ? "none" : solutions.size() == 1 ? "unique" : "multiple") << '\n';
    for (const Lists &sets : solutions)
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++)
                cout << (given[i][j] ? given[i][j] : __builtin_ctz(sets[i][0] & sets[m + j][0])) << " \n"[j == n - 1];
}
