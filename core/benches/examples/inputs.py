"""Hard inputs at Library Checker's limits. Each function gives the rows of one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from math import atan2, gcd
from random import getrandbits, randrange, sample, shuffle
from typing import TypeVar

Item = TypeVar("Item")
Pair = tuple[int, int]
Rows = Sequence[Iterable[int | str]]
# From a vertex to its parent.
Parent = Callable[[int], int]

N = 500_000
BILLION = 10**9


def value() -> int:
    return randrange(BILLION + 1)


def ordered_pair(bound: int) -> Pair:
    low, high = sorted(sample(range(bound), 2))
    return low, high


def shuffled(items: Iterable[Item]) -> list[Item]:
    items = list(items)
    shuffle(items)
    return items


def renamed(edges: Iterable[Pair], vertices: int = N) -> list[Pair]:
    """In any order and under any names, so that neighbours are far apart in memory."""
    names = shuffled(range(vertices))
    return shuffled((names[a], names[b]) for a, b in edges)


def path(vertices: int = N) -> list[Pair]:
    return [(vertex - 1, vertex) for vertex in range(1, vertices)]


def any_edges(vertices: int, count: int) -> list[Pair]:
    edges: set[Pair] = set()
    while len(edges) < count:
        start, end = sample(range(vertices), 2)
        edges.add((start, end))
    return shuffled(edges)


PARENTS: dict[str, Parent] = {
    "random": randrange,
    "deep": lambda vertex: max(0, vertex - randrange(1, 4)),
    "binary": lambda vertex: (vertex - 1) // 2,
}


def tree(parent: Parent) -> list[Pair]:
    return renamed((parent(vertex), vertex) for vertex in range(1, N))


def sums() -> Rows:
    return [[2 * N], *((randrange(10**18), randrange(10**18)) for _ in range(2 * N))]


def long_route() -> Rows:
    names = shuffled(range(N))
    edges = shuffled((names[a], names[b], value()) for a, b in path())
    return [(N, N - 1, names[0], names[-1]), *edges]


def goal_out_of_reach() -> Rows:
    return [(N // 4 + 1, N, 0, N // 4), *((a, b, value()) for a, b in any_edges(N // 4, N))]


def one_cycle() -> Rows:
    return [(N, N), *renamed(path() + [(N - 1, 0)])]


def no_cycle() -> Rows:
    return [(N, N), *renamed(ordered_pair(N) for _ in range(N))]


def only_bridges() -> Rows:
    return [(200_000, 199_999), *renamed(path(200_000), 200_000)]


def sparse_graph() -> Rows:
    return [(200_000, 200_000), *any_edges(200_000, 200_000)]


def connected_graph(vertices: int) -> Rows:
    edges = renamed(path(vertices), vertices) + any_edges(vertices, N - vertices + 1)
    return [(vertices, N), *((a, b, value()) for a, b in edges)]


def ancestors(parent: Parent) -> Rows:
    return [(N, N), map(parent, range(1, N)), *(ordered_pair(N) for _ in range(N))]


def jumps(parent: Parent) -> Rows:
    queries = [(randrange(N), randrange(N), randrange(2 ** randrange(19))) for _ in range(N)]
    return [(N, N), *tree(parent), *queries]


def path_sums(parent: Parent) -> Rows:
    queries = [
        (1, randrange(N), randrange(N)) if randrange(4) else (0, randrange(N), value())
        for _ in range(N)
    ]
    return [(N, N), [value() for _ in range(N)], *tree(parent), *queries]


def minima(longest: int) -> Rows:
    starts = [randrange(N) for _ in range(N)]
    queries = [(start, start + 1 + randrange(min(longest, N - start))) for start in starts]
    return [(N, N), [value() for _ in range(N)], *queries]


def rectangles() -> Rows:
    sides = [(ordered_pair(BILLION), ordered_pair(BILLION)) for _ in range(N)]
    return [[N], *((left, down, right, up) for (left, right), (down, up) in sides)]


def map_queries(key: Callable[[int], int]) -> Rows:
    keys = [key(index) for index in range(2 * N)]
    queries = [
        (0, key, randrange(10**18)) if randrange(4) else (1, keys[randrange(2 * N)]) for key in keys
    ]
    return [[2 * N], *queries]


def binomials() -> Rows:
    return [(2 * N, 998_244_353), *(ordered_pair(10**7)[::-1] for _ in range(2 * N))]


def semiprimes() -> Rows:
    odd_numbers = range(BILLION - 1, BILLION - 3000, -2)
    primes = [n for n in odd_numbers if all(n % divisor for divisor in range(3, 31_623, 2))]
    return [[100], *([a * b] for a, b in (sample(primes, 2) for _ in range(100)))]


def matrix() -> Rows:
    return [(200, 2**59 - 1), *([randrange(998_244_353) for _ in range(200)] for _ in range(200))]


def points(count: int) -> Rows:
    return [[count], *((2 * value() - BILLION, 2 * value() - BILLION) for _ in range(count))]


def hulls(tests: int) -> Rows:
    return [[tests], *(row for _ in range(tests) for row in points(N // tests))]


def all_corners() -> Rows:
    """A polygon with a side in each short direction."""
    axis = range(-450, 451)
    sides = [(x, y) for x in axis for y in axis if gcd(x, y) == 1]
    sides.sort(key=lambda side: atan2(*side))
    corners = accumulate(sides, lambda a, b: (a[0] + b[0], a[1] + b[1]))
    return [[1], [len(sides)], *shuffled(corners)]


def both_ends() -> Rows:
    queries = [(0, value()) if randrange(2) else (randrange(1, 3),) for _ in range(N)]
    return [(N, N), [value() for _ in range(N)], *queries]


def ever_lower() -> Rows:
    """Each value goes to the front of the first block, and so moves all the others in it."""
    return [(N, N), range(N), *((0, -step) for step in range(N))]


def set_queries() -> Rows:
    members = sorted(sample(range(BILLION), N))
    queries = []
    for _ in range(N):
        kind = randrange(6)
        of_kind = {1: members[randrange(N)], 2: 1 + randrange(N)}
        queries.append((kind, of_kind.get(kind, value())))
    return [(N, N), members, *queries]


def descending_insertions() -> Rows:
    return [(N, N), range(N, 2 * N), *((0, x) for x in reversed(range(N)))]


def xor_queries(insertions: int) -> Rows:
    return [[N], *((0 if step < insertions else 2, getrandbits(30)) for step in range(N))]


def bit_matrix() -> Rows:
    """A random matrix has nearly full rank, so elimination reaches its last few columns."""
    return [[4096], *([f"{getrandbits(4096):04096b}"] for _ in range(4096))]


def on_each_tree(rows: Callable[[Parent], Rows]) -> dict[str, Callable[[], Rows]]:
    return {shape: partial(rows, parent) for shape, parent in PARENTS.items()}


INPUTS: dict[str, dict[str, Callable[[], Rows]]] = {
    "many_aplusb": {"random": sums},
    "shortest_path": {"long-route": long_route, "out-of-reach": goal_out_of_reach},
    "cycle_detection": {"one-cycle": one_cycle, "no-cycle": no_cycle},
    "two_edge_connected_components": {"only-bridges": only_bridges, "sparse": sparse_graph},
    "minimum_spanning_tree": {
        "path": partial(connected_graph, N),
        "denser": partial(connected_graph, N // 2),
    },
    "lca": on_each_tree(ancestors),
    "jump_on_tree": on_each_tree(jumps),
    "vertex_add_path_sum": on_each_tree(path_sums),
    "staticrmq": {"long": partial(minima, N), "short": partial(minima, 16)},
    "area_of_union_of_rectangles": {"random": rectangles},
    "associative_array": {
        "random": partial(map_queries, lambda _: randrange(10**18)),
        "strided": partial(map_queries, lambda index: index << 39),
    },
    "binomial_coefficient_prime_mod": {"random": binomials},
    "factorize": {"semiprimes": semiprimes},
    "pow_of_matrix": {"random": matrix},
    "sort_points_by_argument": {"random": partial(points, 200_000)},
    "static_convex_hull": {
        "random": partial(hulls, 1),
        "many": partial(hulls, 100_000),
        "all-corners": all_corners,
    },
    "double_ended_priority_queue": {"random": both_ends, "ever-lower": ever_lower},
    "ordered_set": {"random": set_queries, "descending": descending_insertions},
    "set_xor_min": {
        "half-asked": partial(xor_queries, N // 2),
        "insertions": partial(xor_queries, N - 1),
    },
    "matrix_det_mod_2": {"random": bit_matrix},
}
