def row():
    return list(map(int, input().split()))


n, q = row()
values = row()
for _ in range(q):
    kind, *added = row()
    if kind == 0:
        values += added
    else:
        taken = min(values) if kind == 1 else max(values)
        values.remove(taken)
        print(taken)
