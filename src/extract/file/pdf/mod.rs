//! A PDF holds only letters and their places. This finds its lines, paragraphs, tables and headings again.

mod columns;
mod glyphs;
mod hyphens;
mod leaders;
mod line;
mod margins;
mod paragraphs;
mod structure;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use jiff::civil::Date;

use self::line::Page;
use super::contents::{Contents, Draft};
use super::unreadable::Unreadable;
use super::{MOST_PAGES, MOST_TEXT};

pub fn read(bytes: Vec<u8>) -> Result<Draft, Unreadable> {
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Encrypted,
        LoadPdfError::Invalid => Unreadable::Damaged,
    })?;
    if pdf.pages().len() > MOST_PAGES {
        return Err(Unreadable::TooManyPages);
    }
    let (cache, mut pages, mut length) = (InterpreterCache::new(), Vec::new(), 0);
    for page in pdf.pages().iter() {
        let page = glyphs::read(page, &cache);
        length += page.letters();
        if length > MOST_TEXT {
            return Err(Unreadable::TooMuchText);
        }
        pages.push(page);
    }
    if pages.iter().map(|page| page.unknown_glyphs).sum::<usize>() > length / 2 {
        return Err(Unreadable::Fonts);
    }
    let scanned_pages = pages.iter().filter(|page| page.is_scanned()).count();
    if scanned_pages > 0 && pages.iter().all(Page::is_blank) {
        return Err(Unreadable::Scanned);
    }

    margins::drop_running_lines(&mut pages);
    pages.iter_mut().for_each(leaders::drop_entries);
    pages.iter_mut().for_each(|page| columns::untangle(&mut page.lines));
    let (Draft { about: found, pieces }, stated) = (structure::of(&pages), properties(&pdf));
    let (title, pages) = (found.title.or(stated.title), Some(pages.len() as u32));
    Ok(Draft { about: Contents { title, pages, scanned_pages: scanned_pages as u32, ..stated }, pieces })
}

fn properties(pdf: &Pdf) -> Contents {
    let metadata = pdf.metadata();
    let made = metadata.creation_date.as_ref().or(metadata.modification_date.as_ref());
    let date = made.and_then(|made| Date::new(made.year as i16, made.month as i8, made.day as i8).ok());
    let title = metadata.title.as_ref().map(|title| encoding_rs::WINDOWS_1252.decode(title).0.into_owned());
    // Programs often put the name of the file that they printed here.
    let is_a_file_name =
        |title: &str| title.rsplit_once('.').is_some_and(|(_, end)| end.chars().all(char::is_alphabetic));
    let title = title.filter(|title| title.trim().contains(' ') && !is_a_file_name(title));
    Contents { title, date, ..Contents::default() }
}
