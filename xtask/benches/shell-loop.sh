#!/usr/bin/env bash
# Cases a second of `stress`, beside a shell loop over three native programs.
# Usage: xtask/benches/shell-loop.sh ID...
#
# The loop gets the cheapest parts it could have: `cat` generates the problem's smallest saved
# case, and the solution is its own brute force.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
cases=2000
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tiltyard="$root/target/debug/cargo-tiltyard"

rate_in_json() { sed -E 's/.*"cases":([0-9]+).*"seconds":([^,]+).*/\1 \2/' | awk '{ print $1 / $2 }'; }

shell_loop() {
    local started=$EPOCHREALTIME
    for ((seed = 0; seed < cases; seed++)); do
        cat "$seed" > input
        "$1" < input > expected
        "$1" < input > got
        cmp -s expected got || exit 1
    done
    awk "BEGIN { print $cases / ($EPOCHREALTIME - $started) }"
}

for id in "$@"; do
    cd "$root"
    cargo xtask test "$id" > /dev/null
    in_process=$(cargo xtask stress "$id" --json | rate_in_json)
    solution="$root/target/release/problem-$id"
    smallest=$(wc -c "problem-$id"/tests/cases/*.in | sort -n | awk 'NR == 1 { print $2 }')
    for ((seed = 0; seed < cases; seed++)); do cp "$smallest" "$scratch/$seed"; done

    cd "$scratch"
    loop=$(shell_loop "$solution")
    commands=$("$tiltyard" stress --generator cat --brute "'$solution'" --against "'$solution'" \
        --seed 0 --cases $cases --json | rate_in_json)
    awk "BEGIN { printf \"%s: loop %d/s, in process %d/s (%.0fx), three commands %d/s (%.1fx)\n\",
        \"$id\", $loop, $in_process, $in_process / $loop, $commands, $commands / $loop }"
done
