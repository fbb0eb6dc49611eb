//! Any bytes as a search index: opened, ranked, walked and asked for paths and titles.

#![no_main]

#[path = "../../src/sources"]
mod sources {
    pub mod archive {
        mod cache;
        pub mod index;
        pub mod region;
    }
}

/// A deadline that never passes, so that it hides no loop.
mod clock {
    #[derive(Clone, Copy)]
    pub struct Deadline;

    impl Deadline {
        pub fn passed(self) -> bool {
            false
        }
    }
}

use sources::archive::index::{Index, Postings, Term, rarity};
use sources::archive::region::Region;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    search(bytes).ok();
});

fn search(bytes: &[u8]) -> anyhow::Result<()> {
    let Some(index) = Index::open(&Region::of_bytes(bytes.to_vec()))? else { return Ok(()) };
    let mut terms = Vec::new();
    for (prefix, word) in [("", "the"), ("", "power"), ("", "emergency"), ("", "zebra"), ("Z", "power"), ("", "0")] {
        let Some(postings) = index.postings_of_word(prefix, word)? else { continue };
        let mut list = postings.clone();
        while list.document() != Postings::END {
            let before = list.document();
            list.advance()?;
            assert!(list.document() > before, "a list must move forward");
        }
        terms.push(Term { weight: rarity(postings.documents().into(), index.documents().into()), postings });
    }
    let share = |count: u32, length: f64| f64::from(count) / (f64::from(count) + 1.0 + length);
    for hit in index.best(terms, share, 3, clock::Deadline)? {
        index.title(hit.document)?;
        index.path(hit.document)?;
    }
    Ok(())
}
