"""Grows a spanning forest, and contracts the cycle that each other edge closes in it."""

import sys
from pathlib import Path


def top(vertex):
    """The highest vertex that this one has been contracted with."""
    while merged_into[vertex] != vertex:
        merged_into[vertex] = merged_into[merged_into[vertex]]
        vertex = merged_into[vertex]
    return vertex


texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
(n, m), *edges = given
count, *groups = output

exits = [[] for _ in range(n)]
for edge, (a, b) in enumerate(edges):
    exits[a].append((b, edge))
    exits[b].append((a, edge))
depths, parents, other_edges = {}, {}, set(range(m))
for root in range(n):
    reached = [] if root in depths else [root]
    depths.setdefault(root, 0)
    for a in reached:
        for b, edge in exits[a]:
            if b not in depths:
                depths[b], parents[b] = depths[a] + 1, a
                other_edges.remove(edge)
                reached.append(b)

merged_into = list(range(n))
for a, b in (edges[edge] for edge in other_edges):
    while top(a) != top(b):
        lower = max(top(a), top(b), key=depths.get)
        merged_into[lower] = parents[lower]
expected = {}
for vertex in range(n):
    expected.setdefault(top(vertex), []).append(vertex)

assert count == [len(groups)], "the count is wrong"
assert all(group[0] == len(group) - 1 for group in groups), "a size is wrong"
found = sorted(sorted(group[1:]) for group in groups)
assert found == sorted(expected.values()), "these are not the components"
