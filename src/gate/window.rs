//! A few sentences of a document: what the models read, and what may be quoted.

use std::ops::Range;
use std::sync::Arc;

use super::candidate::Candidate;
use super::lists::best;
use super::terms::{MatchedTerms, Terms};
use crate::english::plain::plain;
use crate::english::{rows, sentences, words};
use crate::evidence::{Body, Cell, Content, Document, Excerpt, Passage};

/// A paragraph up to this many words is read whole.
const WHOLE_PARAGRAPH: usize = 100;
/// A longer one is cut into windows of about this many, which overlap by a sentence.
const WINDOW_WORDS: usize = 70;
/// Text with no sentence ends, such as a listing, is cut here.
const LONGEST_BYTES: usize = 1_200;

#[derive(Clone)]
pub struct Window {
    pub document: Arc<Document>,
    heading: Option<String>,
    /// For prose, the source's own words. A table's row is made into sentences.
    pub text: String,
    /// The source's own words, where they are not `text`.
    original: Option<Excerpt>,
}

/// A paragraph or row, before it is cut into windows.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub heading: Option<&'a str>,
    pub words: BlockWords<'a>,
}

#[derive(Clone, Copy)]
pub enum BlockWords<'a> {
    Prose(&'a str),
    Field(&'a Cell),
    Row(&'a [Cell]),
}

/// All of a document that can be evidence, in order. A reply that nobody voted for is not.
pub fn blocks(document: &Document) -> Vec<Block<'_>> {
    fn prose(text: &str) -> Block<'_> {
        Block { heading: None, words: BlockWords::Prose(text) }
    }
    fn headed(passage: &Passage) -> Block<'_> {
        let words = match &passage.content {
            Content::Prose(text) | Content::Item(text) => BlockWords::Prose(text),
            Content::Field(cell) => BlockWords::Field(cell),
            Content::Row(cells) => BlockWords::Row(cells),
        };
        Block { heading: passage.heading.as_deref(), words }
    }
    match &document.body {
        Body::Article(passages) => passages.iter().map(headed).collect(),
        Body::Guide(guide) => {
            let lines = guide.steps.iter().flat_map(|step| &step.lines).map(|line| &line.text);
            let walked = guide.introduction.iter().chain(lines).map(|text| prose(text));
            walked.chain(guide.notes.iter().map(headed)).collect()
        }
        // A sense says what a word means in one language, and answers nothing else.
        Body::Dictionary(_) => Vec::new(),
        Body::Thread(posts) => posts
            .iter()
            .filter(|post| post.is_endorsed())
            .flat_map(|post| &post.paragraphs)
            .map(|text| prose(text))
            .collect(),
    }
}

impl Block<'_> {
    /// The pieces of text that it holds.
    pub fn texts(&self) -> Vec<&str> {
        let cells = match self.words {
            BlockWords::Prose(text) => return vec![text],
            BlockWords::Field(cell) => std::slice::from_ref(cell),
            BlockWords::Row(cells) => cells,
        };
        cells.iter().flat_map(|cell| [cell.label.as_str(), cell.value.as_str()]).collect()
    }

    /// Those, and the words that a question would use for a field's label.
    pub fn searched(&self) -> Vec<&str> {
        let said = if let BlockWords::Field(cell) = self.words { rows::phrase(&cell.label) } else { None };
        said.into_iter().chain(self.texts()).collect()
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.words, BlockWords::Prose(_))
    }

    pub fn windows(&self, document: &Arc<Document>) -> Vec<Window> {
        let window = |text: &str, original| Window {
            document: Arc::clone(document),
            heading: self.heading.map(str::to_owned),
            text: text[..text.floor_char_boundary(LONGEST_BYTES)].to_owned(),
            original,
        };
        let heading = self.heading.map(str::to_owned);
        match self.words {
            BlockWords::Prose(text) => cut(text).into_iter().map(|range| window(&text[range], None)).collect(),
            BlockWords::Field(cell) => {
                let statement = rows::field_statement(document.source.bare_title(), cell.parts());
                vec![window(&statement, Some(Excerpt::Field { heading, cell: cell.clone() }))]
            }
            BlockWords::Row(cells) => {
                let statement = rows::row_statement(cells.iter().map(Cell::parts));
                vec![window(&statement, Some(Excerpt::Row { heading, cells: cells.to_vec() }))]
            }
        }
    }
}

fn cut(text: &str) -> Vec<Range<usize>> {
    let length = |range: Range<usize>| text[range].split(' ').count();
    let sentences = sentences::ranges(text);
    let mut windows = Vec::new();
    let mut first = 0;
    while let (Some(opening), Some(closing)) = (sentences.get(first), sentences.last()) {
        if text[opening.start..closing.end].split(' ').nth(WHOLE_PARAGRAPH).is_none() {
            windows.push(opening.start..closing.end);
            break;
        }
        let fitting = sentences[first + 1..].iter().take_while(|next| length(opening.start..next.end) <= WINDOW_WORDS);
        let last = first + fitting.count();
        windows.push(opening.start..sentences[last].end);
        first = if last > first && last + 1 < sentences.len() { last } else { last + 1 };
    }
    windows
}

/// The start of a page's first paragraph, which sums the page up.
pub fn opening(document: &Arc<Document>) -> Option<Window> {
    let lead = blocks(document).into_iter().find(Block::is_prose)?;
    lead.windows(document).into_iter().next().filter(Window::is_in_lead)
}

