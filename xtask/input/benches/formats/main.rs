//! How well formats find bugs, how small the counterexamples come out, and how fast inputs are made.
//!
//! `cargo bench -p tiltyard-input --bench formats [-- PART]`, where a part is `small`, `lazy`,
//! `large` or `speed`. An illegal input ends the run with a panic.

mod limits;
mod statement;
mod tasks;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use statement::Statement;
use tasks::Task;
use tiltyard_input::format::Format;
use tiltyard_input::shrink::{Failure, size};

const SEEDS: u64 = 20;
const MAX_CASES: usize = 10_000;

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 4] =
        [("small", small), ("lazy", lazy), ("large", large), ("speed", speed)];
    for (name, run) in parts {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            run();
            println!();
        }
    }
}

fn parse(text: &str) -> Arc<Format> {
    Arc::new(Format::parse("format", text).unwrap())
}

fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

struct Shrinking {
    task: Task,
    runs: usize,
}

impl Failure for Shrinking {
    fn recurs_on(&mut self, input: &str) -> bool {
        self.runs += 1;
        self.task.fails_on(input)
    }

    fn is_over(&self) -> bool {
        false
    }
}

/// What came of one failing input.
struct Shrunk {
    input: String,
    runs: usize,
}

impl Shrunk {
    fn new(task: Task, format: &Format, input: &str) -> Self {
        let mut shrinking = Shrinking { task, runs: 0 };
        let input = format.shrink(input, &mut shrinking).unwrap();
        assert!(task.fails_on(&input), "{}: the shrunk input passes", task.name);
        Self { input, runs: shrinking.runs }
    }
}

fn small() {
    println!("Of {SEEDS} seeds: found within 100, 1 000 and 10 000 cases; as few tokens as the");
    println!(
        "smallest known, and as few bytes too; the median of runs to shrink; the worst result"
    );
    let (tasks, mut totals) = (tasks::all(), [0; 5]);
    for task in &tasks {
        let (format, smallest) = (parse(task.format), format!("{}\n", task.smallest));
        format.validate(&smallest).unwrap();
        assert!(task.fails_on(&smallest), "{}: its smallest counterexample passes", task.name);
        let first_failure = |seed| {
            format.small_inputs(seed).take(MAX_CASES).enumerate().find(|it| task.fails_on(&it.1))
        };
        let found: Vec<_> = (0..SEEDS).filter_map(first_failure).collect();
        let shrunk: Vec<_> = found.iter().map(|it| Shrunk::new(*task, &format, &it.1)).collect();
        let within = |cases| found.iter().filter(|it| it.0 < cases).count();
        let counts = [
            within(100),
            within(1000),
            within(MAX_CASES),
            shrunk.iter().filter(|it| size(&it.input).0 <= size(&smallest).0).count(),
            shrunk.iter().filter(|it| size(&it.input) <= size(&smallest)).count(),
        ];
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
        let runs = median(shrunk.iter().map(|it| it.runs).collect());
        let inputs = || shrunk.iter().map(|it| it.input.trim_end().replace('\n', " / "));
        let worst = inputs().max_by_key(|it| size(it)).unwrap_or_default();
        println!("{:44} {counts:2?} {runs:5}  {worst:.60}", task.name);
        if let Some(new) = shrunk.iter().find(|it| size(&it.input) < size(&smallest)) {
            println!("    smaller than the smallest known: {:?}", new.input);
        }
    }
    let share = |count: usize, of: usize| format!("{:.1} %", 100.0 * count as f64 / of as f64);
    let [early, soon, found, tokens, bytes] = totals;
    let [early, soon, late] =
        [early, soon, found].map(|it| share(it, tasks.len() * SEEDS as usize));
    println!("{} tasks: found {early}, {soon}, {late}", tasks.len());
    println!("smallest: {} in tokens, {} in bytes too", share(tokens, found), share(bytes, found));
}

fn lazy() {
    let task = tasks::queries::LAZY_TREE;
    let format = parse(task.format);
    let from_seed =
        |seed| Shrunk::new(task, &format, &format.large_input("random", seed, 3000).unwrap());
    let started = Instant::now();
    let shrunk: Vec<_> = (0..SEEDS).map(from_seed).collect();
    let took = started.elapsed() / SEEDS as u32;
    let five_lines = shrunk.iter().filter(|it| it.input.lines().count() == 5).count();
    let smallest = shrunk.iter().filter(|it| size(&it.input).0 <= size(task.smallest).0).count();
    let runs = median(shrunk.iter().map(|it| it.runs).collect());
    println!("{} from 3 000 queries, of {SEEDS} seeds:", task.name);
    println!(
        "{five_lines} to 5 lines, {smallest} to the fewest tokens; {runs} runs, {took:.2?} each"
    );
}

fn large() {
    for weakness in limits::WEAKNESSES {
        let format = parse(weakness.format);
        let mut families = format.large_families();
        let count = families.len();
        families.retain(|family| {
            Statement::whole(
                &format.large_input(&family.name, 1, family.size).unwrap(),
                weakness.shows,
            )
        });
        let names: Vec<_> = families.into_iter().map(|family| family.name).collect();
        println!("{}: {} of {count} families: {}", weakness.name, names.len(), names.join(" "));
    }
}

fn fastest<T>(work: impl Fn() -> T) -> Duration {
    let timed = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    (0..7).map(timed).min().unwrap()
}

fn speed() {
    println!("10^6 tokens: making, reading, and both as multiples of std's split and parse");
    for (name, text) in [
        ("a list", "n: 1..=1e6; a[n]: 1..=1e9"),
        ("a permutation", "n: 1..=1e6; a[n]: 1..=n distinct"),
        ("a tree", "n: 1..=5e5; tree(1..=n)"),
        ("a simple connected graph", "n: 1..=2e5, m: 0..=5e5; graph(1..=n, m) simple connected"),
        ("queries", &tasks::queries::LAZY_TREE.format.replace("2e5", "222222")),
    ] {
        let format = parse(text);
        let make = || format.large_input("random", 1, usize::MAX).unwrap();
        let input = make();
        let tokens = || input.split_ascii_whitespace().map(|it| it.parse::<u64>().unwrap());
        let baseline = fastest(|| tokens().collect::<Vec<_>>());
        let times = [fastest(make), fastest(|| format.validate(&input).unwrap())];
        let ratios = times.map(|time| time.div_duration_f64(baseline));
        println!("{name:26} {times:4.0?} {ratios:4.1?}");
    }
}
