//! Shows the board: as one screen on a terminal, and as plain lines anywhere else.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use console::{Alignment, Term, measure_text_width, pad_str, truncate_str};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};

use super::board::{Board, Standing};
use super::keys::{Key, Keyboard, LEGEND};
use super::messages::{Stage, StageResult};
use super::schedule::PendingRound;
use crate::terminal;

const NOTICES_SHOWN: usize = 3;
/// A save that comes so soon after a key's answer may be the key's own doing.
const LEAST_TIME_SHOWN: Duration = Duration::from_secs(3);

pub struct Screen {
    /// `None` for plain lines.
    terminal: Option<Term>,
    keyboard: Option<Keyboard>,
    title: String,
    notices: Vec<String>,
    /// To the last key. It stays until the next, or until the user's own next save.
    answer: (String, Instant),
    /// Why the workspace cannot be read.
    obstacle: Option<String>,
    drawn: Vec<String>,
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
        let keyboard = terminal.as_ref().and_then(|_| Keyboard::open());
        let ((notices, obstacle, drawn), answer) =
            (Default::default(), (String::new(), Instant::now()));
        Self { terminal, keyboard, title, notices, answer, obstacle, drawn }
    }

    pub fn key(&self) -> Option<Key> {
        self.keyboard.as_ref()?.pressed()
    }

    pub fn answer(&mut self, text: String) {
        self.answer = (text, Instant::now());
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
        if self.answer.1.elapsed() > LEAST_TIME_SHOWN {
            self.answer.0.clear();
        }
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

    pub fn draw(&mut self, board: &Board, current: Option<&PendingRound>, question: Option<&str>) {
        let Some((height, width)) = self.terminal.as_ref().map(Term::size) else { return };
        // The last row is the cursor's, and a line as wide as the screen may wrap.
        let (height, width) =
            (usize::from(height).saturating_sub(1), usize::from(width).max(2) - 1);
        let wrap = |text: &str| Vec::from_iter(text.lines().flat_map(|line| wrapped(line, width)));
        let mut lines = vec![self.title.clone()];
        match question {
            Some(question) => lines.extend(wrap(&terminal::bad(question))),
            None => lines.extend(self.keyboard.as_ref().map(|_| LEGEND.into())),
        }
        lines.push(String::new());
        lines.extend(table(board, current, (height / 3).max(3)));
        lines.push(String::new());
        let notices = self.notices.iter().rev().take(NOTICES_SHOWN).rev().chain(&self.obstacle);
        lines.extend(notices.flat_map(|text| text.lines()).map(str::to_owned));
        lines.extend(both_ends(wrap(&self.answer.0), height.saturating_sub(lines.len())));
        let details = board.chosen().and_then(details).unwrap_or_default();
        lines.extend(both_ends(wrap(&details), height.saturating_sub(lines.len())));
        lines.truncate(height);
        let has_colour = self.has_colour();
        let row = |line: &String| {
            let line = if has_colour { line.into() } else { console::strip_ansi_codes(line) };
            truncate_str(&line, width, "…").into_owned()
        };
        let rows: Vec<_> = lines.iter().map(row).collect();
        if rows != self.drawn {
            // A terminal that has gone is noticed by its hang-up.
            let _ = paint(&rows);
            self.drawn = rows;
        }
    }
}

fn paint(rows: &[String]) -> io::Result<()> {
    let mut screen = io::BufWriter::with_capacity(1 << 16, io::stdout());
    queue!(screen, MoveTo(0, 0))?;
    for row in rows {
        queue!(screen, Print(row), Clear(ClearType::UntilNewLine), Print("\r\n"))?;
    }
    queue!(screen, Clear(ClearType::FromCursorDown))?;
    screen.flush()
}

fn cell(result: &StageResult) -> String {
    match result {
        StageResult::Passed(words) => terminal::good(words),
        StageResult::Unchecked(words) => words.clone(),
        StageResult::Failed(words) => terminal::bad(words),
    }
}

/// The chosen problem, and those that were saved last.
fn table(board: &Board, current: Option<&PendingRound>, most: usize) -> Vec<String> {
    let is_chosen = |standing: &Standing| board.chosen().is_some_and(|it| it.key == standing.key);
    let latest = board.standings.iter().filter(|it| !is_chosen(it)).take(most - 1);
    let mut shown = board.rows();
    shown.retain(|row| is_chosen(row) || latest.clone().any(|it| it.key == row.key));
    let row = |standing: &Standing| {
        let job = current.filter(|job| job.key == standing.key);
        let cells = Stage::ALL.map(|stage| match standing.result(stage) {
            _ if job.is_some_and(|job| job.stages[0] == stage) => "…".into(),
            result => result.map(cell).unwrap_or_default(),
        });
        let mark = if is_chosen(standing) { '>' } else { ' ' };
        [format!("{mark} {}", standing.problem.id())].into_iter().chain(cells).collect()
    };
    let header = ["  problem"].into_iter().chain(Stage::ALL.map(Stage::name)).map(String::from);
    let rows: Vec<Vec<String>> =
        [header.collect()].into_iter().chain(shown.into_iter().map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate();
        cells
            .map(|(at, it)| pad_str(it, width(at).unwrap_or(0) + 2, Alignment::Left, None))
            .collect()
    };
    let rest = board.standings.len().checked_sub(most).filter(|&count| count > 0);
    rows.iter().map(line).chain(rest.map(|count| format!("and {count} more"))).collect()
}

/// What its last round has said, or one of its failures.
fn details(standing: &Standing) -> Option<String> {
    let (id, (page, number, count)) = (standing.problem.id(), standing.page()?);
    let heading = match standing.failed_stage() {
        Some(stage) if count > 1 => {
            terminal::bad(format_args!("── {id}: {}, failure {number} of {count} ──", stage.name()))
        }
        Some(stage) => terminal::bad(format_args!("── {id}: {} ──", stage.name())),
        None => format!("── {id} ──"),
    };
    Some(format!("{heading}\n{}", page.join("\n")))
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
