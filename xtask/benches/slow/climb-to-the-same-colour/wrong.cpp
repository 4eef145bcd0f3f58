#include <bits/stdc++.h>
using namespace std;

// It climbs one edge at a time.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<int> colour(n + 1), parent(n + 1);
    for (int v = 1; v <= n; v++) cin >> colour[v];
    for (int v = 2; v <= n; v++) cin >> parent[v];
    for (int v; cin >> v;) {
        int u = parent[v];
        while (u && colour[u] != colour[v]) u = parent[u];
        cout << u << '\n';
    }
}
