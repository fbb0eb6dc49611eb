//! A dictionary has a page on every word of every question, so only the word that is asked about is looked up.

use std::sync::Arc;

use anyhow::Result;

use crate::english::words::capitalize;
use crate::evidence::Document;
use crate::sources::archive::reader::Archive;
use crate::understand::{AskedWord, Question};

/// "Gift" and "gift" have a page each, and speech tells no case. The one that was typed comes first.
pub fn look_up(dictionary: &Archive, question: &Question) -> Result<Vec<Arc<Document>>> {
    let Some(AskedWord { word, .. }) = AskedWord::of(question) else { return Ok(Vec::new()) };
    let mut pages: Vec<Arc<Document>> = Vec::new();
    for spelling in [word.to_owned(), word.to_lowercase(), capitalize(&word.to_lowercase())] {
        let page = dictionary.document(&spelling.replace(' ', "_"))?;
        pages.extend(page.filter(|page| pages.iter().all(|known| known.source != page.source)));
    }
    Ok(pages)
}
