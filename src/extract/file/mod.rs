//! A file into sections of paragraphs, steps and rows, each with its page.

mod contents;
mod docx;
mod epub;
mod format;
mod html;
mod isolation;
mod language;
mod marker;
mod package;
mod pdf;
mod plain_text;
mod sections;
#[cfg(test)]
mod tests;
mod unreadable;

pub use self::contents::{Contents, Section};
pub use self::format::Format;
pub use self::isolation::isolate_document_readers;
pub use self::unreadable::Unreadable;

/// Reads in a process of its own, with limits on time and memory, where the program has allowed that.
pub fn read(format: Format, bytes: Vec<u8>) -> Result<Contents, Unreadable> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Unreadable::TooLarge);
    }
    isolation::read(format, bytes)
}

pub const LARGEST_FILE: u64 = 256 << 20;
const MOST_PAGES: usize = 10_000;
/// In bytes, once unpacked.
const MOST_TEXT: usize = 64 << 20;

fn read_here(format: Format, bytes: Vec<u8>) -> Result<Contents, Unreadable> {
    let draft = match format {
        Format::Pdf => pdf::read(bytes)?,
        Format::Markdown => html::from_markdown(&decode(&bytes)?)?,
        Format::Text => plain_text::read(&decode(&bytes)?),
        Format::Html => html::read(&decode(&bytes)?)?,
        Format::Docx => docx::read(bytes)?,
        Format::Epub => epub::read(bytes)?,
    };
    let mut contents = sections::of(draft);
    if contents.sections.is_empty() {
        return Err(Unreadable::Empty);
    }
    language::keep_english(&mut contents.sections);
    if contents.sections.is_empty() { Err(Unreadable::NotEnglish) } else { Ok(contents) }
}

fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    if bytes.len() > MOST_TEXT {
        return Err(Unreadable::TooMuchText);
    }
    let (text, _, is_malformed) = fhp_encoding::detect(bytes).decode(bytes);
    if is_malformed || text.contains('\0') { Err(Unreadable::Encoding) } else { Ok(text.into_owned()) }
}
