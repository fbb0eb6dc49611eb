//! What a document holds: an article's passages, a guide's steps, a thread's replies or a word's senses.

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Article(Vec<Passage>),
    Guide(Guide),
    /// The replies to a forum's question, best first. The question's own text is not evidence, so it is not here.
    Thread(Vec<Post>),
    /// A dictionary's page on one spelling, which may be a word in several languages.
    Dictionary(Vec<Sense>),
}

/// A paragraph, list item or table row, in the source's own words with white space folded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The nearest heading or caption above it; none in the lead.
    pub heading: Option<String>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Prose(String),
    /// A list item.
    Item(String),
    /// An infobox's row, which says something of the page's subject.
    Field(Cell),
    /// A table's row, each cell with its column's label.
    Row(Vec<Cell>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Empty where the table has no header.
    pub label: String,
    /// A line break separates the values of a cell that holds several.
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guide {
    pub introduction: Vec<String>,
    pub tools: Vec<String>,
    pub parts: Vec<String>,
    pub steps: Vec<Step>,
    /// What follows the steps and is not walked through: tips, and other ways of doing the task.
    pub notes: Vec<Passage>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub lines: Vec<StepLine>,
    /// Paths of its pictures in the same archive.
    pub pictures: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq)]
pub struct Sense {
    /// As the dictionary names it, such as "French".
    pub language: String,
    pub part_of_speech: String,
    /// With the labels that it opens with, such as "(obsolete)".
    pub meaning: String,
}

impl Body {
    /// All that it says, to be indexed.
    pub fn texts(&self) -> Vec<&str> {
        let texts: Vec<&String> = match self {
            Body::Article(passages) => passages.iter().flat_map(Passage::texts).collect(),
            Body::Guide(guide) => {
                let lines = guide.steps.iter().flat_map(|step| &step.lines).map(|line| &line.text);
                guide.introduction.iter().chain(lines).chain(guide.notes.iter().flat_map(Passage::texts)).collect()
            }
            Body::Thread(posts) => posts.iter().flat_map(|post| &post.paragraphs).collect(),
            Body::Dictionary(senses) => senses.iter().map(|sense| &sense.meaning).collect(),
        };
        texts.into_iter().map(String::as_str).collect()
    }
}

impl Passage {
    fn texts(&self) -> Vec<&String> {
        match &self.content {
            Content::Prose(text) | Content::Item(text) => vec![text],
            Content::Field(cell) => vec![&cell.label, &cell.value],
            Content::Row(cells) => cells.iter().flat_map(|cell| [&cell.label, &cell.value]).collect(),
        }
    }

    pub fn prose(text: impl Into<String>) -> Self {
        Self { heading: None, content: Content::Prose(text.into()) }
    }
}

impl Cell {
    /// Its label and its value.
    pub fn parts(&self) -> (&str, &str) {
        (&self.label, &self.value)
    }
}

impl Post {
    /// Whether anybody but its writer thought it right.
    pub fn is_endorsed(&self) -> bool {
        self.score > 0 || self.accepted && self.score == 0
    }
}
