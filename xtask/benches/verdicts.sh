#!/usr/bin/env bash
# How often `bench` calls a copy different, and how often it catches a 10 % slowdown.
# Usage: xtask/benches/verdicts.sh REPEATS ID...
#
# It works in a clone of HEAD. The slowdown is a busy wait of a tenth of the problem's fastest run,
# so on the other inputs it is a little under 10 %.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
repeats=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tiltyard="$root/target/debug/cargo-tiltyard"

(cd "$root" && cargo build --quiet --package xtask)
git clone --quiet "$root" "$scratch/clone"
cd "$scratch/clone"

compare() { for ((run = 0; run < repeats; run++)); do "$tiltyard" bench "$@" --json; done; }
share() { awk -v verdict="$1" '$0 ~ verdict { found++ } END { print found + 0, "of", NR }' "$2"; }

for id in "$@"; do
    "$tiltyard" test "$id" > /dev/null
    cp "target/release/problem-$id" "$scratch/copy"
    compare "$id" --against "$scratch/copy" > "$scratch/same.json"

    fastest=$(sed -E 's/.*"seconds":([^,]+).*/\1/' "$scratch/same.json" | sort -g | sed -n 1p)
    sed -i 's/^fn main/fn solution/' "problem-$id/src/main.rs"
    cat >> "problem-$id/src/main.rs" <<RUST
fn main() -> std::process::ExitCode {
    let started = std::time::Instant::now();
    while started.elapsed().as_secs_f64() < $fastest / 10.0 {}
    solution()
}
RUST
    compare "$id" --rev HEAD > "$scratch/slowed.json"
    echo "$id: a copy differs in $(share '"(faster|slower)"' "$scratch/same.json")," \
        "a slowdown is caught in $(share '"slower"' "$scratch/slowed.json")"
done
