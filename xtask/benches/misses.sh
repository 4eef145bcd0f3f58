#!/usr/bin/env bash
# Runs `stress` with its default budgets on each folder, and prints its time and its first line.
# A folder has input.format and wrong.* or right.*, and may have brute.*. Those in slow/ are examples.
# FAMILY=NAME runs only that family or stage.
# Usage: xtask/benches/misses.sh wrong|right SEED FOLDER...
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
subject=$1 seed=$2
shift 2
tiltyard=${TILTYARD:-}
if [ -z "$tiltyard" ]; then
    tiltyard="$root/target/debug/cargo-tiltyard"
    (cd "$root" && cargo build --quiet --package xtask)
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
shopt -s nullglob

for folder in "$@"; do
    folder=$(cd "$folder" && pwd)
    flags=(--input "$folder/input.format" --against "$folder/$subject".* --seed "$seed")
    for brute in "$folder"/brute.*; do flags+=(--brute "$brute"); done
    if [ -n "${FAMILY:-}" ]; then flags+=(--family "$FAMILY"); fi
    # An empty cache, so that the time includes the builds.
    rm -rf "$scratch/cache"
    started=$EPOCHREALTIME
    report=$(cd "$scratch" && XDG_CACHE_HOME="$scratch/cache" "$tiltyard" stress "${flags[@]}" 2>&1) || true
    seconds=$(awk "BEGIN { print $EPOCHREALTIME - $started }")
    headline=$(grep -m 1 -E '^(commands  (ok|[a-z]+ [a-z]+)  |error)' <<< "$report" || true)
    printf '%-38s %5.1f s  %s\n' "${folder##*/}" "$seconds" "${headline#commands  }"
done
