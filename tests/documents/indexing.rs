//! Files that come, change, go or cannot be read.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::Home;
use crate::pdf::{lines, of_pages, of_streams, stream};
use crate::running::Running;
use crate::{DISHWASHER, GENERATOR};

fn listed(home: &Home, path: &str) -> Value {
    let all = home.json(&["library", "list"]);
    all["documents"].as_array().unwrap().iter().find(|listing| listing["path"] == path).cloned().unwrap_or_default()
}

fn problem(home: &Home, path: &str) -> String {
    listed(home, path)["problem"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn each_file_that_cannot_be_read_is_named_with_its_cause_and_the_others_are_read() {
    let page = lines(50, 200, &["The pump must be primed before it is used."]);
    let key = "ab".repeat(32);
    let password = format!("/ID [<ab> <ab>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>");
    let picture = "595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI".to_owned();
    // Each filter makes the two bytes 64 times as many, and passes on the ends of the filters after it.
    let ends = (1..6).fold("80".to_owned(), |ends, _| format!("{:02x}{ends}80", ends.len() / 2 - 1));
    let balloon =
        stream(&format!("/Filter [/ASCIIHexDecode {}]", "/RunLengthDecode ".repeat(6)), &format!("8181{ends}>"));
    let files = [
        ("scan.pdf", of_pages(&[picture]), "scanned"),
        ("locked.pdf", of_streams(&[stream("", &page)], &[], &password), "encrypted"),
        ("torn.pdf", b"%PDF-1.4\n1 0 obj".to_vec(), "damaged"),
        ("torn.docx", b"PK".to_vec(), "damaged"),
        ("balloon.pdf", of_streams(&[balloon], &[], ""), "too much time or memory"),
        ("endless.pdf", of_pages(&vec![String::new(); 10_001]), "10000 pages"),
        ("blank.txt", b"\n".to_vec(), "no text"),
        ("sheet.xls", b"x".to_vec(), "kind of file"),
    ];
    let home = Home::new();
    home.write("documents/Pump.PDF", of_pages(&[page]));
    files.iter().for_each(|(name, bytes, _)| drop(home.write(&format!("documents/{name}"), bytes)));
    for (name, _, cause) in files {
        assert!(problem(&home, name).contains(cause), "{name}: {}", listed(&home, name));
    }
    let pump = listed(&home, "Pump.PDF");
    assert!(pump["problem"].is_null() && pump["pages"] == 1, "{pump}");
}

/// It takes the reader's whole allowance of time.
#[cfg(feature = "full-tests")]
#[test]
fn a_pdf_that_would_draw_for_ever_is_stopped() {
    let form = |at: usize| {
        let content = if at < 11 { format!("/X{} Do ", at + 1).repeat(20) } else { String::new() };
        stream("/Subtype /Form /BBox [0 0 595 842] /Resources 3 0 R", &content)
    };
    let home = Home::new();
    home.write("documents/loop.pdf", of_streams(&[stream("", "/X0 Do")], &(0..12).map(form).collect::<Vec<_>>(), ""));
    assert!(problem(&home, "loop.pdf").contains("too much time or memory"));
}

#[test]
fn an_unchanged_file_is_not_read_again_and_a_damaged_index_is_made_anew() {
    let home = Home::new();
    let file = home.write("documents/manual.md", GENERATOR);
    let title = listed(&home, "manual.md")["title"].clone();
    // The same size and time, so only reading it would show the change.
    let modified = file.metadata().unwrap().modified().unwrap();
    home.write("documents/manual.md", GENERATOR.replace("PG2200", "PG3300"));
    std::fs::File::options().write(true).open(&file).unwrap().set_modified(modified).unwrap();
    assert_eq!(listed(&home, "manual.md")["title"], title);

    for entry in home.path().join("index").read_dir().unwrap() {
        std::fs::write(entry.unwrap().path(), [7; 8192]).unwrap();
    }
    assert!(listed(&home, "manual.md")["title"].as_str().unwrap().contains("PG3300"));
}

#[test]
fn a_removed_file_leaves_no_word_in_the_index() {
    let home = Home::new();
    home.write("documents/manual.md", GENERATOR);
    let file = home.write("documents/note.txt", "The zyxwvu is kept in the shed.");
    let is_indexed = || {
        home.run(&["library", "list"]);
        let files = home.path().join("index").read_dir().unwrap().map(|entry| std::fs::read(entry.unwrap().path()));
        files.flatten().any(|bytes| bytes.windows(5).any(|word| word == b"yxwvu"))
    };
    assert!(is_indexed());
    std::fs::remove_file(file).unwrap();
    assert!(!is_indexed());
}

#[test]
fn the_server_notices_a_file_that_is_dropped_in_changed_and_removed() {
    let server = Running::start(Home::new(), &["--only", "documents"]);
    let visitor = server.visitor(None);
    let ask = || {
        visitor.ask("how do I turn on the dishwasher's child lock")["answer"].as_str().unwrap_or_default().to_owned()
    };
    let comes_to_say = |words: &str| {
        let began = Instant::now();
        while !ask().contains(words) {
            assert!(began.elapsed() < Duration::from_secs(120), "{}", server.log());
            std::thread::sleep(Duration::from_secs(1));
        }
    };
    server.home.write("documents/dishwasher.md", DISHWASHER);
    comes_to_say("four seconds");
    let file = server.home.write("documents/dishwasher.md", DISHWASHER.replace("four seconds", "nine long seconds"));
    assert!(!ask().contains("four seconds"));
    comes_to_say("nine long seconds");
    std::fs::remove_file(file).unwrap();
    assert_eq!(ask(), "");
}
