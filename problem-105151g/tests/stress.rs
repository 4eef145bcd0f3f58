use std::collections::{BTreeMap, HashSet};
use std::process::ExitCode;

use tiltyard_harness::{Draw, Problem, Tokens};

const TOP: u64 = 1_000_000_000_000_000_000;
const MAX_PIECES: usize = 100_000;

/// Its column and its row.
type Piece = (usize, u64);

fn main() -> ExitCode {
    Problem::new(tiltyard_core::on_text(problem_105151g::answer))
        .validator(parse)
        .brute(walk_every_row)
        .reference(|input| sweep(parse(input), step))
        .small("crowded", |draw| text(&draw.list(0..=8, |draw| piece(draw, 1, 6))))
        .small("near-the-top", |draw| text(&draw.list(0..=8, |draw| piece(draw, TOP - 4, TOP))))
        .small("far-apart", far_apart)
        .small("mostly-full-rows", mostly_full_rows)
        .large("random-rows", MAX_PIECES, |draw, n| text(&draw.list(n..=n, |it| piece(it, 1, TOP))))
        .large("shuffled-full-rows", MAX_PIECES, |draw, n| {
            full_rows(draw, n, |it, _| it.int(2..=TOP - 1))
        })
        .large("shuffled-adjacent-rows", MAX_PIECES, |draw, n| {
            full_rows(draw, n, |_, at| TOP - 1 - at)
        })
        .must_catch("a full row is a wall", |input| {
            sweep(
                parse(input),
                |pawn, row| if row == [true; 2] { [false; 2] } else { step(pawn, row) },
            )
        })
        .shrinks_to("2\n1 2\n2 2\n")
        .must_catch("a piece on row 1 can be captured", |input| {
            sweep(parse(input).into_iter().map(|(column, row)| (column, row + 1)), step)
        })
        .shrinks_to("1\n1 1\n")
        .must_catch("rows pass through f64", |input| {
            sweep(parse(input).into_iter().map(|(column, row)| (column, row as f64 as u64)), step)
        })
        .shrinks_to("2\n1 9007199254740992\n2 9007199254740993\n")
        .must_catch("rows pass through 32 bits", |input| {
            sweep(parse(input).into_iter().map(|(column, row)| (column, row % (1 << 32))), step)
        })
        .shrinks_to("1\n1 4294967296\n")
        .must_catch("a full row keeps the column", |input| {
            sweep(parse(input), |pawn, row| if row == [true; 2] { pawn } else { step(pawn, row) })
        })
        .shrinks_to("3\n1 2\n2 2\n1 3\n")
        .run()
}

fn parse(input: &str) -> Vec<Piece> {
    let mut input = Tokens::new(input);
    let count = input.within(0..=MAX_PIECES);
    let pieces = (0..count).map(|_| (input.within(1..=2), input.within(1..=TOP))).collect();
    input.end();
    pieces
}

fn verdict(arrives: bool) -> &'static str {
    if arrives {
        "YES"
    } else {
        "NO"
    }
}

/// Above the highest piece the way is clear.
fn walk_every_row(input: &str) -> Option<&'static str> {
    let pieces: HashSet<Piece> = parse(input).into_iter().collect();
    let highest = pieces.iter().map(|&(_, row)| row).max().unwrap_or(1);
    let (mut waiting, mut tried) = (vec![(1, 1)], HashSet::new());
    while let Some((column, row)) = waiting.pop().filter(|_| highest <= 1000) {
        if row == highest {
            return Some("YES");
        }
        if tried.insert((column, row)) {
            let (ahead, diagonal) = ((column, row + 1), (3 - column, row + 1));
            waiting.extend((!pieces.contains(&ahead)).then_some(ahead));
            waiting.extend(pieces.contains(&diagonal).then_some(diagonal));
        }
    }
    (highest <= 1000).then_some("NO")
}

/// The columns where the pawn can be after a row, from those before it and the row's pieces.
fn step(pawn: [bool; 2], row: [bool; 2]) -> [bool; 2] {
    [0, 1].map(|column| if row[column] { pawn[1 - column] } else { pawn[column] })
}

fn sweep(
    pieces: impl IntoIterator<Item = Piece>,
    step: fn([bool; 2], [bool; 2]) -> [bool; 2],
) -> &'static str {
    let mut rows: BTreeMap<u64, [bool; 2]> = BTreeMap::new();
    for (column, row) in pieces.into_iter().filter(|&(_, row)| row > 1) {
        rows.entry(row).or_default()[column - 1] = true;
    }
    verdict(rows.into_values().fold([true, false], step).contains(&true))
}

fn text(pieces: &[Piece]) -> String {
    let lines = pieces.iter().map(|(column, row)| format!("{column} {row}\n"));
    lines.fold(format!("{}\n", pieces.len()), |text, line| text + &line)
}

fn piece(draw: &mut Draw, lowest: u64, highest: u64) -> Piece {
    (draw.int(1..=2), draw.int(lowest..=highest))
}

/// Where rows that lose their high or their low bits collide or change places.
fn far_apart(draw: &mut Draw) -> String {
    let base = draw.pick(&[1 << 31, 1 << 32, 1 << 53, 1 << 59]);
    let mut pieces = draw.list(0..=4, |draw| piece(draw, base, base + 2));
    pieces.extend(draw.list(0..=2, |draw| piece(draw, 1, 5)));
    text(&pieces)
}

/// Enough full rows, at times, to outlast the solution's first look.
fn mostly_full_rows(draw: &mut Draw) -> String {
    let rows = draw.list(0..=24, |draw| draw.int(1..=40));
    let mut pieces: Vec<_> = rows.into_iter().flat_map(|row| [(1, row), (2, row)]).collect();
    pieces.extend(draw.list(0..=2, |draw| piece(draw, 1, 45)));
    draw.shuffle(&mut pieces);
    text(&pieces)
}

/// Only the top row has a single piece, so every row counts.
fn full_rows(draw: &mut Draw, size: usize, row: fn(&mut Draw, u64) -> u64) -> String {
    let mut pieces = vec![(draw.int(1..=2), TOP)];
    for at in 0..size.saturating_sub(1) as u64 / 2 {
        let row = row(draw, at);
        pieces.extend([(1, row), (2, row)]);
    }
    draw.shuffle(&mut pieces);
    text(&pieces)
}
