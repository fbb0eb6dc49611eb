//! What the rung finds, before any model sees it.

use std::path::Path;
use std::time::Duration;

use rungs::internals::config::LibrarySettings;
use rungs::internals::evidence::{Body, Origin};
use rungs::internals::sources::Finding;
use rungs::internals::sources::archive::Library;

use crate::common::Home;
use crate::{rung, twin};

const AMPLE: Duration = Duration::from_secs(600);

fn open(home: &Home) -> Library {
    Library::open(&LibrarySettings::default(), home.path(), &[], None).unwrap()
}

fn sample() -> Library {
    open(&Home::new())
}

#[test]
fn a_title_or_redirect_named_in_the_question_is_always_a_candidate() {
    let library = sample();
    for (question, title) in [
        ("does a fuse matter when storing frozen food or drinking water for days without power", "Fuse"),
        ("what should we do in a blackout", "Power outage"),
        ("what is an RCD", "Ground-fault circuit interrupter"),
        ("are smoke detectors any good", "Smoke alarm"),
    ] {
        let found = rung::titles(&library, question);
        assert!(found.iter().any(|found| found == title), "{question}: {found:?}");
    }
}

#[test]
fn the_sample_was_built_from_its_present_sources() {
    fn texts(value: &toml::Value) -> Vec<&str> {
        match value {
            toml::Value::Array(values) => values.iter().flat_map(texts).collect(),
            toml::Value::Table(table) => {
                let shown = table.iter().filter(|(key, _)| !["redirects", "question"].contains(&key.as_str()));
                shown.flat_map(|(_, value)| texts(value)).collect()
            }
            text => text.as_str().unwrap().lines().map(|line| line.trim_start_matches(['#', '-', ' '])).collect(),
        }
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("kiwix");
    let sample = rung::archive(&folder.join("sample.zim")).unwrap();
    let paths = (0..sample.titles.count()).map(|at| sample.titles.get(&sample.zim, at).unwrap().unwrap().path);
    let built = format!("{:?}", paths.map(|path| sample.document(&path).unwrap()).collect::<Vec<_>>());
    for name in ["articles.toml", "guides.toml", "threads.toml"] {
        let source = toml::from_str(&std::fs::read_to_string(folder.join("sample").join(name)).unwrap()).unwrap();
        for text in texts(&source) {
            assert!(built.contains(text), "run kiwix/build.py; the sample lacks {text:?}");
        }
    }
}

#[test]
fn a_word_that_no_page_holds_does_not_hide_the_rest() {
    assert!(rung::titles(&sample(), "how do I thaw my zorblax frozen pipe").contains(&"Thaw a Frozen Pipe".into()));
}

#[test]
fn an_off_topic_library_offers_nothing() {
    assert_eq!(rung::titles(&sample(), "when do tulips and daffodils bloom"), [""; 0]);
}

#[cfg(feature = "full-tests")]
#[test]
fn hyphens_model_numbers_and_error_codes_are_found() {
    let docs = rung::library(crate::common::shared("zims/formats/devdocs_en_sqlite_2025-04.zim")).unwrap();
    for (library, question, word) in [
        (&sample(), "what uses a 12-volt lead-acid", "12-volt lead-acid"),
        (&docs, "what does SQLITE_IOERR_SHORT_READ mean", "SQLITE_IOERR_SHORT_READ"),
        (&docs, "what is FTS5", "FTS5"),
        (&docs, "what is fts-5", "FTS5"),
        (&docs, "what is UTF-16le", "UTF-16"),
    ] {
        let found = rung::search(library, question).unwrap();
        assert!(found.iter().take(3).any(|page| format!("{:?}", page.body).contains(word)), "{question}");
    }
}

#[test]
fn a_search_that_is_out_of_time_says_so() {
    match rung::finding(&sample(), "what is a fuse", Duration::ZERO) {
        Finding::Unavailable(why) => assert!(why.contains("time ran out"), "{why}"),
        _ => panic!("not looking is not finding nothing"),
    }
}

#[test]
fn a_guides_picture_is_served_and_a_page_is_no_picture() {
    let library = sample();
    let found = rung::search(&library, "how do I reset a tripped circuit breaker").unwrap();
    let (Body::Guide(guide), Origin::Archive { id, .. }) = (&found[0].body, &found[0].source.origin) else {
        panic!("{:?} is no guide", found[0].source)
    };
    let picture = library.picture(id, &guide.steps[2].pictures[0]).unwrap();
    assert_eq!(picture.bytes, include_bytes!("../../kiwix/sample/pictures/breaker-panel.png"));
    assert!(library.picture(id, "Fuse").is_err());
}

#[test]
fn an_archive_that_changes_while_open_is_left_out_until_it_is_opened_again() {
    let home = Home::new();
    let [first, second] = [1, 2].map(|number| home.write(&format!("archives/{number}.zim"), twin(number)));
    let library = open(&home);

    std::fs::write(&first, &twin(1)[..5_000]).unwrap();
    let Finding::Looked { documents, trouble, .. } = rung::finding(&library, "what is a fuse", AMPLE) else {
        panic!("the other archive must still answer")
    };
    assert_eq!(documents[0].source.title, "Fuse");
    assert!(trouble.unwrap().contains("1.zim has changed"));

    std::fs::write(&first, twin(3)).unwrap();
    let changes = library.refresh();
    assert_eq!((changes.added.len(), changes.removed.len()), (1, 1));
    assert_eq!(rung::titles(&library, "what is a fuse")[0], "Fuse");

    [first, second].iter().try_for_each(std::fs::remove_file).unwrap();
    assert!(matches!(rung::finding(&library, "what is a fuse", AMPLE), Finding::Unavailable(_)));
    assert_eq!(library.refresh().removed.len(), 2);
    assert!(library.unavailable().unwrap().contains("have gone"));
}
