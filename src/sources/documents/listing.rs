//! Each file with how far it has been indexed.

use std::collections::HashMap;

use anyhow::Result;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;
use utoipa::ToSchema;

use super::files::File;
use super::{Documents, open_to};
use crate::role::Caller;
use crate::sources::text_index::Record;

/// One of the household's own files.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DocumentListing {
    /// Its path within its folder, as a citation gives it.
    pub path: String,
    /// Its own title, or else its name.
    pub title: String,
    /// Its size.
    pub bytes: u64,
    /// How many pages it has, if its format has pages.
    pub pages: Option<u32>,
    /// How many of them are only pictures, and so are not read.
    pub scanned_pages: u32,
    /// When it was written, or else last changed.
    pub date: Option<Date>,
    /// It lies in a folder named `private`, so only a person may know of it.
    pub private: bool,
    /// It lies in `documents/` in the home folder, from which Rungs may remove it.
    pub removable: bool,
    /// How far it has been indexed.
    pub state: DocumentState,
    /// The share of it that can be found by meaning, from 0 to 1.
    pub progress: f32,
    /// Why it cannot be read, and the cure.
    pub problem: Option<String>,
}

/// How far a document has been indexed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DocumentState {
    /// It has not been read yet.
    Waiting,
    /// It answers, and can be found by its words but not yet wholly by meaning.
    Indexing,
    /// It can be found by words and by meaning.
    Ready,
    /// It cannot be read.
    Unreadable,
}

impl Documents {
    /// The files as they lie now. It reads none of them.
    pub fn list(&self, caller: &Caller) -> Result<Vec<DocumentListing>> {
        let (files, mut listings) = (self.look(), Vec::new());
        for &private in open_to(caller) {
            let records = self.index(private).records()?;
            let left = self.index(private).parts_to_embed(&records)?;
            let known: HashMap<&str, _> = records.iter().zip(left).map(|it| (&*it.0.key, it)).collect();
            for file in files.iter().filter(|file| file.private == private) {
                let indexed = known.get(&*file.name).filter(|(record, _)| record.stamp == file.stamp());
                listings.push(self.listing(file, indexed.copied()));
            }
        }
        Ok(listings)
    }

    fn listing(&self, file: &File, indexed: Option<(&Record, usize)>) -> DocumentListing {
        let record = indexed.map(|(record, _)| record);
        let problem = match record {
            Some(record) => record.problem.clone(),
            None => file.format.clone().err().or_else(|| self.setbacks.lock().get(&file.path).cloned()),
        };
        let (state, progress) = match indexed {
            _ if problem.is_some() => (DocumentState::Unreadable, 0.0),
            None => (DocumentState::Waiting, 0.0),
            Some((_, 0)) => (DocumentState::Ready, 1.0),
            Some((record, left)) => (DocumentState::Indexing, 1.0 - left as f32 / record.part_count() as f32),
        };
        DocumentListing {
            path: file.name.clone(),
            title: record.map_or_else(|| file.title(None), |record| record.title.clone()),
            bytes: file.bytes,
            pages: record.and_then(|record| record.pages),
            scanned_pages: record.map_or(0, |record| record.scanned_pages),
            date: date(file, record),
            private: file.private,
            removable: file.is_the_homes && !file.is_out_of_reach,
            state,
            progress,
            problem,
        }
    }
}

pub fn date(file: &File, record: Option<&Record>) -> Option<Date> {
    record.and_then(|record| record.date).or_else(|| Some(TimeZone::system().to_datetime(file.modified?).date()))
}