/// The terms that stand anywhere in a document.
pub fn matched_in(terms: &Terms, document: &Document) -> MatchedTerms {
    let blocks = blocks(document);
    let texts = blocks.iter().flat_map(|block| block.heading.into_iter().chain(block.searched()));
    terms.scan(texts.chain([document.source.title.as_str()])).met
}

impl Window {
    /// The models read `text`, and the citation quotes `original`.
    pub fn reworded(document: &Arc<Document>, text: String, original: String) -> Self {
        Self { document: Arc::clone(document), heading: None, text, original: Some(Excerpt::Text(original)) }
    }

    /// Several passages from under this window's heading, as one.
    pub fn listing(&self, lines: &[&str]) -> Self {
        let original = lines.join("\n");
        Self { text: plain(&original), original: Some(Excerpt::Text(original)), ..self.clone() }
    }

    pub fn heading(&self) -> Option<&str> {
        self.heading.as_deref()
    }

    /// The page's title and the heading, which say what "he" and "the film" are. A thread's title is a question, and
    /// memory has no titles of its own, so neither is given.
    pub fn frame(&self) -> String {
        let source = &self.document.source;
        match (&self.document.body, &self.heading) {
            _ if source.origin.is_remembered() || source.title.is_empty() => String::new(),
            (Body::Thread(_), _) => String::new(),
            (_, Some(heading)) => format!("{}, {heading}: ", source.title),
            (_, None) => format!("{}: ", source.title),
        }
    }

    pub fn framed(&self) -> String {
        self.premise(self.whole())
    }

    pub fn premise(&self, part: Range<usize>) -> String {
        format!("{}{}", self.frame(), &self.text[part])
    }

    /// The words whose capitals mean something. A heading's do not.
    pub fn cased_text(&self) -> String {
        if self.heading.is_some() { format!("{}: {}", self.document.source.title, self.text) } else { self.framed() }
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.text.len()
    }

    pub fn is_prose(&self) -> bool {
        self.original.is_none()
    }

    pub fn is_an_item(&self) -> bool {
        let is_it = |passage: &Passage| matches!(&passage.content, Content::Item(text) if *text == self.text);
        matches!(&self.document.body, Body::Article(passages) if passages.iter().any(is_it))
    }

    pub fn is_in_lead(&self) -> bool {
        self.heading.is_none()
    }

    /// Its sentences; a row is one.
    pub fn sentences(&self) -> Vec<Range<usize>> {
        if self.is_prose() { sentences::ranges(&self.text) } else { vec![self.whole()] }
    }

    /// The whole sentences that these bytes lie in.
    pub fn sentences_around(&self, part: &Range<usize>) -> Range<usize> {
        let touched = self.sentences().into_iter().filter(|s| s.start < part.end && part.start < s.end);
        touched.reduce(|first, last| first.start..last.end).unwrap_or_else(|| self.whole())
    }

    /// The sentence that holds most of the terms.
    pub fn closest_sentence(&self, terms: &Terms) -> Range<usize> {
        let share = |sentence: &Range<usize>| terms.share(terms.met_in(&self.text[sentence.clone()]));
        best(self.sentences(), 1, share).pop().unwrap_or_else(|| self.whole())
    }

    /// The source's own words for these bytes.
    pub fn excerpt(&self, part: Range<usize>) -> Excerpt {
        self.original.clone().unwrap_or_else(|| Excerpt::Text(self.text[part].to_owned()))
    }

    /// These bytes as they can be read out: the source's own words, or the sentence that its row makes.
    pub fn sentence(&self, part: Range<usize>) -> &str {
        match &self.original {
            Some(Excerpt::Text(original)) => original,
            Some(Excerpt::Field { .. } | Excerpt::Row { .. }) | None => &self.text[part],
        }
    }

    /// Whether a phrase of `text` is the source's, and not ours that made a sentence of its row.
    pub fn has_in_own_words(&self, phrase: &str) -> bool {
        let Some(original) = &self.original else { return true };
        let said = words::keys(phrase);
        [&original.text(), &self.document.source.title]
            .map(|own| words::keys(own))
            .iter()
            .any(|own| said.iter().all(|key| own.contains(key)))
    }

    pub fn candidate(&self) -> Candidate {
        Candidate::of(&self.document, self.text.clone())
    }
}

/// Where the phrase stands as whole words: "12" is not found in "2012".
pub fn find_whole(text: &str, phrase: &str) -> Option<Range<usize>> {
    text.match_indices(phrase).map(|(at, _)| at..at + phrase.len()).find(|found| {
        !text[..found.start].ends_with(char::is_alphanumeric) && !text[found.end..].starts_with(char::is_alphanumeric)
    })
}

/// Whether two answers can both be right: one says no more than the other.
pub fn agree(one: &str, other: &str) -> bool {
    let (one, other) = (words::keys(one), words::keys(other));
    let within = |part: &[String], whole: &[String]| !part.is_empty() && part.iter().all(|key| whole.contains(key));
    one == other || within(&one, &other) || within(&other, &one)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_leave_no_sentence_out() {
        let text: Vec<String> =
            (0..40).map(|n| format!("Sentence {n} has {}words.", "many ".repeat(n * 7 % 90))).collect();
        let whole = text.join(" ");
        let windows = cut(&whole);
        assert!(text.iter().all(|sentence| windows.iter().any(|window| whole[window.clone()].contains(sentence))));
        assert!(windows.iter().all(|window| whole[window.clone()].split(' ').count() <= WHOLE_PARAGRAPH));
    }
}
