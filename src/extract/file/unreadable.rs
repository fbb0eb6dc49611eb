//! Why a file cannot be read. Each message gives the cause and the cure, and none holds any of the file's text.

use serde::{Deserialize, Serialize};

use super::{LARGEST_FILE, MOST_PAGES, MOST_TEXT};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Unreadable {
    #[error("Rungs does not read this kind of file; save it as PDF, DOCX, EPUB, HTML, Markdown or text")]
    Format,
    #[error("it is scanned, so its pages are pictures with no text; run it through OCR, such as `ocrmypdf`")]
    Scanned,
    #[error("its fonts do not say which letters they draw; run it through OCR, such as `ocrmypdf --force-ocr`")]
    Fonts,
    #[error("it is encrypted; save a copy with no password or DRM")]
    Encrypted,
    #[error("it is damaged, or is not what its name says; download or save it again")]
    Damaged,
    #[error("it is not UTF-8 text; save it again with UTF-8 as its encoding")]
    Encoding,
    #[error("it holds no text")]
    Empty,
    #[error("none of it is in English, the only language that Rungs reads")]
    NotEnglish,
    #[error("it is over the limit of {} MB; split it", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("it is over the limit of {MOST_PAGES} pages; split it")]
    TooManyPages,
    #[error("its text is over the limit of {} MB; split it", MOST_TEXT >> 20)]
    TooMuchText,
    #[error("reading it took too much time or memory, so it is probably damaged; print it to a new PDF, or split it")]
    Runaway,
    /// This is no fault of the file's, so it is worth trying again.
    #[error("its reader could not run: {0}")]
    NoReader(String),
}
