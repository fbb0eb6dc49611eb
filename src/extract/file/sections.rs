//! A reader's draft into sections that are short enough to hand to the gate.

use super::contents::{Block, Contents, Draft, Kind, LONGEST_PART, Piece, Section};
use crate::english::words::Lexicon;
use crate::english::{sentences, text};
use crate::evidence::Passage;

/// In words. A longer one goes on as another section with the same heading.
const LONGEST_SECTION: usize = 800;
/// In characters.
const LONGEST_HEADING: usize = 160;
const LONGEST_CELL: usize = 1_200;

/// Set like a heading, these only label the paragraph under them.
static LABELS: Lexicon = Lexicon::new("danger warning caution notice note tip important");

pub fn of(Draft { mut about, mut pieces }: Draft) -> Contents {
    about.title = take_title(&mut pieces, about.title.as_deref())
        .or(about.title)
        .map(|title| text::shorten(&title, LONGEST_HEADING));
    let mut outline = Outline::default();
    for piece in pieces {
        match piece {
            Piece::Heading(_, words) | Piece::Block(Block { kind: Kind::Paragraph(words), .. })
                if LABELS.has(&letters(&words).to_lowercase()) =>
            {
                outline.label = Some(letters(&words).to_owned());
            }
            Piece::Heading(level, words) => outline.head(level, &words),
            Piece::Block(block) => outline.add(block),
        }
    }
    outline.close(0);
    Contents { sections: outline.sections, ..about }
}

impl Contents {
    /// A page that was read from HTML already.
    pub fn of_passages(passages: &[Passage]) -> Self {
        let mut outline = Outline::default();
        for run in passages.chunk_by(|one, next| one.heading == next.heading) {
            outline.head(1, run[0].heading.as_deref().unwrap_or_default());
            run.iter().for_each(|passage| outline.add(Block { page: None, kind: Kind::of(&passage.content) }));
        }
        outline.close(0);
        Self { sections: outline.sections, ..Self::default() }
    }
}

fn letters(text: &str) -> &str {
    text.trim_matches(|letter: char| !letter.is_alphanumeric())
}

/// The first heading, if it opens the file and stands above all the others, and the file states no other title.
fn take_title(pieces: &mut Vec<Piece>, stated: Option<&str>) -> Option<String> {
    let Some((Piece::Heading(top, title), rest)) = pieces.split_first() else { return None };
    let is_highest = rest.iter().all(|piece| !matches!(piece, Piece::Heading(level, _) if level <= top));
    let title = (is_highest && stated.is_none_or(|stated| stated.contains(title.as_str()))).then(|| title.clone())?;
    pieces.remove(0);
    Some(title)
}

#[derive(Default)]
struct Outline {
    sections: Vec<Section>,
    /// Those above the place that has been reached, each with its level.
    headings: Vec<(u8, String)>,
    blocks: Vec<Block>,
    length: usize,
    last_step: Option<u32>,
    label: Option<String>,
}

impl Outline {
    fn head(&mut self, level: u8, words: &str) {
        self.close(0);
        self.headings.retain(|(above, _)| *above < level);
        let words = text::shorten(words, LONGEST_HEADING);
        self.headings.extend(words.contains(char::is_alphanumeric).then_some((level, words)));
    }

    fn add(&mut self, Block { page, kind }: Block) {
        let label = self.label.take();
        let labelled = |words: &str| text::one_line(&label.iter().fold(words.to_owned(), |it, l| format!("{l}: {it}")));
        let kinds: Vec<Kind> = match kind {
            Kind::Paragraph(words) => cut(&labelled(&words)).into_iter().map(Kind::Paragraph).collect(),
            Kind::Item(words) => {
                // A label holds for the whole list under it.
                self.label.clone_from(&label);
                cut(&labelled(&words)).into_iter().map(Kind::Item).collect()
            }
            Kind::Step(number, words) => {
                if self.last_step.is_some_and(|last| number <= last) {
                    self.close(self.lead_in());
                }
                self.last_step = Some(number);
                let pieces = cut(&text::one_line(&words)).into_iter().enumerate();
                pieces.map(|(at, words)| if at == 0 { Kind::Step(number, words) } else { Kind::Item(words) }).collect()
            }
            Kind::Row(cells) => {
                let tidy = |words: &str| text::shorten(words, LONGEST_CELL);
                vec![Kind::Row(cells.iter().map(|(label, value)| (tidy(label), tidy(value))).collect())]
            }
        };
        for block in kinds.into_iter().map(|kind| Block { page, kind }) {
            // Steps are kept together for much longer.
            if self.length > LONGEST_SECTION * if self.last_step.is_some() { 4 } else { 1 } {
                self.close(0);
            }
            if block.text().contains(char::is_alphanumeric) {
                self.length += block.words();
                self.blocks.push(block);
            }
        }
    }

    /// How many of the last blocks introduce the steps that now begin: a paragraph, and the warnings after it.
    fn lead_in(&self) -> usize {
        let warnings = self.blocks.iter().rev().take_while(|block| block.is_a_warning()).count();
        let before = self.blocks.iter().rev().nth(warnings);
        warnings + usize::from(before.is_some_and(|block| matches!(block.kind, Kind::Paragraph(_))))
    }

    /// Ends the section, but for its last few blocks, which begin the next.
    fn close(&mut self, kept: usize) {
        let next = self.blocks.split_off(self.blocks.len() - kept);
        let blocks = std::mem::replace(&mut self.blocks, next);
        let nearest: Vec<&str> = self.headings.iter().rev().take(2).rev().map(|(_, words)| words.as_str()).collect();
        if !blocks.is_empty() {
            self.sections.push(Section { heading: (!nearest.is_empty()).then(|| nearest.join(": ")), blocks });
        }
        (self.length, self.last_step) = (0, None);
    }
}

/// A long paragraph in pieces of about equal length, cut between sentences where it has any.
fn cut(paragraph: &str) -> Vec<String> {
    let total = paragraph.split(' ').count();
    if total <= LONGEST_PART {
        return vec![paragraph.to_owned()];
    }
    let even = total.div_ceil(total.div_ceil(LONGEST_PART));
    let mut pieces: Vec<Vec<&str>> = Vec::new();
    for sentence in sentences::ranges(paragraph) {
        for words in paragraph[sentence].split(' ').collect::<Vec<_>>().chunks(3 * LONGEST_PART / 2) {
            match pieces.last_mut() {
                Some(piece) if piece.len() + words.len() / 2 <= even => piece.extend(words),
                _ => pieces.push(words.to_vec()),
            }
        }
    }
    pieces.iter().map(|words| words.join(" ")).collect()
}
