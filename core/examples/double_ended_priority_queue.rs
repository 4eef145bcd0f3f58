//! Library Checker's `double_ended_priority_queue`: taking the least or the greatest value.

use tiltyard_core::prelude::*;

fn solve(input: &mut Input, output: &mut Output) {
    let (n, q): (usize, usize) = input.read();
    let mut values = Multiset::from_iter(input.vec::<i32>(n));
    for _ in 0..q {
        match input.read::<u8>() {
            0 => values.insert(input.read()),
            1 => output.int(values.pop_first().expect("a value to take")),
            _ => output.int(values.pop_last().expect("a value to take")),
        }
    }
}

fn main() -> ExitCode {
    run_contest(solve)
}
