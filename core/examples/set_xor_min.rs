//! Library Checker's `set_xor_min`: the least xor of a value with a member of a set that changes.

use tiltyard_core::prelude::*;

fn solve(input: &mut Input, output: &mut Output) {
    let mut members = BitTrie::new();
    for _ in 0..input.read::<usize>() {
        let (kind, x): (u8, u64) = input.read();
        match kind {
            0 if members.contains(x) => {}
            0 => members.insert(x),
            1 => _ = members.remove(x),
            _ => output.int(members.min_xor(x).expect("a member")),
        }
    }
}

fn main() -> ExitCode {
    run_contest(solve)
}
