//! What sources find and the gate reads. Nothing that the gate makes converts into these types.

mod body;
mod excerpt;
mod file_section;
mod source;

pub use self::body::{Body, Cell, Content, Guide, Passage, Post, Sense, Step, StepLine};
pub use self::excerpt::Excerpt;
pub use self::file_section::{FileSection, Vocabulary};
pub use self::source::{Audience, Authority, Links, Origin, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub source: Source,
    pub body: Body,
}

impl Document {
    pub fn authority(&self) -> Authority {
        match (self.source.origin.authority(), &self.body) {
            (Authority::Reference | Authority::UnknownSite, Body::Thread(_)) => Authority::Forum,
            (authority, _) => authority,
        }
    }

    /// The steps that can be walked through: its own, or those of the section that it is.
    pub fn guide(&self) -> Option<&Guide> {
        match &self.body {
            Body::Guide(guide) => Some(guide),
            _ => self.source.file_section()?.procedure.as_ref(),
        }
    }

    /// What those steps are for: its title, or its section's heading.
    pub fn task(&self) -> &str {
        let passages = if let Body::Article(passages) = &self.body { passages.as_slice() } else { &[] };
        let heading = passages.first().and_then(|first| first.heading.as_deref());
        heading.filter(|_| self.source.file_section().is_some()).unwrap_or(&self.source.title)
    }

    /// The page of its file on which the excerpt begins, if the file has pages.
    pub fn page_of(&self, excerpt: &Excerpt) -> Option<u32> {
        let pages = match &self.source.origin {
            Origin::Archive { pages, .. } => pages,
            _ => &self.source.file_section()?.pages,
        };
        let passage = if matches!(self.body, Body::Guide(_)) { 0 } else { self.passage_of(excerpt)? };
        *pages.get(passage)?
    }

    /// The place of the passage in which an excerpt from an article begins.
    pub fn passage_of(&self, excerpt: &Excerpt) -> Option<usize> {
        let Body::Article(passages) = &self.body else { return None };
        let found = self.source.file_section().map(|section| section.found.clone()).unwrap_or_default();
        let holds = |at: &usize| match (&passages[*at].content, excerpt) {
            (Content::Prose(own) | Content::Item(own), Excerpt::Text(text)) => {
                text.lines().next().is_some_and(|opening| own.contains(opening))
            }
            (Content::Row(own), Excerpt::Row { cells, .. }) => own == cells,
            _ => false,
        };
        found.chain(0..passages.len()).find(holds)
    }
}
