#include <bits/stdc++.h>
using namespace std;

// It walks forward from every position.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    string s;
    cin >> n >> s;
    vector<int> a(n);
    for (int& value : a) cin >> value;
    for (int i = 0; i < n; i++) {
        int j = i + 1;
        while (j < n && s[j] == s[i] && a[j] > a[i]) j++;
        cout << j - i << ' ';
    }
}
