#include <bits/stdc++.h>
using namespace std;

// It scans, after ruling out an x above the maximum.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, q;
    cin >> n >> q;
    vector<int> a(n + 1);
    for (int i = 1; i <= n; i++) cin >> a[i];
    int most = *max_element(a.begin(), a.end());
    for (int l, r, x; cin >> l >> r >> x;) {
        if (x > most) l = r + 1;
        while (l <= r && a[l] < x) l++;
        cout << l << '\n';
    }
}
