//! Real archives, from every generation of Kiwix's writers.

use std::path::PathBuf;
use std::process::Command;

use md5::{Digest, Md5};
use rungs::internals::evidence::{Body, Content};

use crate::common::{Home, Ran, shared, tool};
use crate::rung;

/// Each archive, with a question and the title of the page that must be found. The last has no HTML pages.
const ARCHIVES: [(&str, &str, Option<&str>); 12] = [
    ("english/wikipedia_en_100_mini_2022-10.zim", "what is the capital of australia", Some("Australia")),
    ("english/wikipedia_en_ray_charles_maxi_2023-09.zim", "who wrote hit the road jack", Some("Hit the Road Jack")),
    ("formats/characters_encoding.zim", "characters encoding", Some("characters éncoding.html")),
    ("formats/devdocs_en_sqlite_2025-04.zim", "what is write-ahead logging", Some("Write-Ahead Logging")),
    (STACK_EXCHANGE, "is there a chat for meta", Some("Is there a chat for meta in beta?")),
    ("formats/wikibooks_be_noTitleListingV0.zim", "індыйская кухня", Some("Індыйская кухня")),
    ("formats/wikibooks_be_nons.zim", "руская кухня", Some("Руская кухня")),
    ("formats/wikibooks_be_withns.zim", "іспанская кухня", Some("Іспанская кухня")),
    ("formats/wikipedia_en_ray_charles_2015-06.zim", "when was quincy jones born", Some("Quincy Jones")),
    ("formats/wikipedia_en_ray_charles_novid_2018-10.zim", "a man and his soul", Some("A Man and His Soul")),
    ("formats/wikipedia_fr_test_2018-10.zim", "orbites heliosynchrones", Some("Orbite héliosynchrone")),
    ("formats/foo-zstd.zim", "this is article 12", None),
];
const STACK_EXCHANGE: &str = "formats/meta.esperanto.stackexchange.com_eng_all_2017-05.zim";

fn path(name: &str) -> PathBuf {
    PathBuf::from(shared("zims")).join(name)
}

#[test]
fn every_real_archive_opens_and_is_searched() {
    for (name, question, title) in ARCHIVES {
        let found = rung::search(&rung::library(path(name)).unwrap(), question).unwrap();
        assert!(title.map_or(found.is_empty(), |title| found.iter().any(|page| page.source.title == title)), "{name}");
        assert!(found.iter().all(|page| page.source.date.is_some() && !page.source.name.is_empty()), "{name}");
    }
}

#[test]
fn every_real_archive_is_listed_and_passes_its_check() {
    let (home, zims) = (Home::new(), shared("zims"));
    assert_eq!(home.run(&["library", "index", "--zim", &zims]).code, 0);
    let checked = home.run(&["library", "check", "--zim", &zims]);
    assert_eq!((checked.code, checked.stderr.as_str()), (0, ""), "{}", checked.stdout);
    let (ok, other): (Vec<_>, Vec<_>) = checked.stdout.lines().partition(|line| line.starts_with("ok "));
    // That one holds no HTML.
    assert!(
        ok.len() + 1 == ARCHIVES.len() && other[0].starts_with("warn") && other[0].contains("foo-zstd"),
        "{other:?}"
    );

    let listed = home.json(&["library", "list", "--zim", &zims]);
    let archives = listed["archives"].as_array().unwrap();
    let split = archives.iter().find(|archive| archive["file"].as_str().unwrap().ends_with(".zimaa")).unwrap();
    assert_eq!((&split["bytes"], &split["full_text"]), (&1_476_042.into(), &true.into()));
    assert_eq!(split["date"], "2015-06-02");
}

