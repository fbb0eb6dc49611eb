//! What a file holds, whatever its format.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::english::{rows, words};
use crate::evidence::{Cell, Content, Guide, Passage, Step, StepLine};

/// In words: about half a minute of speech, and what the embedder reads whole.
pub(super) const LONGEST_PART: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub title: Option<String>,
    pub date: Option<Date>,
    pub pages: Option<u32>,
    /// How many of the pages are only pictures.
    pub scanned_pages: u32,
    pub sections: Vec<Section>,
}

/// What stands under one heading. It has at most one run of numbered steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Its own heading, after the one above that.
    pub heading: Option<String>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// Counted from 1.
    pub page: Option<u32>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Paragraph(String),
    Item(String),
    Step(u32, String),
    /// Each cell's label and value.
    Row(Vec<(String, String)>),
}

/// What a format's reader finds, in reading order.
#[derive(Default)]
pub(super) struct Draft {
    /// With no sections yet.
    pub about: Contents,
    pub pieces: Vec<Piece>,
}

pub(super) enum Piece {
    /// Its level, of which 1 is the highest, and its words.
    Heading(u8, String),
    Block(Block),
}

impl Draft {
    pub fn push(&mut self, page: Option<u32>, kind: Kind) {
        self.pieces.push(Piece::Block(Block { page, kind }));
    }

    /// `has_header` says that the first row holds the labels.
    pub fn push_table(&mut self, page: Option<u32>, mut rows: Vec<Vec<String>>, has_header: bool) {
        let labels = if has_header && rows.len() > 1 { rows.remove(0) } else { Vec::new() };
        for row in rows {
            // A row with a cell too few would put its values under the wrong labels.
            let is_labelled = row.len() == labels.len();
            let label = |column: usize| if is_labelled { labels[column].clone() } else { String::new() };
            let cells = row.into_iter().enumerate().filter(|(_, value)| !value.is_empty());
            self.push(page, Kind::Row(cells.map(|(column, value)| (label(column), value)).collect()));
        }
    }
}

impl Kind {
    pub(super) fn of(content: &Content) -> Self {
        let pair = |cell: &Cell| (cell.label.clone(), cell.value.clone());
        match content {
            Content::Prose(text) => Self::Paragraph(text.clone()),
            Content::Item(text) => Self::Item(text.clone()),
            Content::Field(cell) => Self::Row(vec![pair(cell)]),
            Content::Row(cells) => Self::Row(cells.iter().map(pair).collect()),
        }
    }
}

impl Block {
    pub fn text(&self) -> String {
        match &self.kind {
            Kind::Paragraph(text) | Kind::Item(text) | Kind::Step(_, text) => text.clone(),
            Kind::Row(cells) => rows::row_statement(cells.iter().map(|(label, value)| (&**label, &**value))),
        }
    }

    pub(super) fn words(&self) -> usize {
        self.text().split(' ').count()
    }

    pub fn is_a_step(&self) -> bool {
        matches!(self.kind, Kind::Step(..))
    }

    /// Whether it opens with one of the signal words that manuals reserve for a risk of harm.
    pub fn is_a_warning(&self) -> bool {
        static SIGNAL: LazyLock<Regex> = LazyLock::new(|| {
            words::pattern(r"^\W*(?:(?:DANGER|WARNING|CAUTION)\b|(?i:danger|warning|caution) ?[:!.–—])")
        });
        matches!(&self.kind, Kind::Paragraph(text) | Kind::Item(text) if SIGNAL.is_match(text))
    }
}

impl Section {
    /// One for each block.
    pub fn passages(&self) -> Vec<Passage> {
        let cell = |(label, value): &(String, String)| Cell { label: label.clone(), value: value.clone() };
        let content = |block: &Block| match &block.kind {
            Kind::Paragraph(text) => Content::Prose(text.clone()),
            Kind::Item(text) => Content::Item(text.clone()),
            Kind::Step(number, text) => Content::Item(format!("{number}. {text}")),
            Kind::Row(cells) => Content::Row(cells.iter().map(cell).collect()),
        };
        self.blocks.iter().map(|block| Passage { heading: self.heading.clone(), content: content(block) }).collect()
    }

    /// Its blocks in runs that are short enough to be searched for, and spoken, as one. A row stands alone.
    pub fn parts(&self) -> Vec<Range<usize>> {
        let is_a_row = |at: usize| matches!(self.blocks[at].kind, Kind::Row(_));
        let (mut parts, mut length) = (Vec::<Range<usize>>::new(), 0);
        for (at, block) in self.blocks.iter().enumerate() {
            length += block.words();
            match parts.last_mut() {
                Some(part) if length <= LONGEST_PART && !is_a_row(at) && !is_a_row(part.start) => part.end = at + 1,
                _ => {
                    parts.push(at..at + 1);
                    length = block.words();
                }
            }
        }
        parts
    }

    pub fn text_of(&self, part: Range<usize>) -> String {
        self.blocks[part].iter().map(Block::text).collect::<Vec<_>>().join(" ")
    }

    /// Its numbered steps, if these blocks are among them or lead into them. A warning that stands before the steps is
    /// heard before the first, and what stands between two steps belongs to the earlier.
    pub fn procedure(&self, part: &Range<usize>) -> Option<Guide> {
        let first = self.blocks.iter().position(Block::is_a_step)?;
        let last = self.blocks.iter().rposition(Block::is_a_step)?;
        let leads_in = self.blocks[part.end.min(first)..first].iter().all(Block::is_a_warning);
        if first == last || part.start > last || !leads_in {
            return None;
        }
        let line = |block: &Block| StepLine { text: block.text(), warning: block.is_a_warning() };
        let mut waiting: Vec<StepLine> = self.blocks[..first].iter().map(line).filter(|line| line.warning).collect();
        let mut steps: Vec<Step> = Vec::new();
        for (at, block) in self.blocks.iter().enumerate().skip(first) {
            if block.is_a_step() {
                steps.push(Step { lines: std::mem::take(&mut waiting), ..Step::default() });
            }
            let goes_on = at <= last || self.blocks[last + 1..=at].iter().all(|it| matches!(it.kind, Kind::Item(_)));
            if goes_on || block.is_a_warning() {
                steps.last_mut()?.lines.push(line(block));
            }
        }
        Some(Guide { steps, ..Guide::default() })
    }
}
