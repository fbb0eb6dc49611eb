//! A source's text as plain blocks, so that a quote can be shown where it stands.

use serde::Serialize;
use utoipa::ToSchema;

use crate::evidence::{Body, Cell, Content, Document, Guide, Origin, Passage, Post, Sense};
use crate::ladder::Cited;

#[derive(Serialize, ToSchema)]
pub struct CitedText {
    /// The quote in three parts: before the answer, the answer, and after it.
    quote: [String; 3],
    /// Null for a calculation.
    source: Option<SourceText>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct SourceText {
    /// An archive's name in speech, such as "Wikipedia".
    #[serde(skip_serializing_if = "Option::is_none")]
    publisher: Option<String>,
    /// It is a statement in memory.
    remembered: bool,
    blocks: Vec<SourceBlock>,
}

#[derive(Serialize, ToSchema)]
struct SourceBlock {
    kind: BlockKind,
    /// Plain text; for a picture, its path in the archive.
    text: String,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum BlockKind {
    Heading,
    Paragraph,
    Item,
    Row,
    Warning,
    Picture,
    /// Its text is the number of the page that begins there.
    Page,
}

impl From<&Cited> for CitedText {
    fn from(cited: &Cited) -> Self {
        let (quote, mark) = (&cited.quote, cited.mark.clone().unwrap_or_default());
        Self {
            quote: [&quote[..mark.start], &quote[mark.clone()], &quote[mark.end..]].map(String::from),
            source: cited.document.as_deref().map(SourceText::from),
        }
    }
}

impl From<&Document> for SourceText {
    fn from(document: &Document) -> Self {
        let origin = &document.source.origin;
        let publisher = if let Origin::Archive { publisher, .. } = origin { Some(publisher.clone()) } else { None };
        let mut text = Self { publisher, remembered: origin.is_remembered(), blocks: Vec::new() };
        match &document.body {
            Body::Article(passages) => text.add_article(passages),
            Body::Guide(guide) => text.add_guide(guide),
            Body::Thread(posts) => posts.iter().for_each(|post| text.add_post(post)),
            Body::Dictionary(senses) => text.add_senses(senses),
        }
        text
    }
}

impl SourceText {
    /// An article whose passages stand on these pages.
    pub fn paged(document: &Document, pages: &[Option<u32>]) -> Self {
        let Body::Article(passages) = &document.body else { return Self::from(document) };
        let (mut text, mut rest) = (Self::default(), passages.as_slice());
        for run in pages.chunk_by(PartialEq::eq) {
            let Some((on_the_page, later)) = rest.split_at_checked(run.len()) else { break };
            if let Some(page) = run[0] {
                text.add(BlockKind::Page, page.to_string());
            }
            text.add_article(on_the_page);
            rest = later;
        }
        text.add_article(rest);
        text
    }

    fn add(&mut self, kind: BlockKind, text: impl Into<String>) {
        self.blocks.push(SourceBlock { kind, text: text.into() });
    }

    fn add_all(&mut self, kind: BlockKind, texts: &[String]) {
        texts.iter().for_each(|text| self.add(kind, text));
    }

    fn add_article(&mut self, passages: &[Passage]) {
        let mut heading = None;
        for passage in passages {
            if let Some(new) = passage.heading.as_ref().filter(|new| heading != Some(*new)) {
                self.add(BlockKind::Heading, new);
                heading = Some(new);
            }
            match &passage.content {
                Content::Prose(text) => self.add(BlockKind::Paragraph, text),
                Content::Item(text) => self.add(BlockKind::Item, text),
                Content::Field(cell) => self.add(BlockKind::Row, labelled(cell)),
                Content::Row(cells) => {
                    self.add(BlockKind::Row, cells.iter().map(labelled).collect::<Vec<_>>().join(" · "));
                }
            }
        }
    }

    fn add_guide(&mut self, guide: &Guide) {
        self.add_all(BlockKind::Paragraph, &guide.introduction);
        for (heading, items) in [("Tools", &guide.tools), ("Parts", &guide.parts)] {
            if !items.is_empty() {
                self.add(BlockKind::Heading, heading);
                self.add_all(BlockKind::Item, items);
            }
        }
        for (number, step) in (1..).zip(&guide.steps) {
            self.add(BlockKind::Heading, format!("Step {number}"));
            for line in &step.lines {
                self.add(if line.warning { BlockKind::Warning } else { BlockKind::Paragraph }, &line.text);
            }
            self.add_all(BlockKind::Picture, &step.pictures);
        }
        self.add_article(&guide.notes);
    }

    fn add_senses(&mut self, senses: &[Sense]) {
        for group in senses.chunk_by(|a, b| (&a.language, &a.part_of_speech) == (&b.language, &b.part_of_speech)) {
            self.add(BlockKind::Heading, format!("{}: {}", group[0].language, group[0].part_of_speech));
            group.iter().for_each(|sense| self.add(BlockKind::Item, &sense.meaning));
        }
    }

    fn add_post(&mut self, post: &Post) {
        let standing = if post.accepted { "Accepted reply" } else { "Reply" };
        self.add(BlockKind::Heading, format!("{standing}, score {}", post.score));
        self.add_all(BlockKind::Paragraph, &post.paragraphs);
    }
}

fn labelled(cell: &Cell) -> String {
    if cell.label.is_empty() { cell.value.clone() } else { format!("{}: {}", cell.label, cell.value) }
}
