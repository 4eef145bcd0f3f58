"""The factors must multiply to the number, and each must be a prime."""

import sys
from math import isqrt, prod
from pathlib import Path


def is_prime(n):
    """By trial division, and past its reach by Euler's criterion to 50 bases."""
    if n < 10**6:
        return n > 1 and all(n % divisor for divisor in range(2, isqrt(n) + 1))
    return {pow(base, (n - 1) // 2, n) for base in range(2, 252, 5)} == {1, n - 1}


texts = (Path(path).read_text() for path in sys.argv[1:3])
given, output = ([list(map(int, line.split())) for line in text.splitlines()] for text in texts)
_, *numbers = given

assert len(output) == len(numbers), "the number of lines is wrong"
for (number,), (count, *factors) in zip(numbers, output):
    assert count == len(factors) and factors == sorted(factors), f"{number}: miscounted or unsorted"
    assert prod(factors) == number, f"{number}: the product is wrong"
    assert all(map(is_prime, factors)), f"{number}: a factor is not a prime"
