//! Where a document lies, who may hear it, and what its word is worth.
//!
//! Every match here names every origin, so a new source does not compile until it has answered all three.

use std::sync::Arc;

use jiff::civil::Date;

use super::file_section::FileSection;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The archive's title, the site's host, or who said it.
    pub name: String,
    pub title: String,
    /// The entry's path without a namespace, the page's URL, or the memory's id.
    pub path: String,
    /// When it was written, if that is known; else when it was copied.
    pub date: Option<Date>,
    pub origin: Origin,
}

/// Where a document lies, and how it came to be there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A person stored or confirmed it. `asked` is the wording that they replied to, if it was a ticket's reply.
    Fact { asked: Option<String>, private: bool, links: Links },
    /// A statement that came through a person's door in conversation.
    Said { links: Links },
    /// The assistant's report of its own action.
    Journal,
    /// A section of one of the household's own files.
    Document(Arc<FileSection>),
    /// `id` finds the archive again; `publisher` is its name in speech, such as "Wikipedia". A section of a PDF has the
    /// page of each of its passages.
    Archive { id: String, publisher: String, leads_only: bool, sample: bool, pages: Vec<Option<u32>> },
    /// `trusted` says that the household counts its site as a reference.
    Web { fetched: Date, saved: bool, trusted: bool },
    /// Given by the caller of `verify`.
    Supplied,
}

/// The paths of the statements in memory that bear on one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// Later ones that may change it. It is never spoken without them.
    pub changed_by: Vec<String>,
    /// Those that add to it, and earlier ones that it may change or adds to.
    pub related: Vec<String>,
    /// It may not answer this asker, and is offered only since it may change one that does.
    pub only_as_change: bool,
}

/// Who may hear a document's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// It is published, so its words may go into a ticket, a notification or a search.
    Anyone,
    /// Every door of the house, and nothing that leaves it.
    Household,
    /// Only a person's door, and never aloud.
    Person,
}

/// Whose word a document is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authority {
    /// A person of the household.
    Person,
    /// The assistant, which is believed on its own actions only.
    Assistant,
    /// A work that the household chose, or evidence that the caller did.
    Reference,
    Forum,
    UnknownSite,
    /// It may be pointed to, and proves nothing.
    None,
}

impl Origin {
    pub fn audience(&self) -> Audience {
        match self {
            Self::Fact { private: true, .. } => Audience::Person,
            Self::Document(section) if section.private => Audience::Person,
            Self::Fact { private: false, .. }
            | Self::Said { .. }
            | Self::Journal
            | Self::Document(_)
            | Self::Supplied => Audience::Household,
            Self::Archive { .. } | Self::Web { .. } => Audience::Anyone,
        }
    }

    pub(super) fn authority(&self) -> Authority {
        match self {
            Self::Fact { .. } | Self::Said { .. } => Authority::Person,
            Self::Journal => Authority::Assistant,
            Self::Archive { leads_only: true, .. } => Authority::None,
            Self::Archive { leads_only: false, .. }
            | Self::Web { trusted: true, .. }
            | Self::Document(_)
            | Self::Supplied => Authority::Reference,
            Self::Web { trusted: false, .. } => Authority::UnknownSite,
        }
    }

    /// Whether it is a statement in memory, which has no title and may be corrected or forgotten at any time.
    pub fn is_remembered(&self) -> bool {
        match self {
            Self::Fact { .. } | Self::Said { .. } | Self::Journal => true,
            Self::Document(_) | Self::Archive { .. } | Self::Web { .. } | Self::Supplied => false,
        }
    }

    /// Whether it is a copy made earlier, which cannot know what is happening now.
    pub fn is_snapshot(&self) -> bool {
        match self {
            Self::Document(_) | Self::Archive { .. } | Self::Web { saved: true, .. } => true,
            Self::Fact { .. } | Self::Said { .. } | Self::Journal | Self::Web { saved: false, .. } | Self::Supplied => {
                false
            }
        }
    }
}

impl Source {
    pub fn is_published(&self) -> bool {
        self.origin.audience() == Audience::Anyone
    }

    pub fn is_private(&self) -> bool {
        self.origin.audience() == Audience::Person
    }

    /// Where it stands, if it is from one of the household's own files.
    pub fn file_section(&self) -> Option<&Arc<FileSection>> {
        if let Origin::Document(section) = &self.origin { Some(section) } else { None }
    }

    /// "Mercury" for "Mercury (planet)".
    pub fn bare_title(&self) -> &str {
        self.title.split_once(" (").filter(|_| self.title.ends_with(')')).map_or(&self.title, |(bare, _)| bare)
    }
}
