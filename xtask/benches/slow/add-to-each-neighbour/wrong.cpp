#include <bits/stdc++.h>
using namespace std;

// An update visits every neighbour.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<vector<int>> next(n + 1);
    vector<long long> value(n + 1);
    for (int i = 1, u, v; i < n; i++) cin >> u >> v, next[u].push_back(v), next[v].push_back(u);
    for (int kind, v, x; cin >> kind >> v;) {
        if (kind == 2) {
            cout << value[v] << '\n';
            continue;
        }
        cin >> x;
        for (int u : next[v]) value[u] += x;
    }
}
