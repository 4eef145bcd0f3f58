//! Answers of many lines.

use std::fmt::{self, Display, Write};

/// Collects the lines of an answer, so that they are printed in one write.
///
/// ```
/// let answer = tiltyard_core::on_text(|input| {
///     let mut output = tiltyard_core::Output::default();
///     for _ in 0..input.int("the number of tests", 1..=10_000)? {
///         let n = input.int("n", 1..=100)?;
///         output.line(n);
///         output.words(1..=n);
///     }
///     Ok(output)
/// });
/// assert_eq!(answer("2\n3\n1\n").unwrap(), "3\n1 2 3\n1\n1\n");
/// ```
#[derive(Default)]
pub struct Output(String);

impl Output {
    /// Adds `value` as one line.
    pub fn line(&mut self, value: impl Display) {
        self.words([value]);
    }

    /// Adds one line of `values` with spaces between them.
    pub fn words(&mut self, values: impl IntoIterator<Item = impl Display>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.0.push(' ');
            }
            write!(self.0, "{value}").expect("a Display implementation failed");
        }
        self.0.push('\n');
    }
}

/// Leaves out the last line end, as any other printable answer does.
impl Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.strip_suffix('\n').unwrap_or_default())
    }
}
