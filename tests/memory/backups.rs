//! The server's daily backups, and restoring one.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::Home;
use crate::running::{Running, eventually};
use crate::support::{assert_answers, files, id};

impl Home {
    fn backups(&self) -> Vec<PathBuf> {
        let listed = self.memory(&["backups"]);
        listed.as_array().unwrap().iter().map(|backup| backup["path"].as_str().unwrap().into()).collect()
    }

    fn back_up_to(&self, name: &str) -> String {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        self.memory(&["backup", path.to_str().unwrap()])["path"].as_str().unwrap().to_owned()
    }

    fn fact_texts(&self) -> Vec<Value> {
        self.memory(&["facts"]).as_array().unwrap().iter().map(|fact| fact["text"].clone()).collect()
    }
}

#[test]
fn the_server_keeps_a_few_daily_backups_and_touches_no_other_file() {
    let home = Home::with_format(3);
    let old = ["2025-03-01", "2025-03-02", "2025-03-03", "2999-01-01"];
    let old = old.map(|day| PathBuf::from(home.back_up_to(&format!("backups/rungs-{day}.db"))));
    let mine = home.write("backups/holiday.db", "mine");

    let server = Running::start(home, &[]);
    eventually("the backup", || server.log().contains("made the backup").then_some(()));

    let kept = server.home.backups();
    assert_eq!(kept[1..], [old[2].clone(), old[1].clone()]);
    assert!(mine.exists() && !old[3].exists());
    let elsewhere = Home::new();
    elsewhere.memory(&["restore", kept[0].to_str().unwrap()]);
    assert_eq!(elsewhere.fact_texts(), server.home.fact_texts());
    assert_eq!(elsewhere.count("tokens"), 0, "nothing says that they were not revoked");
    assert_eq!(server.home.run(&["--agent", "memory", "backups"]).code, 2);
}

#[test]
fn forget_erases_from_the_backups_and_leaves_the_rest_of_them() {
    let home = Home::new();
    home.remember(&["The bunker password is walrus-12-heron.", "The ladder is in the shed."]);
    home.log(&[], &[json!({"text": "I'll try quokka-77-zebra next."})]);
    let before_the_fact = home.back_up_to("backups/rungs-2025-03-01.db");
    let stored = home.remember(&["The bunker password is quokka-77-zebra."]);
    home.back_up_to("backups/rungs-2025-03-02.db");
    home.write("backups/rungs-2025-03-03.db", "damaged, but quokka-77-zebra can be read in it");
    home.write("backups/rungs-draft.db", "half made, with quokka-77-zebra");

    assert_eq!(home.json(&["forget", id(&stored[0])])["backups"], 3);

    for (name, text) in files(home.path()) {
        assert!(!text.contains("quokka") && !text.contains("walrus"), "it is in {name}");
    }
    home.memory(&["restore", &before_the_fact]);
    assert_eq!(home.fact_texts(), ["The ladder is in the shed."]);
    home.assert_intact();
}

#[test]
fn the_last_backup_of_a_lost_database_outlasts_those_of_the_new_one() {
    let home = Home::with_settings("memory.daily_backups = 1");
    home.log(&[], &[json!({"text": "Good morning."})]);
    let [older, last] =
        ["01", "02"].map(|day| PathBuf::from(home.back_up_to(&format!("backups/rungs-2025-03-{day}.db"))));

    let server = Running::start(home, &[]);
    eventually("the backup", || server.log().contains("made the backup").then_some(()));

    assert!(last.exists() && !older.exists());
}

#[test]
fn forget_reaches_the_folder_that_was_used_before_and_deletes_no_sound_backup() {
    let home = Home::with_settings("memory.backup_folder = 'stick'");
    let stored = home.remember(&["The bunker password is quokka-77-zebra."]);
    let earlier = home.back_up_to("backups/rungs-2025-03-01.db");
    let newer = home.back_up_to("stick/rungs-2025-03-02.db");
    let mut bytes = fs::read(&newer).unwrap();
    bytes[60..64].copy_from_slice(&99_u32.to_be_bytes());
    fs::write(&newer, &bytes).unwrap();

    let forgotten = home.json(&["forget", id(&stored[0])]);

    assert!(!String::from_utf8_lossy(&fs::read(earlier).unwrap()).contains("quokka"));
    assert!(
        forgotten["backups"] == 1 && forgotten["copies"].as_array().unwrap().contains(&json!(newer)),
        "{forgotten}"
    );
    assert_eq!(fs::read(newer).unwrap(), bytes);
}

