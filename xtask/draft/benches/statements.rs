//! Drafts the statement in each folder given, and compares the draft with the folder's samples and truth.
//!
//! A folder has `statement.*` and `N.in`, and may have `truth.format`. A draft is exact if it and the
//! truth accept each other's small and large inputs. `SHOW=1` prints the drafts.
//!
//! Usage: cargo bench -p tiltyard-draft --bench statements -- FOLDER...

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tiltyard_input::format::Format;

const SMALL_INPUTS: usize = 300;

#[derive(Default)]
struct Score {
    all: usize,
    usable: usize,
    unchecked: usize,
    with_truth: usize,
    exact: usize,
    unchecked_with_truth: usize,
    unchecked_exact: usize,
    times: Vec<Duration>,
}

fn main() {
    let mut score = Score::default();
    for folder in std::env::args().skip(1).filter(|it| !it.starts_with("--")) {
        measure(Path::new(&folder), &mut score);
    }
    let Score {
        all,
        usable,
        unchecked,
        with_truth,
        exact,
        unchecked_with_truth,
        unchecked_exact,
        mut times,
    } = score;
    times.sort();
    println!("accept their samples: {usable} of {all}; with no check line: {unchecked}");
    println!(
        "exact: {exact} of {with_truth}; of those with no check line: {unchecked_exact} of {unchecked_with_truth}"
    );
    println!("time: median {:?}, most {:?}", times.get(all / 2), times.last());
}

fn measure(folder: &Path, score: &mut Score) {
    let files: Vec<PathBuf> =
        fs::read_dir(folder).expect("a folder").map(|it| it.expect("a file").path()).collect();
    let read = |path: &PathBuf| fs::read_to_string(path).expect("text");
    let page = files
        .iter()
        .find(|it| it.file_stem() == Some("statement".as_ref()))
        .map(read)
        .expect("a statement");
    let samples = files.iter().filter(|it| it.extension() == Some("in".as_ref()));
    let samples: Vec<_> = samples.map(|it| ("a sample".to_owned(), read(it))).collect();
    let started = Instant::now();
    let draft = tiltyard_draft::draft(&page, &samples).ok();
    score.times.push(started.elapsed());

    let usable = draft.as_ref().filter(|draft| draft.is_usable);
    let is_unchecked = usable.is_some_and(|draft| draft.checks.is_empty());
    let truth = fs::read_to_string(folder.join("truth.format")).ok();
    let is_exact = truth.map(|truth| {
        usable.is_some_and(|draft| accepts(&draft.text, &truth) && accepts(&truth, &draft.text))
    });
    score.all += 1;
    score.usable += usize::from(usable.is_some());
    score.unchecked += usize::from(is_unchecked);
    score.with_truth += usize::from(is_exact.is_some());
    score.exact += usize::from(is_exact == Some(true));
    score.unchecked_with_truth += usize::from(is_unchecked && is_exact.is_some());
    score.unchecked_exact += usize::from(is_unchecked && is_exact == Some(true));
    let outcome = if usable.is_none() {
        "unusable"
    } else if is_unchecked {
        "no checks"
    } else {
        "checks"
    };
    let exactness =
        is_exact.map_or("", |is_exact| if is_exact { ", exact" } else { ", NOT EXACT" });
    println!("# {}: {outcome}{exactness}", folder.display());
    if let (Some(draft), Ok(_)) = (draft, std::env::var("SHOW")) {
        print!("{}", draft.text);
    }
}

fn accepts(reader: &str, maker: &str) -> bool {
    let [reader, maker] = [reader, maker]
        .map(|text| Arc::new(Format::parse("format", text).unwrap_or_else(|it| panic!("{it}"))));
    let large = maker
        .large_families()
        .into_iter()
        .map(|family| maker.large_input(&family.name, 1, family.size).expect("its own family"));
    maker
        .small_inputs(1)
        .take(SMALL_INPUTS)
        .chain(large)
        .all(|input| reader.validate(&input).is_ok())
}
