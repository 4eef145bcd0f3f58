//! Shows the board: as one screen on a terminal, and as plain lines anywhere else.

use std::io::{self, Write};

use console::{Alignment, Term, measure_text_width, pad_str, truncate_str};

use super::board::{Board, Standing};
use super::messages::{Stage, StageResult};
use super::schedule::PendingRound;
use crate::terminal;

const NOTICES_SHOWN: usize = 3;
const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

pub struct Screen {
    /// `None` for plain lines.
    terminal: Option<Term>,
    title: String,
    notices: Vec<String>,
    /// Why the workspace cannot be read.
    obstacle: Option<String>,
    drawn: String,
}

impl Screen {
    pub fn open(title: String) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|it| it == "dumb");
        let terminal = Some(Term::stdout()).filter(|it| it.is_term() && !is_dumb);
        match &terminal {
            // What was on the screen scrolls away, and is not lost.
            Some(it) => terminal::result("\n".repeat(it.size().0.saturating_sub(2).into())),
            None => terminal::progress(&title),
        }
        Self { terminal, title, notices: Vec::new(), obstacle: None, drawn: String::new() }
    }

    pub fn has_colour(&self) -> bool {
        self.terminal.is_some() && console::colors_enabled()
    }

    pub fn notice(&mut self, text: String) {
        match self.terminal {
            Some(_) => self.notices.push(text),
            None => terminal::result(text),
        }
    }

    /// The notices have been seen by the time that the user saves.
    pub fn begin_save(&mut self, id: &str) {
        self.notices.clear();
        if self.terminal.is_none() {
            terminal::result(format_args!("{id}: changed"));
        }
    }

    pub fn set_obstacle(&mut self, obstacle: Option<String>) {
        if self.terminal.is_none() && obstacle != self.obstacle {
            obstacle.iter().for_each(terminal::result);
        }
        self.obstacle = obstacle;
    }

    pub fn stage_ended(&self, id: &str, stage: Stage, result: &StageResult, said: &[String]) {
        if self.terminal.is_none() {
            said.iter().for_each(terminal::result);
            terminal::result(format_args!("{id}: {}: {}", stage.name(), cell(result)));
        }
    }

    pub fn draw(&mut self, board: &Board, current: Option<&PendingRound>) {
        let Some((height, width)) = self.terminal.as_ref().map(Term::size) else { return };
        // The last row is the cursor's, and a line as wide as the screen may wrap.
        let (height, width) =
            (usize::from(height).saturating_sub(1), usize::from(width).max(2) - 1);
        let mut lines = vec![self.title.clone(), String::new()];
        lines.extend(table(board, current, (height / 3).max(3)));
        lines.push(String::new());
        let notices = self.notices.iter().rev().take(NOTICES_SHOWN).rev().chain(&self.obstacle);
        lines.extend(notices.flat_map(|text| text.lines()).map(str::to_owned));
        let details = details(board).into_iter().flat_map(|line| wrapped(&line, width)).collect();
        lines.extend(both_ends(details, height.saturating_sub(lines.len())));
        lines.truncate(height);
        let has_colour = self.has_colour();
        let row = |line: &String| {
            let line = if has_colour { line.into() } else { console::strip_ansi_codes(line) };
            format!("{}{CLEAR_LINE}\n", truncate_str(&line, width, "…"))
        };
        let text = format!("{HOME}{}{CLEAR_BELOW}", lines.iter().map(row).collect::<String>());
        if text != self.drawn {
            let _ = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
            self.drawn = text;
        }
    }
}

fn cell(result: &StageResult) -> String {
    match result {
        StageResult::Passed(words) => terminal::good(words),
        StageResult::Unchecked(words) => words.clone(),
        StageResult::Failed(words) => terminal::bad(words),
    }
}

/// The problems that were saved last, in the order of their IDs so that a row keeps its place.
fn table(board: &Board, current: Option<&PendingRound>, most: usize) -> Vec<String> {
    let mut shown: Vec<_> = board.0.iter().take(most).collect();
    shown.sort_by_key(|standing| &standing.id);
    let row = |standing: &Standing| {
        let job = current.filter(|job| job.package == standing.package);
        let cells = Stage::ALL.map(|stage| match standing.result(stage) {
            _ if job.is_some_and(|job| job.stages[0] == stage) => "…".into(),
            result => result.map(cell).unwrap_or_default(),
        });
        [standing.id.clone()].into_iter().chain(cells).collect()
    };
    let header = ["problem"].into_iter().chain(Stage::ALL.map(Stage::name)).map(String::from);
    let rows: Vec<Vec<String>> =
        [header.collect()].into_iter().chain(shown.into_iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate();
        cells
            .map(|(at, it)| pad_str(it, width(at).unwrap_or(0) + 2, Alignment::Left, None))
            .collect()
    };
    let rest = board.0.len().checked_sub(most).filter(|&count| count > 0);
    rows.iter().map(line).chain(rest.map(|count| format!("and {count} more"))).collect()
}

/// What the last save led to, and then the latest failure if that is another problem's.
fn details(board: &Board) -> Vec<String> {
    let latest = board.0.first().filter(|it| it.has_had_a_round());
    let failed = board.0.iter().find(|it| it.failed_stage().is_some());
    let mut shown: Vec<_> = latest.into_iter().chain(failed).collect();
    shown.dedup_by_key(|standing| &standing.package);
    let part = |standing: &&Standing| {
        let heading = match standing.failed_stage() {
            Some(stage) => terminal::bad(format_args!("── {}: {} ──", standing.id, stage.name())),
            None => format!("── {} ──", standing.id),
        };
        [&[heading], standing.said()].concat()
    };
    shown.iter().filter(|it| !it.said().is_empty()).flat_map(part).collect()
}

/// A compiler's first error is at the start, and the cause of a crash at the end.
fn both_ends(mut lines: Vec<String>, room: usize) -> Vec<String> {
    if lines.len() > room {
        let cut = room / 2..lines.len() - room.saturating_sub(1) / 2;
        let note = format!("… {} lines, which `test` or `stress` shows", cut.len());
        lines.splice(cut, [note]);
    }
    lines
}

/// A line that is too long loses its colours, but none of its words.
fn wrapped(line: &str, width: usize) -> Vec<String> {
    if measure_text_width(line) <= width {
        return vec![line.into()];
    }
    let characters: Vec<char> = console::strip_ansi_codes(line).chars().collect();
    characters.chunks(width).map(String::from_iter).collect()
}
