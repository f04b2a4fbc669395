#include <iostream>
#include <string>
using namespace std;

int main()
{
    int n, k;
    string g[55];
    int b[55];
    cin >> n >> k;
    for (int i = 0; i < n; i++) cin >> g[i] >> b[i];

    // count up like an odometer and try everything
    string cur(k, '0'), res;
    int cnt = 0;
    while (cnt < 2)
    {
        bool ok = true;
        for (int i = 0; i < n && ok; i++)
        {
            int same = 0;
            for (int j = 0; j < k; j++) same += cur[j] == g[i][j];
            if (same != b[i]) ok = false;
        }
        if (ok)
        {
            cnt++;
            res = cur;
        }
        int p = k - 1;
        while (p >= 0 && cur[p] == '9') cur[p--] = '0';
        if (p < 0) break;
        cur[p]++;
    }

    if (cnt == 0) cout << "Liar" << endl;
    else if (cnt == 1) cout << res << endl;
    else cout << "Ambiguity" << endl;
    return 0;
}
