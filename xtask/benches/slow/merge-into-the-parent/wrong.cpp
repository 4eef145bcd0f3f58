#include <bits/stdc++.h>
using namespace std;

// A child's colours are copied into its parent's, even if they are the more.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<set<int>> colours(n + 1);
    vector<int> parent(n + 1), answer(n + 1);
    for (int v = 1, c; v <= n; v++) cin >> c, colours[v].insert(c);
    for (int v = 2; v <= n; v++) cin >> parent[v];
    for (int v = n; v >= 1; v--) {
        answer[v] = colours[v].size();
        colours[parent[v]].insert(colours[v].begin(), colours[v].end());
        colours[v].clear();
    }
    for (int v = 1; v <= n; v++) cout << answer[v] << ' ';
}
