//! Library Checker's `ordered_set`: k-th values, ranks and neighbours in a set that changes.

use tiltyard_core::prelude::*;

fn solve(input: &mut Input, output: &mut Output) {
    let (n, q): (usize, usize) = input.read();
    let mut set = OrderedSet::from_iter(input.vec::<i32>(n));
    for _ in 0..q {
        let (kind, x): (u8, i32) = input.read();
        match kind {
            0 => _ = set.insert(x),
            1 => _ = set.remove(&x),
            2 => output.int(*set.nth(x as usize - 1).unwrap_or(&-1)),
            3 => output.int(set.count_in(..=x)),
            4 => output.int(*set.range(..=x).next_back().unwrap_or(&-1)),
            _ => output.int(*set.range(x..).next().unwrap_or(&-1)),
        }
    }
}

fn main() -> ExitCode {
    run_contest(solve)
}
