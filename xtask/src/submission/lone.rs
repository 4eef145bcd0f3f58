//! A file that is submitted as it is, once it has built and passed its cases with nothing beside it.

use std::path::Path;

use anyhow::{Context, Result};
use tiltyard_input::stable_hash;
use tiltyard_judge::programs::{Language, UserProgram, forget_older_than};
use tiltyard_judge::text;

use super::case_check::CaseCheck;
use super::{Handed, Options};
use crate::cargo::OWN_FOLDER;
use crate::problem::Problem;
use crate::setup::Setup;
use crate::{files, site, terminal};

const COPIES_KEPT_FOR: std::time::Duration = std::time::Duration::from_secs(24 * 60 * 60);

/// `None` if it falls short, which has then been said.
pub fn hand_over(
    setup: &Setup,
    problem: &Problem,
    file: &Path,
    options: &Options,
) -> Result<Option<Handed>> {
    let text = text::as_written(&text::read(file)?);
    let refuse = |cause: &str| {
        terminal::progress(format_args!("{}: not fit to submit: {cause}", problem.id()));
        Ok(None)
    };
    let judge = site::judge_of(Some(problem), &setup.kept.settings)?;
    if let Some((judge, size)) = judge.and_then(|it| Some((it, it.size_limit.exceeded_by(&text)?)))
    {
        return refuse(&format!("it has {size}, and {} allows {}", judge.name, judge.size_limit));
    }

    // Named after its text, so that the build is found again and no other run changes it.
    let copies = problem.output_folder()?.join(OWN_FOLDER).join("alone");
    forget_older_than(COPIES_KEPT_FOR, &copies);
    let hash = stable_hash([problem.id(), &text].concat().as_bytes());
    let copy = copies.join(format!("{hash:016x}")).join(problem.id());
    if !copy.exists() {
        files::write(&copy, &text)?;
    }
    let program = UserProgram::of_file(&copy).context("it is no source file")?;
    // AtCoder has ac-library and Boost, which the user's flags may lead to.
    let may_have_libraries = options.no_check || judge.is_some_and(|judge| judge.name == "atcoder");
    let built = if may_have_libraries {
        setup.built_as_the_solution(&program)
    } else {
        setup.built_alone(&program)
    };
    let program = match built {
        Ok(program) => program,
        Err(error) => {
            // A mistake in the file itself is better shown under its own name.
            setup.own_program()?;
            let errors = error.root_cause().to_string();
            return refuse(&format!(
                "the judge gets only this file, and alone it does not compile{errors}"
            ));
        }
    };
    let dialect = program.optimised.dialect.clone();
    let mut check = CaseCheck::new(setup, options)?;
    if !check.passes(setup, || Ok(program))? {
        let CaseCheck { failure, mut way_out, .. } = check;
        // Only a script's libraries are first missed when it runs.
        if setup.language_of(file).is_some_and(Language::is_script)
            && CaseCheck::new(setup, options)?.passes(setup, || setup.program())?
        {
            way_out = "It passes in its own folder, but the judge gets only this file.";
        }
        return refuse(&format!("alone, as the judge gets it, {failure}\n  {way_out}"));
    }
    terminal::result(format_args!(
        "{}  {} bytes\n  {}",
        terminal::path(file),
        text.len(),
        check.summary
    ));
    let (file, passed_a_case) = (file.to_owned(), check.passed > 0);
    Ok(Some(Handed { text, sources: vec![file.clone()], file: Some(file), dialect, passed_a_case }))
}
