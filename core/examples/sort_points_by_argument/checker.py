"""The same points must come back, ordered by how far round a diamond they point."""

import sys
from fractions import Fraction
from pathlib import Path


def angle(x, y):
    """From -2 to 2, as the angle goes from -pi to pi."""
    length = abs(x) + abs(y)
    return Fraction(length - x if y >= 0 else x - length, length or 1)


texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
_, *points = given

assert sorted(output) == sorted(points), "these are other points"
angles = [angle(x, y) for x, y in output]
assert angles == sorted(angles), "the angles do not ascend"
