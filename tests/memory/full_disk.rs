//! A real disk that is full or read-only: a small tmpfs in a mount namespace of the test's own. It needs `unshare`.

use std::process::Command;

use serde_json::json;

use crate::common::{Home, Ran};

const FILL: &str = r#"cat /dev/zero > "$RUNGS_HOME/filler" 2> /dev/null"#;
const FREEZE: &str = r#"mount -o remount,ro "$RUNGS_HOME""#;

/// Runs a command on a copy of the home's database, after `fault`. The database's files are then copied back.
fn on_a_small_disk(home: &Home, fault: &str, args: &[&str]) -> Ran {
    let script = format!(
        r#"mount -t tmpfs -o size=2m none "$RUNGS_HOME" || exit 99
           cp rungs.db* "$RUNGS_HOME" 2> /dev/null; {fault}
           "$@"; status=$?; cp "$RUNGS_HOME"/rungs.db* . 2> /dev/null; exit $status"#
    );
    let disk = Home::new();
    let mut command = Command::new("unshare");
    command.args(["-rm", "sh", "-c", &script, "sh", env!("CARGO_BIN_EXE_rungs")]).args(args);
    command.current_dir(home.path()).env("RUNGS_HOME", disk.path()).output().unwrap().into()
}

#[test]
fn writes_fail_clearly_while_memory_and_the_archives_still_answer() {
    // Format 3 cannot even be migrated there.
    for (fault, cause, format) in
        [(FILL, "full", 4), (FREEZE, "read-only", 4), (FILL, "full", 3), (FREEZE, "read-only", 3)]
    {
        let home = Home::with_format(format);
        let memories = home.count("memories");
        home.write("questions", "who invented the electric battery\nwhat is the gate code\nwhere is our meter key");

        let refused = on_a_small_disk(&home, fault, &["remember", "The saw is in the shed."]);
        let replies = on_a_small_disk(&home, fault, &["ask", "--batch", "questions"]).json_lines();

        assert_eq!((refused.code, refused.stdout.as_str()), (2, ""), "{}", refused.stderr);
        assert!(refused.stderr.contains("rungs.db") && refused.stderr.contains(cause), "{}", refused.stderr);
        assert!(replies[0]["answer"].as_str().is_some_and(|answer| answer.contains("Volta")), "{}", replies[0]);
        assert_eq!(replies[1]["answer"], "9023");
        assert_eq!((&replies[2]["status"], &replies[2]["ticket"]), (&json!("unknown"), &json!(null)));
        assert_eq!(home.count("memories"), memories);
        home.assert_intact();
    }
}

#[test]
fn the_archives_answer_where_no_database_can_be_made() {
    for fault in [FILL, FREEZE] {
        let ran = on_a_small_disk(&Home::new(), fault, &["ask", "who invented the electric battery"]);
        assert!(ran.code == 0 && ran.stdout.contains("Volta"), "{fault}: {}", ran.stderr);
    }
}

#[test]
fn a_disk_that_fills_part_way_keeps_what_was_acknowledged() {
    let home = Home::new();
    let turns = (0..100).map(|turn| format!("{}\n", json!({"text": format!("Turn {turn}. {}", "la ".repeat(3_000))})));
    home.write("turns", turns.collect::<String>());

    let ran = on_a_small_disk(&home, "", &["memory", "log", "--batch", "turns"]);

    assert!(ran.code == 2 && ran.stderr.contains("full"), "{}", ran.stderr);
    let acknowledged = ran.stdout.lines().count() as u32;
    assert!(acknowledged > 0);
    assert_eq!(home.count("turns"), acknowledged);
    home.assert_intact();
}
