def row():
    return list(map(int, input().split()))


n, q = row()
values = set(row())
for _ in range(q):
    kind, x = row()
    if kind == 0:
        values.add(x)
    elif kind == 1:
        values.discard(x)
    elif kind == 2:
        print(sorted(values)[x - 1] if x <= len(values) else -1)
    elif kind == 3:
        print(sum(value <= x for value in values))
    elif kind == 4:
        print(max((value for value in values if value <= x), default=-1))
    else:
        print(min((value for value in values if value >= x), default=-1))
