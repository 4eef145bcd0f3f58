import sys


def total(start, goal):
    walks = [(start, None, values[start])]
    for vertex, previous, so_far in walks:
        if vertex == goal:
            return so_far
        walks += [(to, vertex, so_far + values[to]) for to in neighbours[vertex] if to != previous]


(n, q), values, *rows = (list(map(int, line.split())) for line in sys.stdin)
neighbours = [[] for _ in range(n)]
for a, b in rows[: n - 1]:
    neighbours[a].append(b)
    neighbours[b].append(a)
for kind, a, b in rows[n - 1 :]:
    if kind == 0:
        values[a] += b
    else:
        print(total(a, b))
