//! Exports, imports and backups.

use serde_json::json;

use crate::common::Home;
use crate::support::{assert_answers, files, id};

fn import(into: &Home, lines: impl AsRef<[u8]>) -> crate::common::Ran {
    into.pipe(&["memory", "import", "-", "--json"], lines)
}

#[test]
fn export_import_and_export_give_the_same_files() {
    let (old, new) = (Home::with_format(3), Home::new());
    let first = old.export("out");
    assert!(
        first.keys().any(|name| name.starts_with("memories/"))
            && first.keys().any(|name| name.starts_with("summaries/"))
    );

    let imported = import(&new, &first["memory.jsonl"]).json();

    assert_eq!(imported, json!({"added": old.count("memories"), "unchanged": 0}));
    assert_eq!(new.export("out"), first);
    assert_eq!(import(&new, &first["memory.jsonl"]).json()["added"], 0);
    assert_eq!(new.export("out"), first);
    assert_answers(&new.ask(&[], ["what is the gate code"])[0], "9023");
}

#[test]
fn an_export_holds_every_table_that_cannot_be_rebuilt() {
    let home = Home::with_format(3);
    let lines = home.export("out").remove("memory.jsonl").unwrap();
    let not_memory =
        "audit answers_given copies derivation subjects tickets notices deliveries tried_archives listeners tokens";

    for table in home.sql::<String>("SELECT name FROM sqlite_schema WHERE type = 'table'") {
        let is_left_out = ["entr", "web_", "sqlite_"].iter().any(|start| table.starts_with(start))
            || not_memory.split(' ').any(|name| name == table);
        if !is_left_out {
            assert_eq!(
                lines.matches(&format!("{{\"table\":\"{table}\"")).count() as u32,
                home.count(&table),
                "{table}"
            );
        }
    }
}

