#include <bits/stdc++.h>
using namespace std;

// It looks back one position at a time.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> a(n + 1), b(n + 1);
    for (int i = 1; i <= n; i++) cin >> a[i];
    for (int i = 1; i <= n; i++) cin >> b[i];
    for (int i = 1; i <= n; i++) {
        int j = i - 1;
        while (j && a[j] < a[i] && b[j] > b[i]) j--;
        cout << j << ' ';
    }
}
