//! What the extension cph-submit has to be told of a problem and a language.

use serde_json::json;

use crate::scaffold::Origin;
use crate::setup::Setup;
use crate::site::{Page, Site};
use crate::submission::Handed;

const GYM: &str = "some releases of cph-submit cannot find the page of a gym or a group; if so, use `bundle --copy` or paste the file";

pub struct Recipient {
    /// As in `57E`.
    pub name: String,
    url: String,
    language_id: u32,
    pub caution: Option<&'static str>,
}

impl Recipient {
    /// An error says why the extension is no way to this judge.
    pub fn of(setup: &Setup, url: Option<&str>, handed: &Handed) -> Result<Self, String> {
        let url = url.ok_or("it has no `url`, so its judge is not known")?;
        let page = Page::of(url);
        let language = handed.file.as_deref().and_then(|file| setup.language_of(file));
        let language = language.ok_or("its language is not known")?;
        let (host, ids) = match page.site() {
            Some(Site::Codeforces) => ("codeforces.com", &language.codeforces),
            Some(Site::Cses) => ("cses.fi", &language.cses),
            _ => return Err("cph-submit serves only Codeforces and CSES".into()),
        };
        let origin = Origin::of(url, "").ok_or("its `url` is not the page of one problem")?;
        // The extension would send a language that it does not know to CSES as C++.
        let dialect = handed.dialect.as_deref();
        let language_id = ids.as_ref().and_then(|ids| ids.of(dialect)).ok_or_else(|| {
            let name = [Some(&*language.name), dialect]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ");
            format!("cph-submit cannot send {name} to {host}")
        })?;
        // It takes all that follows the last slash for the problem's index.
        let (start, index) = page.path.rsplit_once('/').unwrap_or_default();
        let url = format!("https://{host}/{start}/{}", index.to_ascii_uppercase());
        let caution = ["gym", "group"].iter().any(|it| start.contains(it)).then_some(GYM);
        Ok(Self { name: origin.judges_name(), url, language_id, caution })
    }

    pub fn json(&self, source: &str) -> String {
        let Self { name, url, language_id, .. } = self;
        json!({ "empty": false, "url": url, "problemName": name, "sourceCode": source, "languageId": language_id }).to_string()
    }
}
