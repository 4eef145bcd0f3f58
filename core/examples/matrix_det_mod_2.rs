//! Library Checker's `matrix_det_mod_2`: a determinant modulo 2, by Gaussian elimination.

use tiltyard_core::prelude::*;

fn is_invertible(mut rows: Vec<Bitset>) -> bool {
    for column in 0..rows.len() {
        let Some(index) = rows.iter().position(|row| row[column]) else {
            return false;
        };
        let pivot = rows.swap_remove(index);
        for row in &mut rows {
            if row[column] {
                *row ^= &pivot;
            }
        }
    }
    true
}

fn solve(input: &mut Input, output: &mut Output) {
    let n: usize = input.read();
    let row = |_| input.read::<Vec<u8>>().iter().map(|&digit| digit == b'1').collect();
    output.int(u8::from(is_invertible((0..n).map(row).collect())));
}

fn main() -> ExitCode {
    run_contest(solve)
}
