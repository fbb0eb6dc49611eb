//! The zip of XML files that a DOCX or an EPUB is.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node, ParsingOptions};
use zip::ZipArchive;

use super::unreadable::Unreadable;
use super::{MOST_TEXT, decode};

pub struct Package {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    unpacked: usize,
}

impl Package {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::Damaged)?, unpacked: 0 })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn text(&mut self, name: &str) -> Result<String, Unreadable> {
        let (mut bytes, room) = (Vec::new(), MOST_TEXT.saturating_sub(self.unpacked));
        let file = self.zip.by_name(name).map_err(|_| Unreadable::Damaged)?;
        self.unpacked += file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|_| Unreadable::Damaged)?;
        if bytes.len() > room {
            return Err(Unreadable::TooMuchText);
        }
        decode(&bytes).map_err(|_| Unreadable::Damaged)
    }
}

pub fn parse(xml: &str) -> Result<Document<'_>, Unreadable> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|_| Unreadable::Damaged)
}

/// The elements of this name under a node, in any namespace.
pub fn all<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants().filter(move |node| node.tag_name().name() == name)
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// The text of the first element of this name.
pub fn text_of(node: Node<'_, '_>, name: &'static str) -> Option<String> {
    Some(all(node, name).next()?.text()?.trim().to_owned()).filter(|text| !text.is_empty())
}
