//! Our reader of the index beside Xapian itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rungs::internals::sources::archive::{Index, Postings};

use crate::common::{shared, tool};
use crate::rung;
use crate::xapian::{self, Timed, Xapian};

fn open(archive: &Path) -> (Index, Xapian) {
    (rung::archive(archive).unwrap().text_index.unwrap(), Xapian::open(archive))
}

/// Returns how many postings were compared.
fn compare_postings(ours: &Index, theirs: &mut Xapian, terms: BTreeSet<String>) -> usize {
    let mut compared = 0;
    for term in terms {
        let expected: Vec<(u32, u32)> = theirs.ask("postings", &term);
        let Some(mut list) = ours.postings(&term).unwrap() else {
            assert_eq!(expected, [], "{term}");
            continue;
        };
        assert_eq!(list.documents() as usize, expected.len(), "{term}");

        // Strides that grow skip first within a chunk, and then over whole ones.
        let mut skipping = list.clone();
        for target in (1..).map(|step: u32| step.pow(3)).take_while(|&target| target < 2 * ours.documents()) {
            skipping.skip_to(target).unwrap();
            let next = expected.iter().find(|(document, _)| *document >= target);
            assert_eq!(skipping.document(), next.map_or(Postings::END, |next| next.0), "{term} at {target}");
        }
        for &posting in &expected {
            assert_eq!((list.document(), list.count()), posting, "{term}");
            list.advance().unwrap();
        }
        assert_eq!(list.document(), Postings::END, "{term}");
        compared += expected.len();
    }
    compared
}

#[test]
fn postings_are_xapians_on_the_exams_wikipedia() {
    let (ours, mut theirs) = open(&tool("exam/wikipedia.zim"));
    let mut terms: BTreeSet<String> = theirs.ask("terms", 200);
    terms.extend(xapian::questions(100).iter().flat_map(|question| xapian::stems(&ours, question, true)));
    let count = terms.len();
    let compared = compare_postings(&ours, &mut theirs, terms);
    println!("{compared} postings of {count} terms are the same");
    assert!(compared > 100_000, "{compared}");
}

#[test]
fn the_top_ten_are_xapians_on_the_exams_wikipedia() {
    let (ours, mut theirs) = open(&tool("exam/wikipedia.zim"));
    for (number, question) in xapian::questions(300).iter().enumerate() {
        let stems = xapian::stems(&ours, question, number % 2 == 0);
        let (found, Timed { hits, .. }) = (xapian::our_top_ten(&ours, &stems), theirs.ask("top_ten", &stems));
        assert!(xapian::agree(&found, &hits), "{question}:\n{found:?}\n{hits:?}");
    }
}

#[test]
fn indexes_of_every_age_give_xapians_postings_paths_and_titles() {
    for name in [
        "formats/wikipedia_en_ray_charles_novid_2018-10.zim",
        "formats/wikipedia_fr_test_2018-10.zim",
        "english/wikipedia_en_100_mini_2022-10.zim",
        "formats/devdocs_en_sqlite_2025-04.zim",
    ] {
        let (ours, mut theirs) = open(&PathBuf::from(shared(&format!("zims/{name}"))));
        let terms = theirs.ask("terms", if ours.documents() < 10 { 1 } else { 20 });
        assert!(compare_postings(&ours, &mut theirs, terms) > 50, "{name}");
        for document in 1..=ours.documents() {
            let [path, title]: [String; 2] = theirs.ask("page", document);
            assert_eq!((ours.path(document).unwrap().as_str(), ours.title(document).unwrap()), (&path[2..], title));
        }
    }
}
