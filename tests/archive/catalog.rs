//! `rungs library search` and `get`.

use serde_json::Value;

use crate::common::Home;
use crate::kiwix::Mirror::{Breaks, Corrupt, Good, IgnoresRange, Missing};
use crate::kiwix::{Book, Kiwix, Mirror};

const GET: [&str; 3] = ["library", "get", "ifixit_en_all"];
const FILE: &str = "archives/ifixit_en_all_2025-12.zim";
const PART: &str = "archives/ifixit_en_all_2025-12.zim.part";

fn ifixit(mirrors: &[Mirror]) -> Book {
    Book { mirrors: mirrors.to_vec(), ..Book::new("ifixit_en_all_2025-12", "iFixit") }
}

fn catalog() -> Kiwix {
    let mut books = vec![Book::new("ted_en_all_2026-01", "Talks"); 10];
    books.extend([
        Book::new("ifixit_en_all_2024-10", "iFixit"),
        ifixit(&[Good]),
        Book::new("wikipedia_en_all_maxi_2026-02", "Wikipedia"),
        Book::new("wikipedia_en_all_nopic_2026-02", "Wikipedia"),
        Book { language: "fra", ..Book::new("wikipedia_fr_all_nopic_2026-01", "Wikipédia") },
        Book::new("diy.stackexchange.com_en_all_2026-02", "Home Improvement Q&amp;A"),
        Book::new("cooking.stackexchange.com_en_all_2026-02", "Seasoned Advice"),
        Book::new("mechanics.stackexchange.com_en_all_2026-02", "Motor Vehicles"),
        Book::new("zimgit-water_en_2024-08", "Water"),
        Book::new("zimgit-medicine_en_2024-08", "Medical Library"),
        Book::new("zimgit-food-preparation_en_2025-04", "Food"),
        Book::new("zimgit-post-disaster_en_2024-05", "After a Disaster"),
        Book::new("medlineplus.gov_en_all_2025-01", "MedlinePlus"),
        Book::new("wikipedia_en_medicine_nopic_2026-04", "WikiMed"),
    ]);
    Kiwix::start(books)
}

fn search(home: &Home, arguments: &[&str]) -> Vec<String> {
    let found = home.json(&[&["library", "search"], arguments].concat());
    found.as_array().unwrap().iter().map(|found| found["file"].as_str().unwrap().to_owned()).collect()
}

fn read(home: &Home, file: &str) -> Option<Vec<u8>> {
    std::fs::read(home.path().join(file)).ok()
}

#[test]
fn search_shows_the_newest_editions_and_keeps_its_words_at_home() {
    let kiwix = catalog();
    let home = kiwix.home();
    assert_eq!(search(&home, &["IFIXIT"]), ["ifixit_en_all_2025-12.zim"]);
    assert_eq!(kiwix.requests(), ["/catalog/v2/entries?count=-1&lang=eng"]);
    assert_eq!(search(&home, &["q&a", "home"]), ["diy.stackexchange.com_en_all_2026-02.zim"]);
    assert_eq!(search(&home, &["wikipedia", "--language", "FRA"]), ["wikipedia_fr_all_nopic_2026-01.zim"]);
    assert_eq!(search(&home, &["wikipedia", "--language", "all"]).len(), 4);

    let nothing = home.run(&["library", "search", "gardening"]);
    assert!(nothing.code == 1 && nothing.stdout.contains("--language all"), "{}", nothing.stdout);
}

#[test]
fn a_catalog_that_nests_without_end_is_refused() {
    for opening in ["<a>", "<a b='/>'>", "<a><!-- </a> -->"] {
        let title = opening.repeat(100_000).leak();
        let ran = Kiwix::start(vec![Book::new("ifixit_en_all_2025-12", title)]).home().run(&["library", "search", "x"]);
        assert!(ran.code == 2 && ran.stderr.contains("nested"), "{opening}: {}", ran.stderr);
    }
}

#[test]
fn the_starter_set_is_suggested_and_downloaded_into_the_library() {
    let kiwix = catalog();
    let home = kiwix.home();
    let shown = home.run(&["library", "search"]).stdout;
    assert!(["wikipedia_en_all_nopic", "KiB", "--starter"].iter().all(|word| shown.contains(word)), "{shown}");

    let got = home.run(&["library", "get", "--starter"]);
    assert_eq!((got.code, got.stdout.lines().count()), (0, 5), "{}", got.stderr);
    assert_eq!(read(&home, FILE), Some(ifixit(&[]).bytes));
    let listed = home.json(&["library", "list"]);
    let samples: Vec<&Value> = listed["archives"].as_array().unwrap().iter().map(|found| &found["sample"]).collect();
    assert_eq!(samples, [false; 5]);

    kiwix.requests();
    assert_eq!(home.run(&GET).code, 0);
    assert_eq!(kiwix.requests(), ["/catalog/v2/entries?count=-1"], "what is there is not fetched again");
}

