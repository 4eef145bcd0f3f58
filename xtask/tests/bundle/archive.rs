//! A workspace in one text file, so that cargo never mistakes it for a part of this one.
//!
//! A line `-- path --` begins a file. After `-- path (escaped) --`, `%0a` stands for that byte
//! and line breaks stand for nothing. Lines before the first file are `key: value` or prose.
//!
//! Manifests may be left out or left without their `[package]` table. By default every top
//! folder with a `src` is a member of edition 2021, and `app` depends on `kit`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub struct Archive {
    header: Vec<String>,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Archive {
    pub fn parse(text: &str) -> Self {
        let mut archive = Self { header: Vec::new(), files: BTreeMap::new() };
        let mut current = None;
        for line in text.lines() {
            match (line.strip_prefix("-- ").and_then(|it| it.strip_suffix(" --")), current) {
                (Some(title), _) => {
                    let path = title.trim_end_matches(" (escaped)");
                    archive.files.insert(path.to_owned(), Vec::new());
                    current = Some((path, path != title));
                }
                (None, Some((path, is_escaped))) => {
                    let bytes =
                        if is_escaped { unescaped(line) } else { format!("{line}\n").into() };
                    archive.files.get_mut(path).unwrap().extend(bytes);
                }
                (None, None) => archive.header.push(line.to_owned()),
            }
        }
        archive.complete_manifests();
        archive
    }

    /// The values of the header lines that begin with `key: `.
    pub fn values(&self, key: &str) -> Vec<&str> {
        self.header.iter().filter_map(|line| line.strip_prefix(key)?.strip_prefix(": ")).collect()
    }

    pub fn unpack(&self, folder: &Path) {
        for (path, bytes) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }

    fn complete_manifests(&mut self) {
        let folders = self.files.keys().filter_map(|path| Some(path.split_once("/src/")?.0));
        let mut members: Vec<String> = folders.map(str::to_owned).collect();
        members.dedup();
        for name in &members {
            let manifest = self.files.entry(format!("{name}/Cargo.toml")).or_insert_with(|| {
                let has_kit = name == "app" && members.iter().any(|it| it == "kit");
                if has_kit { "[dependencies]\nkit = { path = \"../kit\" }\n" } else { "" }.into()
            });
            let written = String::from_utf8(manifest.clone()).unwrap();
            if !written.contains("[package]") {
                let edition =
                    if written.starts_with("edition") { "" } else { "edition = \"2021\"\n" };
                let package = format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\n");
                *manifest = format!("{package}{edition}{written}").into();
            }
        }
        let workspace = format!("[workspace]\nmembers = {members:?}\nresolver = \"2\"\n");
        self.files.entry("Cargo.toml".to_owned()).or_insert(workspace.into());
    }
}

fn unescaped(line: &str) -> Vec<u8> {
    let mut parts = line.split('%');
    let mut bytes = Vec::from(parts.next().unwrap());
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    bytes
}
