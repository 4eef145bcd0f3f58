#!/usr/bin/env python3
"""Times the examples on hard inputs, beside the floor: a program that only reads its input.

Usage: core/benches/examples/run.py [NAME...]

A time is the median CPU time of alternating runs, each from a file and into a file.
"""

import random
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from inputs import INPUTS, Rows

ROUNDS = 11
ROOT = Path(__file__).resolve().parents[3]
FOLDER = ROOT / "target" / "example-inputs"
FLOOR = """fn main() {
    let mut input = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut input).unwrap();
    println!("{}", input.len());
}"""


def build_floor() -> Path:
    program = FOLDER / "floor"
    subprocess.run(["rustc", "-O", "-o", program, "-"], input=FLOOR, text=True, check=True)
    return program


def build_example(name: str) -> Path:
    build = ["cargo", "build", "--quiet", "--release", "--package=tiltyard-core", "--example", name]
    subprocess.run(build, cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "examples" / name


def write_input(rows: Callable[[], Rows]) -> Path:
    random.seed(1)
    path = FOLDER / "input"
    path.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows()))
    return path


def cpu_seconds(program: Path, path: Path) -> float:
    before = getrusage(RUSAGE_CHILDREN)
    with open(path) as stdin, open(FOLDER / "output", "w") as stdout:
        subprocess.run(program, stdin=stdin, stdout=stdout, check=True)
    after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in INPUTS]:
        sys.exit(f"there is no example {unknown[0]}: choose from {', '.join(INPUTS)}")
    FOLDER.mkdir(parents=True, exist_ok=True)
    floor = build_floor()
    for name in names:
        example = build_example(name)
        for shape, rows in INPUTS[name].items():
            path = write_input(rows)
            rounds = [(cpu_seconds(example, path), cpu_seconds(floor, path)) for _ in range(ROUNDS)]
            ours, least = map(statistics.median, zip(*rounds))
            print(f"{name:31}{shape:13}{1000 * ours:6.1f} ms {ours / least:6.2f}× the floor", flush=True)


main(sys.argv[1:] or list(INPUTS))