#[test]
fn an_import_as_an_editor_saves_it_gives_the_same_memory() {
    let clean = Home::with_format(3).export("out");
    let windows = format!("\u{feff}\r\n{}\r\n", clean["memory.jsonl"].replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();

    for saved in [windows.into_bytes(), utf16] {
        let home = Home::new();
        import(&home, saved).json();
        assert_eq!(home.export("out"), clean);
    }
}

#[test]
fn a_bad_import_names_its_fault_and_adds_nothing() {
    let lines = Home::with_format(3).export("out").remove("memory.jsonl").unwrap();
    let home = Home::new();
    let cut_short = lines.lines().take(9).collect::<Vec<_>>().join("\n");

    for (damaged, cause) in [
        (String::new(), "is empty"),
        ("# Core facts".to_owned(), "not the header"),
        (cut_short, "cut short"),
        (lines.replacen("\"text\":\"The gate code is 4471.", "\"text\":\"", 1), "its text is empty"),
        (lines.replacen("\"rungs_memory\":", "\"rungs_memory\":9", 1), "newer release"),
        (lines.replacen("\"table\":\"facts\"", "\"table\":\"tokens\"", 1), "no table \"tokens\""),
        (lines.replacen("\"door\":\"person\"", "\"door) --\":\"person\"", 1), "no column"),
        (lines.replace("\"door\":\"person\"", "\"door\":\"agent\""), "only_a_person_gives_a_fact"),
        (lines.replacen("\"source\":\"", "\"source\":\"x", 1), "not in the file"),
        (lines.replacen("\"dimensions\":\"{", "\"dimensions\":\"{{", 1), "cannot be read"),
        (format!("{lines}{}", "x".repeat(5 << 20)), "over 4 MiB"),
    ] {
        let ran = import(&home, damaged);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
    }
    assert_eq!(home.count("memories"), 0);
}

#[test]
fn an_import_brings_the_other_copys_corrections_and_secrets() {
    let (laptop, server) = (Home::new(), Home::new());
    laptop.log(&[], &[json!({"text": "The gate code is 4471."})]);
    laptop.remember(&["The gate code is 4471.", "The will is in the desk."]);
    import(&server, &laptop.export("out")["memory.jsonl"]).json();
    server.memory(&["log", "I promise to oil the gate."]);
    server.memory(&["sleep"]);
    laptop.remember(&["The gate code is 9023."]);
    laptop.json(&["remember", "--private", "The will is in the desk."]);
    laptop.memory(&["sleep"]);

    import(&server, &laptop.export("out")["memory.jsonl"]).json();
    server.memory(&["sleep"]);

    assert_answers(&server.ask(&[], ["what is the gate code"])[0], "9023");
    assert!(!server.run(&["--agent", "memory", "timeline"]).stdout.contains("desk"));
    let summaries = server.sql::<String>("SELECT text FROM memories WHERE kind = 'summary'").concat();
    assert!(summaries.contains("oil the gate") && summaries.contains("9023"), "{summaries}");
}

#[test]
fn the_site_holds_only_what_was_approved_and_as_text() {
    let home = Home::new();
    home.remember(&["Ida studies in Leeds.", "Ida's exams are in June.", "Ida travels by train."]);
    let news = "I am so proud and happy, <b>Ida</b> passed her exam at Leeds on 4 June and needs a train ticket!";
    let logged = home.log(&[], &[json!({"text": news}), json!({"text": "I promise to sweep the chimney."})]);
    home.memory(&["sleep"]);
    let site = || {
        let folder = home.path().join("site");
        home.memory(&["export", "--site", folder.to_str().unwrap()]);
        files(&folder).into_values().collect::<String>()
    };
    assert!(!site().contains("Ida"));

    logged.iter().for_each(|turn| drop(home.memory(&["approve", id(turn)])));
    let page = site();
    assert!(page.contains("passed her exam") && !page.contains("<b>"), "{page}");
    assert!(!page.contains("chimney"), "it is approved, but weaker than 7");

    home.memory(&["approve", &home.sql::<String>("SELECT id FROM memories WHERE kind = 'summary'")[0]]);
    assert!(site().contains("Week of"));
}

#[test]
fn copies_overwrite_nothing_and_a_backup_is_a_whole_home() {
    let (home, restored) = (Home::with_format(3), Home::new());
    let occupied = home.write("papers/MEMORY.md", "mine");
    assert!(
        home.run(&["memory", "export", occupied.parent().unwrap().to_str().unwrap()])
            .stderr
            .contains("holds other files")
    );
    assert!(home.run(&["memory", "backup", occupied.to_str().unwrap()]).stderr.contains("already exists"));
    assert_eq!(std::fs::read_to_string(occupied).unwrap(), "mine");

    home.memory(&["backup", restored.database().to_str().unwrap()]);

    assert_eq!(restored.export("out"), home.export("out"));
    assert_eq!(restored.count("tickets"), home.count("tickets"));
}

#[test]
fn an_import_hides_what_this_copy_made_of_a_secret_and_follows_a_restored_fact() {
    let (laptop, server) = (Home::new(), Home::new());
    laptop.remember(&["The gate code is 4471.", "The gate code is 9023.", "The will is in the desk."]);
    import(&server, &laptop.export("out")["memory.jsonl"]).json();
    server.log(&[], &[json!({"text": "I promise the will is in the desk."}), json!({"text": "I'll try 5566 next."})]);
    server.memory(&["sleep"]);
    laptop.remember(&["The gate code is 4471."]);
    laptop.pipe(&["remember", "--private", "--batch", "-"], "The will is in the desk.\nThe safe code is 5566.");

    import(&server, &laptop.export("out")["memory.jsonl"]).json();

    assert_answers(&server.ask(&[], ["what is the gate code"])[0], "4471");
    let public = server.sql::<String>("SELECT text FROM memories WHERE NOT private").concat();
    assert!(!public.contains("desk") && !public.contains("try 5566"), "{public}");
}

#[test]
fn an_export_that_fails_leaves_the_last_one_to_import() {
    let home = Home::with_format(3);
    let (first, folder) = (home.export("out"), home.path().join("out"));
    std::fs::create_dir(folder.join("memory.jsonl.part")).unwrap();

    assert_eq!(home.run(&["memory", "export", folder.to_str().unwrap()]).code, 2);

    assert_eq!(files(&folder)["memory.jsonl"], first["memory.jsonl"]);
    std::fs::remove_dir(folder.join("memory.jsonl.part")).unwrap();
    assert_eq!(home.export("out"), first);
}
