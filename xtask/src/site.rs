//! Which judge's site a URL is on, and which of its pages it shows.

use anyhow::Result;
use tiltyard_bundle::OnlineJudge;

use crate::problem::Problem;
use crate::settings::{Settings, WorkspaceSettings};

/// Query parameters that only choose the statement's language.
const LANGUAGE_KEYS: [&str; 2] = ["locale", "lang"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    AtCoder,
    Boj,
    Codeforces,
    Cses,
    Dmoj,
    Kattis,
    Yosupo,
}

/// A URL without what differs between visits to one page.
pub struct Page {
    host: String,
    pub path: String,
    /// The rest of the query, and the fragment, by which some judges tell their problems apart.
    parameters: Vec<String>,
    language: Vec<String>,
}

/// The first that is given of the problem's `judge`, the site of its `url`, and the workspace's `judge`.
pub fn judge_of(
    problem: Option<&Problem>,
    settings: &Settings,
) -> Result<Option<&'static OnlineJudge>> {
    if let Some(name) = &settings.judge {
        return OnlineJudge::named(name).map(Some);
    }
    if let Some(judge) = settings.url.as_deref().and_then(|url| Page::of(url).judge()) {
        return Ok(Some(judge));
    }
    let Some(package) = problem.and_then(Problem::package) else { return Ok(None) };
    WorkspaceSettings::of(package.workspace.metadata())?
        .judge
        .as_deref()
        .map(OnlineJudge::named)
        .transpose()
}

impl Site {
    /// How it builds a file, if that is known.
    fn judge(self) -> Option<&'static OnlineJudge> {
        let name = match self {
            Self::AtCoder => "atcoder",
            Self::Codeforces => "codeforces",
            Self::Dmoj => "dmoj",
            Self::Kattis => "kattis",
            Self::Yosupo => "library-checker",
            Self::Boj | Self::Cses => return None,
        };
        OnlineJudge::named(name).ok()
    }
}

impl Page {
    pub fn of(url: &str) -> Self {
        let url = url.trim();
        let url = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (address, parameters) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
        let (host, path) = address.split_once('/').unwrap_or((address, ""));
        let parameters = parameters.split(['?', '&', '#']).filter(|it| !it.is_empty());
        let (language, parameters) = parameters.map(String::from).partition(|parameter| {
            parameter.split('=').next().is_some_and(|key| LANGUAGE_KEYS.contains(&key))
        });
        let host = host.to_ascii_lowercase().trim_start_matches("www.").into();
        Self { host, path: path.trim_end_matches('/').into(), parameters, language }
    }

    /// Mirrors differ in their top-level domain, so that does not count.
    pub fn site(&self) -> Option<Site> {
        Some(match self.host.rsplit('.').nth(1)? {
            "atcoder" => Site::AtCoder,
            "acmicpc" | "boj" => Site::Boj,
            "codeforces" | "codeforc" => Site::Codeforces,
            "cses" => Site::Cses,
            "dmoj" => Site::Dmoj,
            "kattis" => Site::Kattis,
            "yosupo" => Site::Yosupo,
            _ => return None,
        })
    }

    pub fn judge(&self) -> Option<&'static OnlineJudge> {
        self.site()?.judge()
    }

    /// In any language, and on any mirror.
    pub fn is(&self, other: &Self) -> bool {
        let is_codeforces = |page: &Self| page.site() == Some(Site::Codeforces);
        (self.host == other.host || is_codeforces(self) && is_codeforces(other))
            && (&self.path, &self.parameters) == (&other.path, &other.parameters)
    }

    pub fn has_language_of(&self, other: &Self) -> bool {
        self.language == other.language
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_names_a_judge_by_its_host_alone() {
        for (url, judge) in [
            ("https://codeforces.com/gym/102775/problem/H", Some("codeforces")),
            ("http://M1.Codeforces.com:80/contest/1", Some("codeforces")),
            ("https://codeforc.es/contest/1/problem/A", Some("codeforces")),
            ("https://codeforces.ml/contest/1/problem/A", Some("codeforces")),
            (" atcoder.jp/contests/abc001/tasks/abc001_1 ", Some("atcoder")),
            ("https://open.kattis.com/problems/hello", Some("kattis")),
            ("https://dmoj.ca?from=a.b", Some("dmoj")),
            ("https://judge.yosupo.jp/problem/lca", Some("library-checker")),
            ("https://cses.fi/problemset/task/1068", None),
            ("https://notcodeforces.com/1", None),
            ("https://example.com/atcoder.jp", None),
            ("", None),
        ] {
            assert_eq!(Page::of(url).judge().map(|it| it.name), judge, "{url}");
        }
    }
}