#[test]
fn the_outage_set_is_suggested_beside_it_and_downloaded_by_itself() {
    let home = catalog().home();
    let shown = home.run(&["library", "search"]).stdout;
    let (starter, outage) = shown.split_once("--outage").unwrap();
    assert!(starter.contains("ifixit_en_all") && outage.contains("zimgit-water_en"), "{shown}");

    let got = home.run(&["library", "get", "--outage"]);
    assert_eq!((got.code, got.stdout.lines().count(), read(&home, FILE)), (0, 6, None), "{}", got.stderr);
}

#[test]
fn an_interrupted_download_resumes_at_a_mirror_that_honours_ranges() {
    let kiwix = Kiwix::start(vec![ifixit(&[Breaks])]);
    let home = kiwix.home();
    let broken = home.run(&GET);
    assert!(broken.code == 2 && read(&home, FILE).is_none(), "{}", broken.stderr);
    let kept = read(&home, PART).unwrap().len();
    assert!(kept > 0);

    *kiwix.books.lock().unwrap() = vec![ifixit(&[IgnoresRange, Good])];
    assert_eq!(home.run(&GET).code, 0);
    assert_eq!(kiwix.requests().last().unwrap(), &format!("/Good/ifixit_en_all_2025-12.zim {kept}-"));
    assert_eq!((read(&home, FILE), read(&home, PART)), (Some(ifixit(&[]).bytes), None));
}

#[test]
fn the_file_comes_out_whole_whatever_the_mirrors_do_and_whatever_was_left() {
    let whole = ifixit(&[]).bytes;
    for (mirrors, left) in [
        (&[Missing, Corrupt, Breaks, Good][..], &[][..]),
        (&[IgnoresRange], &whole[..1_000]),
        (&[Good], &whole),
        (&[Good], b"rubbish after a power cut"),
    ] {
        let home = Kiwix::start(vec![ifixit(mirrors)]).home();
        home.write(PART, left);
        let got = home.run(&GET);
        assert!(got.code == 0 && read(&home, FILE).as_ref() == Some(&whole), "{mirrors:?}: {}", got.stderr);
    }
}

#[test]
fn a_download_that_fails_its_checksum_is_not_kept() {
    let home = Kiwix::start(vec![ifixit(&[Corrupt])]).home();
    let got = home.run(&GET);
    assert!(got.code == 2 && got.stderr.contains("checksum"), "{}", got.stderr);
    assert_eq!((read(&home, FILE), read(&home, PART)), (None, None));
}

#[test]
fn nothing_is_downloaded_unless_all_of_it_fits() {
    let huge = Book { stated_size: 1 << 60, ..Book::new("everything_en_all_2026-01", "Everything") };
    let kiwix = Kiwix::start(vec![ifixit(&[Good]), huge]);
    let got = kiwix.home().run(&["library", "get", "ifixit_en_all", "everything_en_all"]);
    assert!(got.code == 2 && got.stderr.contains("free; make room"), "{}", got.stderr);
    assert!(kiwix.requests().iter().all(|request| !request.starts_with("/Good")));
}

#[test]
fn an_earlier_edition_and_a_folder_outside_the_library_are_pointed_out() {
    let home = catalog().home();
    let earlier = home.write("disk/ifixit_en_all_2024-10.zim", crate::SAMPLE);
    let got = home.run(&[&GET[..], &["--to", earlier.parent().unwrap().to_str().unwrap()]].concat());
    assert!(got.code == 0 && earlier.exists() && read(&home, "disk/ifixit_en_all_2025-12.zim").is_some());
    for advice in ["2024-10.zim is an earlier edition", "to `paths` under [library]"] {
        assert!(got.stderr.contains(advice), "{}", got.stderr);
    }
}

#[test]
fn a_wrong_name_an_agent_and_a_catalog_that_is_none_are_each_told_why() {
    let kiwix = catalog();
    let catalog_at = |path: &str| Home::with_settings(&format!("[library]\ncatalog_url = '{}/{path}'", kiwix.root));
    for (home, arguments, words) in [
        (kiwix.home(), &["get", "wikipedia_en_all"][..], "it has wikipedia_en_all_maxi, wikipedia_en_all_nopic"),
        (kiwix.home(), &["get", "gardening"], "rungs library search"),
        (kiwix.home(), &["get", "ifixit_en_all", "--agent"], "only a person"),
        (kiwix.home(), &["search", "wiki", "--language", "en"], "three letters"),
        (catalog_at("portal"), &["search"], "not a Kiwix catalog"),
        (catalog_at("gone"), &["search"], "404"),
        (Home::with_settings("[library]\ncatalog_url = 'kiwix'"), &["search"], "catalog_url"),
    ] {
        let ran = home.run(&[&["library"], arguments].concat());
        assert!(ran.code == 2 && ran.stderr.contains(words), "{arguments:?}: {}", ran.stderr);
    }
}

#[test]
fn the_catalog_can_neither_choose_a_path_nor_steer_the_terminal() {
    let books = [("..%2F..%2Fout_2026-01", "Odd"), (".hidden_2026-01", "Odd"), ("plain_2026-01", "Odd&#x9B;2J")];
    let home = Kiwix::start(books.map(|(stem, title)| Book::new(stem, title)).to_vec()).home();
    assert_eq!(search(&home, &["odd"]), ["plain_2026-01.zim"]);
    assert!(home.run(&["library", "search", "odd"]).stdout.contains("Odd 2J"));
}
