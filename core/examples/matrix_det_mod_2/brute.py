# Bird's method, which needs only products of matrices: no pivot, and no elimination.
n = int(input())
matrix = [int(input()[::-1], 2) for _ in range(n)]
product = matrix
for _ in range(n - 1):
    rows, later_diagonal = [], 0
    for y in reversed(range(n)):
        row = matrix[y] if later_diagonal else 0
        for x in range(y + 1, n):
            if product[y] >> x & 1:
                row ^= matrix[x]
        rows.append(row)
        later_diagonal ^= product[y] >> y & 1
    product = rows[::-1]
print(product[0] & 1)
