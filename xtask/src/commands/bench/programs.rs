//! Whole programs to time, all started in the same way.

use anyhow::{Context, Result};
use tiltyard_judge::programs::{CommandLine, Conventions, Purpose, RustCrates, UserProgram};
use tiltyard_judge::{Deferred, Fault, show};

use super::revision::Revision;
use crate::cargo::OWN_FOLDER;
use crate::setup::Setup;
use crate::status::Status;
use crate::{files, terminal};

const FLOOR: &str = r#"fn main() {
    let mut input = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut input).unwrap();
    println!("{}", input.len());
}
"#;

pub struct Programs {
    pub ours: CommandLine,
    pub other: Option<CommandLine>,
    /// It only reads its input, and so shows what any program must pay.
    pub floor: CommandLine,
}

impl Programs {
    /// The other program is the `revision`'s, or else the one that `--against` names.
    pub fn build(setup: &Setup, revision: Option<&Revision>) -> Result<Self> {
        let problem = setup.problem.context("there is no problem here")?;
        let other = match (revision, &setup.flags.against) {
            (Some(revision), _) => Some(revision.build(problem, setup)?),
            (None, Some(_)) => Some(setup.program()?.optimised),
            (None, None) => None,
        };
        let floor = problem.output_folder()?.join(OWN_FOLDER).join("floor.rs");
        if !std::fs::read(&floor).is_ok_and(|text| text == FLOOR.as_bytes()) {
            files::write(&floor, FLOOR)?;
        }
        let floor = UserProgram::of_file(&floor).context("the floor is no source file")?;
        let floor = floor.build(
            Purpose::Solution,
            Conventions::USUAL,
            &Deferred::ready(RustCrates::default()),
        )?;

        let needs_shell = other.as_ref().is_some_and(CommandLine::uses_shell);
        let alike = |it: CommandLine| {
            if needs_shell { it.started_cold().through_shell() } else { it.started_cold() }
        };
        let ours = setup.own_program()?;
        Ok(Self { ours: alike(ours), other: other.map(alike), floor: alike(floor) })
    }
}

/// Says why `who` is not timed.
pub fn refuse_to_time(id: &str, who: &str, family: &str, fault: &Fault) -> Status {
    let (verdict, why) = (terminal::bad(fault.verdict), show::field("why", &fault.detail));
    terminal::progress(format_args!(
        "{id}  {verdict}  {who} on {family}, so it gets no time\n{why}"
    ));
    Status::Failed
}
