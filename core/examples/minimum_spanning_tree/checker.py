"""The edges must span the graph, and weigh what Prim's method finds."""

import sys
from heapq import heappop, heappush
from pathlib import Path


def spanning_weight(edges):
    # One integer for a cost and a vertex, since tuples would take too long at the limits.
    exits = [[] for _ in range(n)]
    for a, b, cost in edges:
        exits[a].append(cost * n + b)
        exits[b].append(cost * n + a)
    is_reached, waiting, weight = [False] * n, [0], 0
    while waiting:
        cost, vertex = divmod(heappop(waiting), n)
        if not is_reached[vertex]:
            is_reached[vertex] = True
            weight += cost
            for edge in exits[vertex]:
                if not is_reached[edge % n]:
                    heappush(waiting, edge)
    assert all(is_reached), "the edges do not span the graph"
    return weight


texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
(n, m), *edges = given
weight, *tree = [number for row in output for number in row]

assert len(tree) == n - 1 and all(0 <= edge < m for edge in tree), "these are not n - 1 edges"
assert weight == spanning_weight(edges[edge] for edge in tree), "the edges have another weight"
assert weight == spanning_weight(edges), "there is a lighter tree"
