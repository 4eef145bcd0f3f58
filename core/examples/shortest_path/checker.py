"""Follows the path, and compares its length with what relaxing edges until nothing changes gives."""

import sys
from pathlib import Path

texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
(n, m, start, goal), *edges = given
summary, *steps = output

costs = [{} for _ in range(n)]
for a, b, cost in edges:
    costs[a][b] = cost
distances, changed = {start: 0}, {start}
while changed:
    sources, changed = changed, set()
    for a in sources:
        for b, cost in costs[a].items():
            if b not in distances or distances[a] + cost < distances[b]:
                distances[b] = distances[a] + cost
                changed.add(b)

if goal not in distances:
    assert output == [[-1]], "there is no path"
else:
    assert summary == [distances[goal], len(steps)], f"the distance is {distances[goal]}"
    path = [start]
    for a, b in steps:
        assert a == path[-1] and b in costs[a], f"cannot go on by {a} {b}"
        path.append(b)
    assert path[-1] == goal, "the path ends elsewhere"
    assert len(set(path)) == len(path), "a vertex comes twice"
    assert sum(costs[a][b] for a, b in steps) == distances[goal], "the path has another length"
