//! What a URL says about which problem it shows.

use super::id::Id;
use crate::site::{Page, Site};

/// A problem as its judge names it, which is the same on each page that shows it.
#[derive(PartialEq)]
pub struct Origin {
    pub site: Site,
    name: String,
}

impl Origin {
    /// The `title` tells apart the problems of a page that shows a whole contest.
    pub fn of(url: &str, title: &str) -> Option<Self> {
        let page = Page::of(url);
        let (site, path) = (page.site()?, page.path.to_ascii_lowercase());
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let is_number = |text: &str| text.bytes().all(|it| it.is_ascii_digit());
        let name = match (site, &parts[..]) {
            (
                Site::Codeforces,
                ["problemset", "problem" | "gymproblem", contest, index]
                | [.., "contest" | "gym", contest, "problem", index],
            ) => codeforces_name(contest, index)?,
            (Site::Codeforces, [.., "contest" | "gym", contest, "problems"]) => {
                codeforces_name(contest, &title.split_once('.')?.0.to_ascii_lowercase())?
            }
            (Site::Cses, [.., "task", number]) | (Site::Boj, ["problem", number] | [number])
                if is_number(number) =>
            {
                number.to_string()
            }
            // A lone letter names a problem only within its contest.
            (Site::Kattis, ["problems", name, ..] | [.., "problems", name]) if name.len() > 1 => {
                name.to_string()
            }
            (Site::AtCoder, [.., "tasks", name])
            | (Site::Dmoj | Site::Yosupo, ["problem", name]) => name.to_string(),
            _ => return None,
        };
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        is_plain.then_some(Self { site, name })
    }

    /// As in `57E`.
    pub fn judges_name(&self) -> String {
        self.name.replace('-', "").to_ascii_uppercase()
    }

    pub fn id(&self) -> Id {
        Id::parse(&self.name).unwrap_or_else(|_| Id::of_name(&self.name))
    }

    /// For when another judge's problem has the same name.
    pub fn id_with_site(&self) -> Id {
        Self { site: self.site, name: format!("{:?}-{}", self.site, self.name) }.id()
    }
}

fn codeforces_name(contest: &str, index: &str) -> Option<String> {
    let is_index =
        (1..=3).contains(&index.len()) && index.bytes().all(|it| it.is_ascii_alphanumeric());
    // Problem 1 of contest 921 is not problem 11 of contest 92.
    let dash = if index.starts_with(|c: char| c.is_ascii_digit()) { "-" } else { "" };
    is_index.then(|| format!("{contest}{dash}{index}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(url: &str, title: &str) -> Option<String> {
        Origin::of(url, title).map(|origin| origin.id().to_string())
    }

    #[test]
    fn urls_give_the_judges_own_names() {
        for (url, expected) in [
            ("https://codeforces.com/problemset/problem/57/E", Some("57e")),
            ("http://m1.codeforces.com/contest/57/problem/E/?locale=ru#top", Some("57e")),
            ("https://codeforc.es/contest/57/problem/E", Some("57e")),
            ("https://codeforces.com/contest/1846/problem/E2", Some("1846e2")),
            ("https://codeforces.com/contest/921/problem/01", Some("921-01")),
            ("https://codeforces.com/gym/102775/problem/H", Some("102775h")),
            ("https://codeforces.com/problemset/gymProblem/102775/H", Some("102775h")),
            ("https://codeforces.com/group/aBc/contest/219158/problem/A", Some("219158a")),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_f?lang=en", Some("abc300_f")),
            ("https://cses.fi/problemset/task/1068/", Some("1068")),
            ("https://open.kattis.com/problems/hello?tab=metadata", Some("hello")),
            ("https://open.kattis.com/problems/hello/sv", Some("hello")),
            ("https://itu.kattis.com/contests/x7/problems/itu.seats", Some("itu-seats")),
            ("https://dmoj.ca/problem/ccc21s1", Some("ccc21s1")),
            ("https://www.acmicpc.net/problem/1000", Some("1000")),
            ("https://boj.kr/1000", Some("1000")),
            ("https://judge.yosupo.jp/problem/point_add_range_sum", Some("point_add_range_sum")),
            (
                "https://judge.yosupo.jp/problem/point_set_tree_path_composite_sum_fixed_root",
                Some("point-set-tree-path-composite-sum-fixed"),
            ),
            ("https://cses.fi/345/task/A", None),
            ("https://open.kattis.com/contests/x7/problems/A", None),
            ("https://www.acmicpc.net/contest/problem/963/1", None),
            ("https://codeforces.com/contest/../problem/..", None),
            ("https://dmoj.ca/problem/..", None),
            ("https://judge.example/contest/57/problem/E", None),
            ("https://judge.example/codeforces.com/contest/57/problem/E", None),
            ("", None),
        ] {
            assert_eq!(id(url, "").as_deref(), expected, "{url}");
        }
    }

    #[test]
    fn a_complete_problemset_has_the_index_in_the_title() {
        for (title, expected) in [
            ("E. Chess (Round 53)", Some("57e")),
            ("B2. Шахматы. Часть 2", Some("57b2")),
            ("01. Labyrinth", Some("57-01")),
            ("Chess (Div. 2)", None),
            ("", None),
        ] {
            assert_eq!(
                id("https://codeforces.com/contest/57/problems", title).as_deref(),
                expected
            );
        }
    }
}
