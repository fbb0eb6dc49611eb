//! HTML, and Markdown by way of it.

use pulldown_cmark::{Options, Parser};
use scraper::{ElementRef, Html};

use super::contents::{Draft, Kind, Piece};
use super::marker;
use super::unreadable::Unreadable;
use crate::extract::text::{self, DEEPEST, Text};
use crate::extract::{nesting, table};

pub fn from_markdown(markdown: &str) -> Result<Draft, Unreadable> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // Word processors put these after a heading's or a list's marker, where Markdown wants a plain space.
    let (markdown, mut html) = (markdown.replace('\u{a0}', " "), String::new());
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(&markdown, options));
    read(&html)
}

pub fn read(html: &str) -> Result<Draft, Unreadable> {
    if nesting::is_too_deep(html) {
        return Err(Unreadable::Damaged);
    }
    let page = Html::parse_document(html);
    let mut walk = Walk::default();
    walk.draft.about.title = text::first(page.root_element(), &["title"]).map(text::line).filter(|it| !it.is_empty());
    if let Some(root) = text::first(page.root_element(), &["main", "body"]) {
        walk.children(root, 0);
    }
    Ok(walk.draft)
}

#[derive(Default)]
struct Walk {
    draft: Draft,
    pending: Text,
    /// How many lists lie around this place.
    lists: usize,
    /// The number of a step whose words have not yet come.
    step: Option<u32>,
    /// The bytes of tables' rows so far.
    tabulated: usize,
}

impl Walk {
    fn children(&mut self, parent: ElementRef<'_>, depth: usize) {
        let is_block = |element: ElementRef<'_>| text::is_block(element.value());
        for child in parent.children() {
            match ElementRef::wrap(child) {
                // Manuals set their warnings as asides and notes.
                Some(element) if element.value().name() == "aside" || element.attr("role") == Some("note") => {
                    self.block(element, depth + 1);
                }
                Some(element) if text::is_apparatus(element.value()) => {}
                Some(element) if is_block(element) || element.child_elements().any(is_block) => {
                    self.block(element, depth + 1);
                }
                _ => self.pending.add(child, depth),
            }
        }
        self.finish();
    }

    fn block(&mut self, element: ElementRef<'_>, depth: usize) {
        self.finish();
        match element.value().name().as_bytes() {
            _ if depth > DEEPEST => {}
            [b'h', level @ b'1'..=b'6'] => self.draft.pieces.push(Piece::Heading(level - b'0', text::line(element))),
            b"table" => match table::read(element, None, &mut self.tabulated) {
                Some(rows) => rows.iter().for_each(|row| self.draft.push(None, Kind::of(&row.content))),
                None => self.children(element, depth),
            },
            b"ol" if self.lists == 0 => {
                let start = element.attr("start").and_then(|start| start.trim().parse::<u16>().ok()).unwrap_or(1);
                self.lists += 1;
                for (item, number) in element.child_elements().zip(u32::from(start)..) {
                    self.step = Some(number);
                    self.children(item, depth + 1);
                }
                (self.lists, self.step) = (0, None);
            }
            b"ol" | b"ul" => {
                self.lists += 1;
                self.children(element, depth);
                self.lists -= 1;
            }
            _ => self.children(element, depth),
        }
    }

    fn finish(&mut self) {
        let words = self.pending.take_lines().join(" ");
        if !words.is_empty() {
            let kind = match self.step.take() {
                Some(number) => Kind::Step(number, words),
                None if self.lists > 0 => Kind::Item(words),
                None => marker::kind_of(&words),
            };
            self.draft.push(None, kind);
        }
    }
}
