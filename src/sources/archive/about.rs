//! What an archive says of itself.

use anyhow::Result;
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use super::zim::Zim;

/// Which scraper's pages an archive holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    Wiki,
    StackExchange,
    Ifixit,
    Other,
}

/// How an archive keeps its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Pages,
    /// A page for each spelling, which is looked up and never searched.
    Dictionary,
    /// LibreTexts: the indexed pages are empty, and a script fills each from an entry of its own.
    Textbooks,
    /// zimgit: one page, which a script fills with links to documents.
    Collection,
}

/// What a page is, as far as its path tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Article,
    Guide,
    Thread,
    /// A part of a PDF or the like.
    Section,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct About {
    /// The archive's UUID, which survives a move or a new file name.
    pub id: String,
    /// Its name in the Kiwix catalog, such as `wikipedia_en_all`.
    pub name: String,
    pub title: String,
    /// Its name in speech.
    pub publisher: String,
    pub language: String,
    #[schema(value_type = Option<String>, format = Date)]
    pub date: Option<Date>,
    pub site: Site,
    #[serde(skip)]
    pub layout: Layout,
}

impl About {
    /// `file_name` stands in for a missing name or title.
    pub fn read(zim: &Zim, file_name: &str) -> Result<Self> {
        let text = |name| anyhow::Ok(zim.metadata(name)?.map(|value| printable(&value)));
        let name = text("Name")?.unwrap_or_else(|| printable(file_name));
        let title = text("Title")?.unwrap_or_else(|| name.clone());
        let creator = text("Creator")?.filter(|creator| creator.contains(char::is_alphabetic));
        let signs = [text("Tags")?, text("Scraper")?, creator.clone()].map(Option::unwrap_or_default);
        let signs = signs.join(";").to_lowercase();
        Ok(Self {
            id: hex::encode(zim.uuid()),
            publisher: creator.unwrap_or_else(|| title.clone()),
            language: text("Language")?.unwrap_or_default(),
            date: text("Date")?.and_then(|date| date.parse().ok()),
            site: Site::from_signs(&signs),
            layout: Layout::from_signs(&format!("{name};{signs}")),
            name,
            title,
        })
    }
}

/// An archive's words reach terminals, where control characters are commands.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Layout {
    fn from_signs(signs: &str) -> Self {
        let known = [
            ("wiktionary", Self::Dictionary),
            ("mindtouch", Self::Textbooks),
            ("libretexts", Self::Textbooks),
            ("nautilus", Self::Collection),
        ];
        known.into_iter().find(|(sign, _)| signs.contains(sign)).map_or(Self::Pages, |(_, layout)| layout)
    }
}

impl Site {
    fn from_signs(signs: &str) -> Self {
        let any = |words: &[&str]| words.iter().any(|word| signs.contains(word));
        if any(&["stack_exchange", "stackexchange", "stack exchange", "sotoki"]) {
            Self::StackExchange
        } else if any(&["ifixit"]) {
            Self::Ifixit
        } else if any(&["mwoffliner", "wiki"]) {
            Self::Wiki
        } else {
            Self::Other
        }
    }

    /// None for users' profiles, lists of tags and the like.
    pub fn kind_of(self, path: &str) -> Option<PageKind> {
        let (folder, rest) = path.split_once('/').unwrap_or(("", path));
        let is_thread = matches!(folder, "questions" | "question") && rest.starts_with(|c: char| c.is_ascii_digit());
        match (self, folder) {
            (Self::Wiki, _) if path.starts_with("Category:") => None,
            (Self::Wiki, _) => Some(PageKind::Article),
            _ if is_thread => Some(PageKind::Thread),
            (Self::StackExchange, _) | (Self::Ifixit, "User" | "home") => None,
            (_, "Guide" | "Teardown") => Some(PageKind::Guide),
            _ => Some(PageKind::Article),
        }
    }
}
