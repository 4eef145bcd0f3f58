//! The templates of `xtask/templates`, which are compiled in.

pub struct BuiltIn {
    pub name: &'static str,
    /// Not stored as `Cargo.toml`, since `cargo package` leaves out a folder that holds one.
    pub manifest: &'static str,
    /// Each file's path and text.
    pub files: &'static [(&'static str, &'static str)],
}

macro_rules! built_in {
    ($name:literal: $($path:literal),*) => {
        BuiltIn {
            name: $name,
            manifest: include_str!(concat!("../../templates/", $name, "/manifest.toml")),
            files: &[$(($path, include_str!(concat!("../../templates/", $name, "/", $path)))),*],
        }
    };
}

static LIBRARY: BuiltIn = built_in!("library": "src/lib.rs", "src/main.rs", "tests/stress.rs");
pub static CONTEST: BuiltIn = built_in!("contest": "src/main.rs", "input.format");
pub static ATCODER: BuiltIn = built_in!("atcoder": "src/main.rs", "input.format");
pub static INTERACTIVE: BuiltIn = built_in!("interactive": "src/main.rs", "input.format");

pub static ALL: [&BuiltIn; 4] = [&CONTEST, &ATCODER, &INTERACTIVE, &LIBRARY];

/// The `tests/stress.rs` that `new` gives a crate, by which to tell one that nobody has touched.
pub fn untouched_stress_file(crate_name: &str) -> String {
    with_crate_name(include_str!("../../templates/library/tests/stress.rs"), crate_name)
}

/// `source` with `crate_name` at the start of each path that starts with `CRATE`.
pub fn with_crate_name(source: &str, crate_name: &str) -> String {
    let mut pieces = source.split("CRATE::");
    let mut text = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let is_in_a_word = text.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        text.extend([if is_in_a_word { "CRATE" } else { crate_name }, "::", piece]);
    }
    text
}
