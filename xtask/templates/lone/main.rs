use std::io::{self, BufWriter, Write};
use std::str::FromStr;

/// The words of the current line, the next one last.
struct Input(Vec<String>);

impl Input {
    fn read<T: FromStr>(&mut self) -> T {
        while self.0.is_empty() {
            let line = io::stdin().lines().next().expect("the input has ended").unwrap();
            self.0 = line.split_whitespace().rev().map(String::from).collect();
        }
        self.0.pop().unwrap().parse().ok().expect("a word of another type")
    }
}

fn main() {
    let mut input = Input(Vec::new());
    let mut output = BufWriter::new(io::stdout().lock());
    let n: usize = input.read();
    writeln!(output, "{n}").unwrap();
}
