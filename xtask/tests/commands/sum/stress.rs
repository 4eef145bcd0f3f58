use tiltyard_harness::{spaced, Problem, Tokens};

fn has(bug: &str) -> bool {
    std::env::var("BUG").is_ok_and(|it| it == bug)
}

fn sum(input: &str) -> u64 {
    let mut input = Tokens::new(input);
    let count = input.read();
    input.list::<u64>(count).iter().sum()
}

fn text(values: Vec<u64>) -> String {
    format!("{}\n{}\n", values.len(), spaced(values))
}

fn main() -> std::process::ExitCode {
    let top = if has("drift") { 98 } else { 99 };
    let problem = Problem::new(tiltyard_core::on_text(problem_sum::answer))
        .validator(|_| assert!(!has("invalid"), "nothing is legal"))
        .brute(|input| if has("brute-aborts") { std::process::abort() } else { sum(input) })
        .reference(sum)
        .small("lists", |draw| text(draw.list(0..=9, |draw| draw.int(0..=99))))
        .small("loops", |draw| text((0..draw.int(0..=9)).map(|_| draw.int(0..=99)).collect()))
        .small("zeros", |draw| text(draw.list(0..=9, |_| 0)))
        .large("long", 1000, move |draw, n| text(draw.list(n..=n, |draw| draw.int(0..=top))));
    match () {
        _ if has("uncaught") => problem.must_catch("only 100 is wrong", |it| sum(it) + u64::from(it == "100")),
        _ if std::env::var("LENIENT").is_ok() => problem.checker(|_, output, answer| {
            assert!(Tokens::new(output).read::<u64>().abs_diff(Tokens::new(answer).read()) <= 1);
        }),
        _ => problem,
    }
    .run()
}
