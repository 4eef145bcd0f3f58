//! The arguments of `bench`.

use anyhow::{Result, ensure};
use tiltyard_judge::programs::UserProgram;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bench
  cargo xtask bench 57e --rev HEAD --max-slowdown 5
  cargo xtask bench 105151g --against ./theirs
  cargo xtask bench 105151g --scaling")]
#[command(group = clap::ArgGroup::new("other").args(["rev", "against"]))]
#[command(group = clap::ArgGroup::new("criterion").conflicts_with_all(["other", "scaling"]))]
pub struct Args {
    /// IDs, package names, folders or source files [default: the problem whose folder you are in, else all]
    #[arg(value_name = "P")]
    pub problems: Vec<String>,
    /// Keep criterion's results under this name
    #[arg(long, value_name = "NAME", group = "criterion", value_parser = new_baseline_name)]
    pub save_baseline: Option<String>,
    /// Show criterion's results beside those kept under this name
    #[arg(long, value_name = "NAME", group = "criterion", value_parser = baseline_name)]
    pub baseline: Option<String>,
    /// Run each criterion benchmark once and time nothing, for CI
    #[arg(long, group = "criterion")]
    pub once: bool,
    /// Compare the working tree's program with that of a git revision
    #[arg(long)]
    pub rev: Option<String>,
    /// Compare the program with this command
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub against: Option<UserProgram>,
    /// Time each family at doubling sizes, name its growth and draw it
    #[arg(long)]
    pub scaling: bool,
    /// Exit with 1 if the working tree takes this much longer than the other program
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    #[arg(requires = "other", conflicts_with = "scaling")]
    pub max_slowdown: Option<f64>,
    /// Print one JSON object for each result, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

fn percent(text: &str) -> Result<f64> {
    let percent: f64 = text.trim_end_matches('%').parse()?;
    ensure!(percent.is_finite() && percent >= 0.0, "it must be zero or more");
    Ok(percent)
}

fn baseline_name(name: &str) -> Result<String> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    ensure!(
        is_plain && name.starts_with(char::is_alphanumeric),
        "use letters, digits, `-`, `_` and `.`"
    );
    ensure!(
        !["new", "change", "report"].contains(&&*name.to_lowercase()),
        "criterion uses that name itself"
    );
    Ok(name.into())
}

fn new_baseline_name(name: &str) -> Result<String> {
    ensure!(!name.eq_ignore_ascii_case("base"), "criterion overwrites that name on every run");
    baseline_name(name)
}
