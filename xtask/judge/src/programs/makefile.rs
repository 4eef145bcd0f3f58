//! The rule in which a compiler lists what it read.

use std::path::PathBuf;

/// The files that the first rule of a compiler's makefile depends on.
pub fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    // No path holds a NUL, so it can stand for an escaped space while the words are split.
    let text = makefile.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
    let rule = text.lines().find_map(|line| line.split_once(": "));
    let words = rule.map_or("", |(_, files)| files).split_ascii_whitespace();
    words
        .map(|word| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_makefiles_paths_may_have_spaces_and_run_over_lines() {
        let files = prerequisites("C:\\out\\a.exe: my\\ dir/a.cpp \\\n b\\#.h\nb.h:\n");
        assert_eq!(files, ["my dir/a.cpp", "b#.h"].map(PathBuf::from));
    }
}
