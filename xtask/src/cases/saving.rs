//! Writes a failing input as a case.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tiltyard_input::stable_hash;
use tiltyard_judge::text;

use crate::problem::{self, Problem};
use crate::{files, terminal};

/// An answer that is there already may have been corrected by hand, so it stays.
pub fn save(problem: Option<&Problem>, input: &str, answer: Option<&str>) -> Result<PathBuf> {
    let (folder, feature) = match problem {
        Some(problem) => (problem.cases_folder(), problem.features().first()),
        None => (problem::cases_folder(&std::env::current_dir()?), None),
    };
    // With a feature on, the answer may hold only under it.
    let ending = feature.map_or("ans".into(), |feature| format!("{feature}.ans"));
    let answer_file = case_file(&folder, input, &ending);
    let input_file = case_file(&folder, input, "in");
    let is_edited = std::fs::read(&input_file)
        .is_ok_and(|kept| text::plain(&kept) != text::plain(input.as_bytes()));
    ensure!(!is_edited, "{} has been edited; rename it first", terminal::path(&input_file));
    let Ok(kept) = std::fs::read(&answer_file) else {
        let answer = answer.map(|answer| (ending.as_str(), answer));
        return write_case(&folder, input, answer);
    };
    if let Some(answer) = answer
        && !text::plain(&kept).split_ascii_whitespace().eq(answer.split_ascii_whitespace())
    {
        let file = terminal::path(&answer_file);
        terminal::warning(format_args!(
            "{file} is kept, although the expected answer above differs"
        ));
    }
    write_case(&folder, input, None)
}

/// Named after its input, so that no failure overwrites another.
fn case_file(folder: &Path, input: &str, ending: &str) -> PathBuf {
    folder.join(format!("stress-{:012x}.{ending}", stable_hash(input.as_bytes()) >> 16))
}

/// `answer` has its file's ending and its text. Gives the input's path.
pub fn write_case(folder: &Path, input: &str, answer: Option<(&str, &str)>) -> Result<PathBuf> {
    let input_file = case_file(folder, input, "in");
    let answer =
        answer.map(|(ending, it)| (case_file(folder, input, ending), text::with_line_end(it)));
    let answer = answer.iter().map(|(path, text)| (path.as_path(), text.as_str()));
    files::write_together(&answer.chain([(input_file.as_path(), input)]).collect::<Vec<_>>())?;
    Ok(input_file)
}
