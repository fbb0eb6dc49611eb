//! The file: its formats, and sharing it.

use std::process::Stdio;

use crate::common::{Home, Ran};
use crate::support::{assert_answers, files};

const SCHEMA: &str = "SELECT name || ': ' || coalesce(sql, '') FROM sqlite_schema ORDER BY name";

#[test]
fn a_database_of_each_format_opens_whole() {
    let new = Home::new();
    let current = new.memory(&["stats"])["format"].as_u64().unwrap() as u32;

    for format in 1..=current {
        let home = Home::with_format(format);
        assert_eq!(home.sql::<u32>("PRAGMA user_version"), [format]);
        let tables =
            home.sql::<String>("SELECT name FROM sqlite_schema WHERE type = 'table' AND sql NOT LIKE '%VIRTUAL%' AND name NOT IN ('subjects', 'web_pages_to_index') AND name NOT LIKE 'entry_%'");
        let counts = || tables.iter().map(|table| (table, home.count(table))).collect::<Vec<_>>();
        let before = counts();

        assert_eq!(home.memory(&["stats"])["format"], current);

        assert_eq!(counts(), before, "format {format}");
        assert_eq!(home.sql::<String>(SCHEMA), new.sql::<String>(SCHEMA), "a released migration was edited");
        home.assert_intact();
        let [code, stopcock] = home.ask(&[], ["what is the gate code", "where is our stopcock"]);
        assert_answers(&code, "9023");
        assert_answers(&stopcock, "sink");
        assert!(home.run(&["inbox", "2"]).stdout.contains("chimney sweep"));
        assert_eq!(home.count("web_pages"), 1);
        assert_eq!(home.run(&["token", "list"]).stdout.contains("kitchen"), format >= 2);
        assert_eq!(home.remember(&["The gate code is 5566."])[0]["status"], "replaced");
        home.memory(&["sleep"]);
        assert_eq!(home.count("scores"), home.count("memories WHERE kind IN ('fact', 'turn', 'journal')"));
    }
}

#[test]
fn what_other_language_rules_derived_is_derived_again() {
    let home = Home::with_format(4);
    let derived = || {
        home.sql::<String>(
            "SELECT asked || statement FROM facts WHERE asked IS NOT NULL UNION ALL SELECT wording FROM tickets WHERE id = 2
             UNION ALL SELECT wording FROM wrong_answers UNION ALL SELECT id || asserts FROM turns
             UNION ALL SELECT id || word FROM subjects ORDER BY 1",
        )
    };
    home.memory(&["stats"]);
    let (fresh, embedded) = (derived(), home.count("entries WHERE model > ''"));
    for spoil in [
        "UPDATE facts SET asked = 'stale', statement = 'Stale.' WHERE asked IS NOT NULL",
        "UPDATE tickets SET wording = 'stale' WHERE id = 2",
        "UPDATE wrong_answers SET wording = 'stale'",
        "UPDATE turns SET asserts = NOT asserts",
        "DELETE FROM subjects",
        "DELETE FROM web_pages_to_index",
        "INSERT OR REPLACE INTO web_page_words (rowid, words) VALUES (1, 'stale')",
    ] {
        home.sql::<u8>(spoil);
    }
    home.memory(&["stats"]);
    assert_ne!(derived(), fresh, "nothing is derived while the version stands");

    home.sql::<u8>("UPDATE derivation SET version = 'earlier'");
    home.memory(&["stats"]);

    assert_eq!(derived(), fresh);
    assert_eq!(home.count("entries WHERE model > ''"), embedded);
    home.memory(&["sleep"]);
    assert_eq!(["stale", "stopcock"].map(|word| home.count(&format!("web_page_words('{word}')"))), [0, 1]);
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let home = Home::with_format(3);
    home.sql::<u8>("PRAGMA user_version = 99");
    let before = std::fs::read(home.database()).unwrap();

    for args in
        [&["remember", "The saw is in the shed."][..], &["memory", "recall", "gate"], &["memory", "sleep"], &["inbox"]]
    {
        let ran = home.run(args);
        assert!(ran.code == 2 && ran.stderr.contains("newer release"), "{args:?}: {}", ran.stderr);
    }
    let reply = home.json(&["ask", "what is our gate code"]);

    assert_eq!(reply["trail"][0]["outcome"], "unavailable", "{reply}");
    assert!(std::fs::read(home.database()).unwrap() == before);
    assert_eq!(files(home.path()).into_keys().collect::<Vec<_>>(), ["rungs.db"]);
}

#[test]
fn a_file_that_is_no_database_is_named_and_left_alone() {
    let home = Home::new();
    let letter = "Dear Ida, this is no database. ".repeat(200);
    home.write("rungs.db", &letter);

    let ran = home.run(&["memory", "working", "Oil the gate"]);

    assert!(ran.code == 2 && ran.stderr.contains("rungs.db is damaged or is not a database"), "{}", ran.stderr);
    assert_eq!(files(home.path())["rungs.db"], letter);
}

#[test]
fn several_processes_can_be_the_first_to_open_it() {
    let home = Home::new();
    let start = |item: u32| {
        let mut command = home.command(&["memory", "working", &format!("Errand {item}")]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };

    for writer in (0..8).map(start).collect::<Vec<_>>() {
        let ran = Ran::from(writer.wait_with_output().unwrap());
        assert_eq!(ran.code, 0, "{}", ran.stderr);
    }
    assert_eq!(home.count("working"), 8);
}

#[cfg(unix)]
#[test]
fn files_with_private_facts_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    home.export("out");
    home.memory(&["backup", home.path().join("backup.db").to_str().unwrap()]);

    for name in ["rungs.db", "backup.db", "out/memory.jsonl"] {
        assert_eq!(home.path().join(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
}
