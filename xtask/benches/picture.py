#!/usr/bin/env python3
"""Runs `watch` in tmux on two small problems, and prints its screen as SVG.

Usage: xtask/benches/picture.py target/debug/cargo-tiltyard > docs/watch.svg
"""

import html
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLUMNS, ROWS = 112, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 18, 14
PLAIN = "#d8dee9"
COLOURS = {"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341"}
PATIENCE = 180

FILES = {
    "a.py": "a, b = map(int, input().split())\nprint(a + b)\n",
    "a.tiltyard/sample-1.in": "1 2\n",
    "a.tiltyard/sample-1.ans": "3\n",
    "a.tiltyard/input.format": "a: 1..=30, b: 1..=30\n",
    "a.tiltyard/brute.py": "print(sum(map(int, input().split())))\n",
    "b.tiltyard/sample-1.in": "4\n3 1 4 2\n",
    "b.tiltyard/sample-1.ans": "3\n",
    "b.tiltyard/input.format": "n: 1..=2e5\na[n]: 1..=1e9\n",
    "b.tiltyard/brute.py": (
        "n, *a = map(int, open(0).read().split())\n"
        "print(sum(a[i] > a[j] for j in range(n) for i in range(j)))\n"
    ),
    # It counts equal values too. Saved last, it is the one whose failure is shown.
    "b.rs": """fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let a: Vec<u32> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
        let after = |i: usize| a[i + 1..].iter().filter(|&&it| it <= a[i]).count();
        println!("{}", (0..a.len()).map(after).sum::<usize>());
    }""",
}


def screen_of_watch(tool: Path, folder: Path) -> str:
    def tmux(*words: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / ".tmux"), *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    size = ["-x", str(COLUMNS), "-y", str(ROWS)]
    watch = ["env", "-u", "NO_COLOR", str(tool), "tiltyard", "watch", "--listen"]
    tmux("new-session", "-d", "-c", str(folder), *size, *watch)
    try:
        for _ in range(PATIENCE):
            time.sleep(1)
            screen = tmux("capture-pane", "-e", "-p")
            if "replay" in screen and "answers checked" in screen:
                return screen
        sys.exit(f"watch did not get that far:\n{screen}")
    finally:
        tmux("kill-server")


def svg(screen: str) -> str:
    lines, colour, texts = screen.rstrip().split("\n"), PLAIN, []
    for row, line in enumerate(lines, 1):
        column = 0
        for codes, word, gap in re.findall(r"\x1b\[([\d;]*)m|([^\x1b ]+(?: [^\x1b ]+)*)|( +)", line):
            if word:
                place = f'x="{MARGIN + column * CELL_WIDTH:.1f}" y="{MARGIN + row * CELL_HEIGHT - 5}"'
                width = f'textLength="{len(word) * CELL_WIDTH:.1f}"'
                texts.append(f'<text {place} {width} fill="{colour}">{html.escape(word)}</text>')
            elif not gap:
                colour = COLOURS.get(codes.split(";")[-1], PLAIN)
            column += len(word + gap)
    size = f'width="{COLUMNS * CELL_WIDTH + 2 * MARGIN:.0f}" height="{len(lines) * CELL_HEIGHT + 2 * MARGIN}"'
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="14">',
        f'<rect {size} rx="8" fill="#161b22"/>',
        *texts,
        "</svg>",
    ])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in FILES.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text)
            time.sleep(0.02)
        print(svg(screen_of_watch(Path(sys.argv[1]).resolve(), folder)))


if __name__ == "__main__":
    main()
