//! The shape that samples alone suggest. It has no bounds, so it is only a start for a person.

/// Of the first sample. A longer one is no statement's.
const MAX_LINES: usize = 300;
const MAX_PARTS: usize = 8;
const MAX_STEPS: usize = 20_000;
const SIZES: [&str; 8] = ["n", "m", "k", "q", "x", "y", "z", "w"];
const COLUMNS: [&str; 6] = ["u", "v", "c", "d", "e", "f"];

type Line<'a> = Vec<&'a str>;

/// A count: the number of an earlier value, and how much is taken from it.
type Count = (usize, usize);

#[derive(Clone, Copy)]
enum Part {
    Values(usize),
    List(Count),
    Rows(Count, Width),
}

#[derive(Clone, Copy)]
enum Width {
    Fixed(usize),
    Counted(Count),
}

/// The lines of a format with `?` for each bound, if one shape fits all the samples.
pub fn skeleton(samples: &[&str]) -> Option<Vec<String>> {
    let samples: Vec<Vec<Line>> = samples
        .iter()
        .map(|it| {
            it.lines()
                .map(|line| line.split_whitespace().collect())
                .filter(|it: &Line| !it.is_empty())
                .collect()
        })
        .collect();
    let first = samples.first().filter(|it| !it.is_empty() && it.len() <= MAX_LINES)?;
    let mut search = Search { samples: &samples, steps: 0 };
    let (parts, has_tests) = (1..=MAX_PARTS).find_map(|most| {
        let tests = || (first[0].len() == 1 && first.len() > 2).then_some(true);
        [Some(false), tests()]
            .into_iter()
            .flatten()
            .find_map(|has_tests| Some((search.extend(Vec::new(), most, has_tests)?, has_tests)))
    })?;
    let lines = written(&parts, &first[usize::from(has_tests)..]);
    Some(match has_tests {
        true => [
            vec!["t: ?..=?".into(), "tests t {".into()],
            lines.iter().map(|it| format!("    {it}")).collect(),
            vec!["}".into()],
        ]
        .concat(),
        false => lines,
    })
}

struct Search<'a> {
    samples: &'a [Vec<Line<'a>>],
    steps: usize,
}

impl Search<'_> {
    /// Tries each next part that fits the first sample, those with counts first.
    fn extend(&mut self, parts: Vec<Part>, most: usize, has_tests: bool) -> Option<Vec<Part>> {
        self.steps += 1;
        let lines = &self.samples[0][usize::from(has_tests)..];
        let (used, values) = follow(&parts, lines).filter(|_| self.steps < MAX_STEPS)?;
        if !parts.is_empty() && self.samples.iter().all(|sample| fits(&parts, sample, has_tests)) {
            return Some(parts);
        }
        let width = lines.get(used).filter(|_| parts.len() < most)?.len();
        let counts: Vec<Count> = [0, 1]
            .into_iter()
            .flat_map(|less| (0..values.len()).map(move |at| (at, less)))
            .collect();
        let mut options: Vec<_> = counts.iter().map(|&count| Part::List(count)).collect();
        for &rows in &counts {
            options.extend((width <= 3).then_some(Part::Rows(rows, Width::Fixed(width))));
            options.extend(counts.iter().map(|&count| Part::Rows(rows, Width::Counted(count))));
            options.extend(
                (4..=COLUMNS.len())
                    .contains(&width)
                    .then_some(Part::Rows(rows, Width::Fixed(width))),
            );
        }
        options.extend((values.len() + width <= SIZES.len()).then_some(Part::Values(width)));
        options
            .into_iter()
            .find_map(|part| self.extend([&parts[..], &[part]].concat(), most, has_tests))
    }
}

/// How many lines the parts take, and the single values in them.
fn follow<'a>(parts: &[Part], lines: &[Line<'a>]) -> Option<(usize, Vec<&'a str>)> {
    let (mut used, mut values) = (0, Vec::<&str>::new());
    for part in parts {
        let count = |(at, less): Count| values[at].parse::<usize>().ok()?.checked_sub(less);
        let (rows, width) = match *part {
            Part::Values(width) => (1, width),
            Part::List(length) => (count(length)?.min(1), count(length)?),
            Part::Rows(rows, Width::Fixed(width)) => (count(rows)?, width),
            Part::Rows(rows, Width::Counted(width)) => (count(rows)?, count(width)?),
        };
        let taken =
            lines[used..].get(..rows).filter(|it| it.iter().all(|line| line.len() == width))?;
        values.extend(taken.iter().flatten().filter(|_| matches!(part, Part::Values(_))));
        used += rows;
    }
    Some((used, values))
}

fn fits(parts: &[Part], sample: &[Line], has_tests: bool) -> bool {
    let tests =
        if has_tests { sample.first().and_then(|line| line[0].parse().ok()) } else { Some(1) };
    let after = |used: usize, _| Some(used + follow(parts, sample.get(used..)?)?.0);
    tests
        .filter(|&it: &usize| it <= sample.len())
        .and_then(|tests| (0..tests).try_fold(usize::from(has_tests), after))
        == Some(sample.len())
}

fn written(parts: &[Part], lines: &[Line]) -> Vec<String> {
    let count = |(at, less): Count| format!("{}{}", SIZES[at], if less > 0 { "-1" } else { "" });
    let kind = |word: &str| {
        if word.parse::<i64>().is_ok() && !(word.len() > 1 && word.starts_with('0')) {
            "?..=?"
        } else {
            "string(\"?\", ?)"
        }
    };
    let (mut lists, mut all) = (["a", "b", "g", "h", "p", "r", "s", "o"].into_iter(), Vec::new());
    for (at, part) in parts.iter().enumerate() {
        let (used, values) = follow(&parts[..at], lines).unwrap_or_default();
        let line = lines.get(used).cloned().unwrap_or_default();
        let fields = |names: &[&str]| {
            names
                .iter()
                .zip(&line)
                .map(|(name, word)| format!("{name}: {}", kind(word)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut list = || (lists.next().unwrap_or_default(), kind(line.first().unwrap_or(&"0")));
        all.push(match *part {
            Part::Values(_) => fields(&SIZES[values.len()..]),
            Part::List(length) => {
                let (name, kind) = list();
                format!("{name}[{}]: {kind}", count(length))
            }
            Part::Rows(rows, Width::Counted(width)) => {
                let (name, kind) = list();
                format!("{name}[{}][{}]: {kind}", count(rows), count(width))
            }
            Part::Rows(rows, Width::Fixed(_)) => {
                format!("repeat {} {{ {} }}", count(rows), fields(&COLUMNS))
            }
        });
    }
    all
}
