"""The corners must be given points, turn left, and have every point on their inner side."""

import sys
from bisect import bisect_left
from pathlib import Path


def lists(rows):
    rows = iter(rows)
    return [[tuple(next(rows)) for _ in range(count)] for (count,) in rows]


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def check_half(chain, points, side):
    """`side` is 1 for the lower half and -1 for the upper. Both go from left to right."""
    assert chain == sorted(chain), "the corners are out of order"
    for a, b, c in zip(chain, chain[1:], chain[2:]):
        assert side * turn(a, b, c) > 0, f"{b} is no corner"
    for point in points:
        end = max(1, bisect_left(chain, point))
        assert side * turn(chain[end - 1], chain[end], point) >= 0, f"{point} is outside"


texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
tests, hulls = lists(given[1:]), lists(output)

assert len(hulls) == len(tests), "the number of hulls is wrong"
for points, hull in zip(map(set, tests), hulls):
    assert set(hull) <= points and len(set(hull)) == len(hull), "a corner is new or repeats"
    if points:
        assert {min(points), max(points)} <= set(hull), "an outermost point is missing"
    if len(points) > 1:
        left = hull.index(min(points))
        loop = hull[left:] + hull[: left + 1]
        right = loop.index(max(points))
        check_half(loop[: right + 1], points, 1)
        check_half(loop[right:][::-1], points, -1)
