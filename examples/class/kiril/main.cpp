#include <iostream>
#include <string>
#include <vector>
using namespace std;

int countBulls(string a, string b) {
    int result = 0;
    for (int i = 0; i < (int)a.size(); i++)
        if (a[i] == b[i]) result++;
    return result;
}

int main() {
    int n, k;
    cin >> n >> k;
    vector<string> guesses(n);
    vector<int> answers(n);
    for (int i = 0; i < n; i++) cin >> guesses[i] >> answers[i];

    vector<string> possible;
    for (long long x = 0; (int)to_string(x).size() <= k; x++) {
        string number = to_string(x);
        number.insert(0, k - number.size(), '0');
        int right = 0;
        for (int i = 0; i < n; i++)
            if (countBulls(number, guesses[i]) == answer[i]) right++;
        if (right == n) possible.push_back(number);
    }

    if (possible.size() == 1) cout << possible[0] << endl;
    else cout << (possible.empty() ? "Liar" : "Ambiguity") << endl;
}