#[test]
fn a_restore_does_not_bring_back_a_turn_that_was_hidden_since() {
    let home = Home::new();
    home.log(&[], &[json!({"text": "The safe's code is quokka-77-zebra."})]);
    let backup = home.back_up_to("monday.db");
    home.json(&["remember", "--private", "The safe's code is quokka-77-zebra."]);

    home.memory(&["restore", &backup]);

    let recalled = |flags: &[&str]| home.run(&[flags, &["memory", "recall", "the safe's code"]].concat()).stdout;
    assert!(recalled(&[]).contains("quokka") && !recalled(&["--agent"]).contains("quokka"));
}

#[test]
fn forget_names_a_backup_folder_that_it_cannot_reach() {
    let home = Home::with_settings("memory.backup_folder = 'unplugged'");
    let stored = home.remember(&["The ladder is in the shed."]);
    let folder = home.path().join("unplugged");
    assert_eq!(home.json(&["forget", id(&stored[0])])["copies"], json!([folder]));
    assert!(!folder.exists());
}

#[test]
fn a_restore_waits_for_the_server_and_revives_no_token_secret_or_ticket_number() {
    let home = Home::new();
    let stored = home.remember(&["The gate code is 4471.", "The will is in the desk."]);
    let token = |name| home.json(&["token", "create", name])["token"].as_str().unwrap().to_owned();
    let lost = token("lost");
    let backup = home.back_up_to("monday.db");
    let (untouched, new) = (fs::read(&backup).unwrap(), token("new"));
    assert_eq!(home.run(&["token", "revoke", "lost"]).code, 0);
    home.remember(&["The gate code is 9023."]);
    home.memory(&["edit", id(&stored[1]), "--private"]);
    assert_eq!(home.json(&["ask", "--only", "memory", "where is our stopcock"])["ticket"], "1");

    let mut server = Running::start(home, &[]);
    let refused = server.home.run(&["memory", "restore", &backup]);
    assert!(refused.code == 2 && refused.stderr.contains("a server is running"), "{}", refused.stderr);
    server.terminate();
    assert_eq!(server.home.run(&["--agent", "memory", "restore", &backup]).code, 2);
    let restored = server.home.memory(&["restore", &backup]);

    let server = server.restart(&[]);
    assert_eq!([lost, new].map(|token| server.visitor(Some(&token)).get("/v1/memory/facts").status), [401, 200]);
    assert_answers(&server.home.ask(&[], ["what is the gate code"])[0], "4471");
    assert!(!server.home.run(&["--agent", "memory", "facts"]).stdout.contains("desk"));
    assert_eq!(server.home.json(&["ask", "--only", "memory", "who is our chimney sweep"])["ticket"], "2");
    assert_eq!(fs::read(&backup).unwrap(), untouched);

    let undone = Home::new();
    undone.memory(&["restore", restored["replaced"].as_str().unwrap()]);
    assert!(undone.fact_texts().contains(&json!("The gate code is 9023.")));
}

#[test]
fn a_backup_of_any_format_takes_the_place_of_a_damaged_database() {
    for format in 1..=5 {
        let (old, home) = (Home::with_format(format), Home::new());
        let rubble = "not a database, though long enough to pass for the start of one";
        home.write("rungs.db", rubble);

        let restored = home.memory(&["restore", old.database().to_str().unwrap()]);

        assert_eq!(fs::read_to_string(restored["replaced"].as_str().unwrap()).unwrap(), rubble);
        assert_eq!(home.export("out"), old.export("out"));
        home.assert_intact();
    }
}

#[test]
fn what_is_no_sound_backup_is_refused_and_changes_nothing() {
    let home = Home::with_format(3);
    let (before, whole) = (home.export("out"), fs::read(home.back_up_to("whole.db")).unwrap());
    let changed = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();

    for (path, cause) in [
        (home.path().join("missing.db"), "is no file"),
        (home.database(), "the database itself"),
        (home.write("empty.db", ""), "no backup of Rungs"),
        (home.path().join("out/memory.jsonl"), "memory import"),
        (home.write("half.db", &whole[..whole.len() / 2]), "damaged"),
        (home.write("holed.db", changed(4096, &[0xff; 4096])), "damaged"),
        (home.write("newer.db", changed(60, &99_u32.to_be_bytes())), "newer release"),
    ] {
        let ran = home.run(&["memory", "restore", path.to_str().unwrap()]);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
    }
    assert_eq!(home.export("out"), before);
    assert!(!home.path().join("restoring.db").exists());
}
