//! Archives whose own index leaves their text out.

use serde_json::{Value, json};

use super::writer::{Entry, Zim};
use super::{article, ask, assert_answers, readable};
use crate::common::Home;
use crate::pdf;

const WATER: [[&str; 2]; 2] = [
    ["Keeping water", "Keep drinking water in clean containers, in a place that is cool and dark."],
    ["Wells", "The hand pump for deep wells was invented by Marta Lindqvist in the north of Sweden."],
];
const INVENTOR: &str = "who invented the hand pump for deep wells";

fn water() -> Vec<u8> {
    pdf::of_pages(&WATER.map(|[heading, words]| pdf::text(60, 150, 18, heading) + &pdf::text(60, 190, 10, words)))
}

fn zimgit(others: impl IntoIterator<Item = Entry>) -> Zim {
    let list = r#"var DATABASE = [
{'_id': '00000', 'ti': "A Villager's Water", 'dsc': 'On wells', 'aut': '', 'fp': ['Water (1).pdf']},
];"#;
    let entries = [
        Entry::page("home", "Water", "<p>Loading wells and pumps</p>"),
        Entry::file("database.js", "text/javascript", list),
        Entry::file("files/Water (1).pdf", "application/pdf", water()),
    ];
    Zim::new("zimgit-water_en", "Water Library", "nautiluszim 1.2", entries.into_iter().chain(others))
}

fn indexes(home: &Home) -> usize {
    let files = std::fs::read_dir(home.path().join("index/archives")).unwrap();
    files.filter(|file| file.as_ref().unwrap().path().extension().unwrap() == "db").count()
}

#[test]
fn a_collections_pdf_answers_by_its_listed_title_and_its_page() {
    let home = zimgit([Entry::file("files/broken.pdf", "application/pdf", "%PDF-1.4 and no more")]).home();
    let listed = home.run(&["library", "list"]);
    assert!(listed.stdout.contains("only 0% indexed") && !listed.stdout.contains("readable"), "{}", listed.stdout);
    assert!(listed.stderr.contains("in its place, you have Water Library"), "{}", listed.stderr);

    let [reply] = ask(&home, [INVENTOR]);
    assert_answers(&reply, "Marta Lindqvist");
    let cited = ["source", "title", "path", "page"].map(|field| &reply["citations"][0][field]);
    assert_eq!(json!(cited), json!(["Water Library", "A Villager's Water", "files/Water (1).pdf", 2]));

    let listed = &home.json(&["library", "list"])["archives"][0];
    assert_eq!(json!([listed["readable"], listed["documents"], listed["indexed"]]), json!([0.5, 2, null]));
}

#[test]
fn a_pdfs_numbered_steps_are_given_whole_with_their_warning() {
    let lines = [
        "WARNING: Boiling does not remove fuel from the water.",
        "1. Strain the water through a clean cloth.",
        "2. Bring it to a rolling boil for one minute.",
        "3. Let it cool in a covered pot.",
    ];
    let steps: String = lines.iter().zip(0..).map(|(line, at)| pdf::text(60, 190 + 24 * at, 10, line)).collect();
    let pages = [("Finding water", pdf::text(60, 190, 10, WATER[0][1])), ("Purifying water", steps)];
    let file = pdf::of_pages(&pages.map(|(heading, text)| pdf::text(60, 150, 18, heading) + &text));
    let home = zimgit([Entry::file("files/Field_Guide.pdf", "application/pdf", file)]).home();
    let [reply] = ask(&home, ["how do I purify water"]);
    assert_answers(&reply, "Step 3. Let it cool");
    let speech = reply["speech"].as_str().unwrap();
    assert!(["Field Guide", "page 2", "Step 1 of 3", "fuel"].iter().all(|words| speech.contains(words)), "{speech}");
}

#[test]
fn a_collection_of_scans_and_videos_is_warned_of() {
    let others = [
        Entry::file("files/scan.pdf", "application/pdf", pdf::of_pages(&[String::new()])),
        Entry::file("files/a.webm", "video/webm", ""),
    ];
    let home = zimgit(others).home();
    assert_eq!(home.run(&["library", "index"]).code, 0);
    let checked = home.run(&["library", "check"]);
    assert!(checked.code == 0 && checked.stdout.contains("about 33% readable: "), "{}", checked.stdout);
}

#[test]
fn a_crawled_sites_pdf_answers_beside_its_pages() {
    let file = Entry::file("health.test/wells.pdf", "application/pdf", water());
    let entries = [
        file.titled("Wells at Home").indexed_as(&WATER.concat().join(" ")),
        Entry::page("health.test/", "Health", "<main><p>Deep wells need a pump.</p></main>"),
    ];
    let home = Zim::new("health.test_en_all", "Health", "warc2zim 2.2", entries).home();
    let [reply] = ask(&home, [INVENTOR]);
    assert_answers(&reply, "Marta Lindqvist");
    assert_eq!((&reply["citations"][0]["title"], readable(&home)), (&json!("Wells at Home"), 1.0));
}

fn without_an_index() -> Zim {
    let others = (0..120).map(|number| article(&format!("Village {number}"), "<p>It is a village by a lake.</p>"));
    let page = article("Norrland", &format!("<p>{}</p>", WATER[1][1]));
    let mut zim = Zim::new("wikipedia_en_old", "Wikipedia", "mwoffliner 1.0", others.chain([page]));
    zim.has_index = false;
    zim
}

#[test]
fn an_archive_with_no_index_is_found_by_its_text_even_after_ours_is_damaged() {
    let home = without_an_index().home();
    assert_eq!(home.run(&["library", "index"]).code, 0);
    for file in std::fs::read_dir(home.path().join("index/archives")).unwrap() {
        std::fs::write(file.unwrap().path(), "rubbish after a power cut".repeat(500)).unwrap();
    }
    let [reply] = ask(&home, [INVENTOR]);
    assert_answers(&reply, "Marta Lindqvist");
    assert_eq!(reply["citations"][0]["path"], "Norrland");
}

#[test]
fn an_archive_that_cannot_be_indexed_is_not_said_to_hold_nothing() {
    let home = without_an_index().home();
    home.write("index/archives", "a file in the folder's place");
    let indexed = home.run(&["library", "index"]);
    assert!(indexed.code == 2 && indexed.stderr.contains("could not index Wikipedia"), "{}", indexed.stderr);
    let [reply] = ask(&home, [INVENTOR]);
    assert!(reply["answer"] == Value::Null && reply["trail"].to_string().contains("only 0% indexed"), "{reply}");
}

#[test]
fn a_new_editions_index_takes_the_place_of_the_old_one() {
    let home = Home::new();
    for _edition in 0..2 {
        zimgit([]).write(&home);
        assert_eq!((home.run(&["library", "index"]).code, indexes(&home)), (0, 1));
    }
}