#[test]
fn entries_are_libzims_down_to_the_last_article() {
    let mut python = Command::new(tool("venv/bin/python"));
    python.args(["-c", include_str!("ask_libzim.py")]).args(ARCHIVES.map(|(name, ..)| path(name)));
    let theirs: Vec<Vec<[String; 3]>> = serde_json::from_value(Ran::from(python.output().unwrap()).json()).unwrap();

    for ((name, ..), entries) in ARCHIVES.iter().zip(theirs) {
        let zim = rung::archive(&path(name)).unwrap().zim;
        assert!(!entries.is_empty(), "{name}");
        for [path, title, md5] in entries {
            assert_eq!(zim.page_or_redirect(&path).unwrap().unwrap().title, title, "{name}");
            let content = zim.content(&zim.page(&path).unwrap().unwrap(), usize::MAX).unwrap();
            assert_eq!(hex::encode(Md5::digest(content)), md5, "{name}: {path}");
        }
    }
}

#[test]
fn a_library_of_several_languages_is_searched_as_one_even_without_indexes() {
    let library = rung::library(shared("zims")).unwrap();
    for (name, question, title) in ARCHIVES {
        let found = rung::titles(&library, question);
        assert!(title.is_none_or(|title| found.iter().any(|found| found == title)), "{name}: {found:?}");
    }
}

#[test]
fn a_split_archive_that_lacks_a_part_is_called_truncated() {
    let home = Home::new();
    for part in ["aa", "ab", "ad"] {
        let bytes = std::fs::read(path(&format!("formats/wikipedia_en_ray_charles_2015-06.zim{part}"))).unwrap();
        home.write(&format!("archives/ray.zim{part}"), bytes);
    }
    let listed = home.run(&["library", "list"]);
    assert!(listed.code == 2 && listed.stderr.contains("ray.zimaa: it is truncated"), "{}", listed.stderr);
}

#[test]
fn real_wikipedia_pages_give_prose_and_fields_without_their_apparatus() {
    for (name, page) in [
        ("english/wikipedia_en_ray_charles_maxi_2023-09.zim", "Ray_Charles"),
        ("formats/wikipedia_en_ray_charles_novid_2018-10.zim", "Ray_Charles.html"),
        ("formats/wikipedia_en_ray_charles_2015-06.zim", "Ray_Charles.html"),
    ] {
        let page = rung::archive(&path(name)).unwrap().document(page).unwrap().unwrap();
        let Body::Article(passages) = &page.body else { panic!("{name} gave no article") };
        assert!(matches!(&passages[0].content, Content::Prose(text) if text.starts_with("Ray Charles Robinson")));
        let is_birth = |content: &Content| matches!(content, Content::Field(cell) if cell.label == "Born" && cell.value.contains("Albany"));
        assert!(passages.iter().any(|passage| is_birth(&passage.content)), "{name}");
        let all = format!("{passages:?}");
        for junk in ["[1]", "citation needed", "Retrieved ", "This article is issued", "mw-parser-output", "[edit]"] {
            assert!(!all.contains(junk), "{name} holds {junk:?}");
        }
    }
}

#[test]
fn footers_and_tables_of_contents_are_left_out() {
    for (name, page, junk) in [
        ("formats/wikipedia_en_ray_charles_2015-06.zim", "A_Fool_for_You.html", "is issued from"),
        ("formats/wikipedia_fr_test_2018-10.zim", "Warrington.html", "Article détaillé"),
        ("formats/devdocs_en_sqlite_2025-04.zim", "lang_delete", "Table Of Contents"),
        ("formats/devdocs_en_sqlite_2025-04.zim", "lang_delete", "Public Domain"),
    ] {
        let page = rung::archive(&path(name)).unwrap().document(page).unwrap().unwrap();
        assert!(!format!("{:?}", page.body).contains(junk), "{name} holds {junk:?}");
    }
}

#[test]
fn a_real_thread_gives_its_answers_and_users_pages_are_not_offered() {
    let library = rung::library(path(STACK_EXCHANGE)).unwrap();
    let found = rung::search(&library, "is there a chat for meta").unwrap();
    assert!(matches!(&found[0].body, Body::Thread(posts) if posts[0].score > 0));
    assert_eq!(rung::titles(&library, "who is Andrew Grimm"), [""; 0]);
}
