//! What a source file is built for, and by whose rules.

use super::languages::Language;
use crate::Limits;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// As a judge builds it.
    Solution,
    /// The solution, to find overflows and bad accesses with their lines.
    Checks,
    /// Optimised, but it stops on an overflow instead of giving a wrong answer.
    Brute,
    /// Any other helper. It may read files of its own, so it runs in the user's folder.
    Helper,
}

impl Purpose {
    pub(super) fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Checks)
    }
}

/// How an online judge builds and runs a file.
#[derive(Clone, Copy)]
pub struct Conventions {
    pub rust_cfg: Option<&'static str>,
    /// Of a solution in Rust, in the order to try. With none, it has its problem's edition.
    pub rust_editions: [Option<&'static str>; 2],
    /// For C and C++.
    pub defines: &'static [&'static str],
    /// The 23 of C++23.
    pub cpp_standard: u32,
    /// Python may turn an integer of any length into text.
    pub lifts_digit_limit: bool,
    /// The problem's choice among the languages that share an ending.
    pub language: Option<&'static Language>,
    /// The folders in which the user's flags and variables have headers and modules looked for count.
    pub has_users_libraries: bool,
    /// The problem's limit, for a runtime that has to be told it.
    pub memory_bytes: u64,
}

impl Conventions {
    /// For no judge in particular. Without the name, many templates read and write files of their own.
    pub const USUAL: Self = Self {
        rust_cfg: Some("ONLINE_JUDGE"),
        rust_editions: [None; 2],
        defines: &["ONLINE_JUDGE"],
        cpp_standard: 23,
        lifts_digit_limit: false,
        language: None,
        has_users_libraries: true,
        memory_bytes: Limits::DEFAULT.memory_bytes,
    };

    /// As the contestant builds it for themselves.
    pub fn local(self) -> Self {
        Self { rust_cfg: None, defines: &[], ..self }
    }
}
