members = set()
for _ in range(int(input())):
    kind, x = map(int, input().split())
    if kind == 0:
        members.add(x)
    elif kind == 1:
        members.discard(x)
    else:
        print(min(member ^ x for member in members))
