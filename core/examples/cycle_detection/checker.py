"""Follows the cycle. Where none is given, dropping vertices that no edge enters must leave none."""

import sys
from pathlib import Path

texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
(n, m), *edges = given
length, *cycle = [number for row in output for number in row]

if length == -1:
    assert not cycle, "something follows the -1"
    targets, entering = [[] for _ in range(n)], [0] * n
    for a, b in edges:
        targets[a].append(b)
        entering[b] += 1
    dropped = [vertex for vertex in range(n) if entering[vertex] == 0]
    for a in dropped:
        for b in targets[a]:
            entering[b] -= 1
            if entering[b] == 0:
                dropped.append(b)
    assert len(dropped) == n, "there is a cycle"
else:
    assert 0 < length == len(cycle) == len(set(cycle)), "the length is wrong, or an edge repeats"
    assert all(0 <= edge < m for edge in cycle), "there is no such edge"
    for edge, following in zip(cycle, cycle[1:] + cycle[:1]):
        assert edges[edge][1] == edges[following][0], f"{following} does not follow {edge}"
