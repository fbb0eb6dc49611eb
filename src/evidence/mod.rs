//! What rungs find and the gate reads. Nothing that the gate makes converts into these types.

use jiff::civil::Date;

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub source: Source,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The archive's title, the site's host, or who said it.
    pub name: String,
    pub title: String,
    /// The entry's path without a namespace, the page's URL, or the memory's id.
    pub path: String,
    pub date: Option<Date>,
    pub standing: Standing,
}

/// How a document came to be here, which decides what it can prove.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A person stored or confirmed it. `asked` is the wording that they replied to, if it was a ticket's reply.
    Fact {
        asked: Option<String>,
        private: bool,
    },
    /// A statement that came through a person's door in conversation.
    Said,
    /// The assistant's report of its own action.
    Journal,
    /// `id` finds the archive again; `publisher` is its name in speech, such as "Wikipedia".
    Archive {
        id: String,
        publisher: String,
        leads_only: bool,
        sample: bool,
    },
    Web {
        saved: bool,
    },
    /// Given by the caller of `verify`.
    Supplied,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Article(Vec<Passage>),
    Guide(Guide),
    /// The replies to a forum's question, best first. The question's own text is not evidence, so it is not here.
    Thread(Vec<Post>),
}

/// A paragraph, list item or table row, in the source's own words with white space folded.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The nearest heading or caption above it; none in the lead.
    pub heading: Option<String>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Prose(String),
    /// A list item.
    Item(String),
    /// An infobox's row, which says something of the page's subject.
    Field(Cell),
    /// A table's row, each cell with its column's label.
    Row(Vec<Cell>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// Empty where the table has no header.
    pub label: String,
    /// A line break separates the values of a cell that holds several.
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guide {
    pub introduction: Vec<String>,
    pub tools: Vec<String>,
    pub parts: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub lines: Vec<StepLine>,
    /// Paths of its pictures in the same archive.
    pub pictures: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepLine {
    pub text: String,
    pub warning: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    pub paragraphs: Vec<String>,
    pub score: i64,
    pub accepted: bool,
}

impl Passage {
    pub fn prose(text: impl Into<String>) -> Self {
        Self { heading: None, content: Content::Prose(text.into()) }
    }
}

impl Post {
    /// Whether anybody but its writer thought it right.
    pub fn is_endorsed(&self) -> bool {
        self.score > 0 || self.accepted && self.score == 0
    }
}
