//! Finds compilers and interpreters.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;

use anyhow::{Context, Result};

use crate::os::shell;

/// For each variable, the programs to look for while it is not set.
pub type Tools = BTreeMap<String, Vec<String>>;

/// The program that `variable` names, with its options, or else the first of `names` that exists.
pub fn find(variable: &str, names: &[String]) -> Result<Vec<OsString>> {
    let Some(chosen) = env::var(variable).ok().filter(|it| !it.trim().is_empty()) else {
        let found = names.iter().find_map(|name| which::which(name).ok());
        let missing =
            || format!("cannot find {}: install it, or set {variable}", names.join(" or "));
        return Ok(vec![found.with_context(missing)?.into()]);
    };
    // A path may have spaces or backslashes.
    let mut words =
        if which::which(&chosen).is_ok() { vec![chosen.into()] } else { split(&chosen) };
    let name = words.first().with_context(|| format!("cannot read {variable}"))?;
    let missing = || format!("cannot find {}, which {variable} names", name.display());
    words[0] = which::which(name).ok().with_context(missing)?.into();
    Ok(words)
}

pub fn split(text: &str) -> Vec<OsString> {
    shell::split(text).into_iter().map(Into::into).collect()
}
