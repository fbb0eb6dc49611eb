//! Bad input gets a message that names the cause and the cure, and files are read as people save them.

use serde_json::Value;

use crate::common::{Home, Ran};
use crate::support::*;

const SAMPLE: &[u8] = include_bytes!("../../kiwix/sample.zim");

#[track_caller]
fn assert_refused(ran: &Ran, parts: &[&str]) {
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{}", ran.stderr);
    assert!(parts.iter().all(|part| ran.stderr.contains(part)) && !ran.stderr.contains("panic"), "{}", ran.stderr);
}

/// The text as editors on other systems save it.
fn as_people_save(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [format!("\u{feff}{windows}").into(), wide, text.replace('\n', "  \n\n\t").into(), text.trim_end().into()]
}

#[test]
fn bad_arguments_are_refused() {
    let home = Home::new();
    let (long, longer) = ("word ".repeat(500), "It is so, they say. ".repeat(5_100));
    let many = "A fuse can melt. ".repeat(201);
    for (args, parts) in [
        (&["ask"][..], &["QUESTION"][..]),
        (&["ask", " "], &["empty", "such as"]),
        (&["ask", &long], &["2000 characters", "shorter"]),
        (&["ask", "--only", "books", "why"], &["memory, documents, archive, web"]),
        (&["ask", "--searxng", "localhost:8888", "why"], &["http://"]),
        (&["ask", "--batch", "no-such.txt"], &["no-such.txt", "- for standard input"]),
        (&["ask", "--batch", "-", "why"], &["cannot be used with"]),
        (&["verify", ""], &["empty", "such as"]),
        (&["verify", &long], &["2000 characters", "in parts"]),
        (&["verify", &longer], &["20000 characters", "in parts"]),
        (&["verify", &many], &["200 sentences", "in parts"]),
        (&["verify", "A fuse melts.", "--evidence", " "], &["evidence is empty", "leave it out"]),
        (&["verify", "A fuse melts.", "--evidence", &longer], &["100000 characters", "only the part"]),
    ] {
        assert_refused(&home.run(args), parts);
    }
}

#[test]
fn a_bad_archive_is_named_and_the_others_still_answer() {
    let home = patient("");
    let place = |path: std::path::PathBuf| path.to_str().unwrap().to_owned();
    let ask = |zim: &str| home.run(&["ask", "--zim", zim, INVENTOR]);
    assert_refused(&ask(&place(home.path().join("unmounted"))), &["unmounted", "give a .zim file"]);
    assert_refused(&ask(&place(home.write("zims/text.zim", "words ".repeat(99)))), &["text.zim", "download it again"]);
    let cut = place(home.write("zims/cut.zim", &SAMPLE[..SAMPLE.len() / 2]));
    assert_refused(&ask(&cut), &["cut.zim", "download it again"]);

    home.write("zims/whole.zim", SAMPLE);
    let ran = ask(&place(home.path().join("zims")));
    assert!(ran.code == 0 && ran.stdout.contains("Volta"), "{}", ran.stderr);
    assert!(ran.stderr.contains("cut.zim") && ran.stderr.contains("text.zim"), "{}", ran.stderr);
}

#[test]
fn a_missing_model_is_an_error_and_never_i_dont_know() {
    let home = Home::with_settings("[models]\ndownload = false");
    let run = |args| Ran::from(home.command(args).env("RUNGS_CACHE", home.path().join("cache")).output().unwrap());
    assert_refused(&run(&["ask", INVENTOR]), &["rungs setup"]);
    assert_refused(&run(&["verify", "A fuse melts.", "--evidence", "A fuse melts."]), &["rungs setup"]);
}

#[test]
fn a_mistyped_setting_names_its_line_and_what_was_expected() {
    for (settings, parts) in [
        ("[web]\nulr = 'http://127.0.0.1'", &["config.toml, line 2", "ulr", "`url`", "rungs settings"][..]),
        ("[web]\npages = 2\nPages = 3", &["line 3", "Pages"]),
        ("\n\n[webb]", &["line 3", "`web`"]),
        ("[web]\nurl = 'localhost:8888'", &["line 2", "http://"]),
        ("[web]\nallow_private_pages = 'yes'", &["line 2", "boolean"]),
        ("[ask]\ndeadline_seconds = 0", &["line 2", "nonzero"]),
        ("[gate]\ncaution = 'careful'", &["line 2", "`strict`"]),
        ("[tickets]\nquiet_hours = '10pm to 7am'", &["line 2", "22:00-07:00"]),
        ("[[notify]]\nkind = 'sms'\nurl = 'http://127.0.0.1'", &["line 1", "\"ntfy\""]),
        (&"#".repeat(2 << 20), &["1 MiB"]),
    ] {
        let home = Home::with_settings(settings);
        assert_refused(&home.run(&["ask", "what is a fuse"]), parts);
        assert_refused(&home.run(&["settings", "--check"]), parts);
    }
    let unquoted = Home::with_settings("[[notify]]\ntoken = hunter2").run(&["ask", "why"]);
    assert_refused(&unquoted, &["line 2"]);
    assert!(!unquoted.stderr.contains("hunter2"));
}

#[test]
fn settings_are_read_as_people_save_them() {
    let home = Home::new();
    let sample = home.run(&["settings"]).stdout;
    assert_eq!(home.run(&["settings", "--path"]).stdout.trim(), home.path().join("config.toml").to_str().unwrap());
    let edited =
        sample.replace("#paths = []", "Paths = ['Büro']").replace("#caution = \"balanced", "caution = \"Strict");
    for saved in as_people_save(&edited) {
        home.write("config.toml", saved);
        let ran = home.run(&["ask", "what is 6 times 7"]);
        assert!(ran.code == 0 && ran.stderr.contains("Büro"), "{}", ran.stderr);
    }
}

#[test]
fn a_batch_is_read_as_people_save_it_and_a_bad_line_costs_only_itself() {
    let home = Home::new();
    let ask = |file: Vec<u8>| home.run(&["ask", "--batch", home.write("batch", file).to_str().unwrap()]).json_lines();
    let field = |replies: &[Value], name| replies.iter().map(|it| text(&it[name]).to_owned()).collect::<Vec<_>>();
    for saved in as_people_save("what is 6 × 7\n5 plus 5\n").into_iter().chain(["what is 6 × 7\r5 plus 5".into()]) {
        let replies = ask(saved);
        assert_eq!(field(&replies, "question"), ["what is 6 × 7", "5 plus 5"]);
        assert_eq!(field(&replies, "answer"), ["42", "10"]);
    }

    let replies = ask([&b"caf\xe9\n"[..], &b"a".repeat(3 << 20), b"\n", &b"a".repeat(2001), b"\n5 plus 5"].concat());
    assert_eq!(field(&replies, "status"), ["error", "error", "error", "answered"]);
    for (error, cause) in field(&replies[..3], "error").iter().zip(["UTF-8", "1 MiB", "2000 characters"]) {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn deep_nesting_in_a_question_a_batch_or_the_settings_crashes_nothing() {
    let nested =
        |opening: &str, inner: &str, closing: &str, depth| opening.repeat(depth) + inner + &closing.repeat(depth);
    let home = Home::new();
    let sums = [20, 300, 900].map(|depth| format!("what is {}", nested("(", "1+1", ")", depth))).join("\n");
    let replies = home.pipe(&["ask", "--offline", "--no-escalate", "--batch", "-"], sums).json_lines();
    assert_eq!(replies.iter().map(|reply| reply["answer"].as_str()).collect::<Vec<_>>(), [Some("2"), None, None]);

    let claim = format!(r#"{{"claim": "A fuse melts.", "evidence": {}}}"#, nested("[", "", "]", 100_000));
    assert_eq!(home.pipe(&["verify", "--batch", "-"], claim).json_lines()[0]["status"], "error");
    home.write("config.toml", format!("[library]\npaths = {}", nested("[", "", "]", 100_000)));
    assert_refused(&home.run(&["settings", "--check"]), &["config.toml"]);
}

#[test]
fn every_command_has_help_with_examples() {
    let home = Home::new();
    let help = home.run(&["--help"]).stdout;
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"ask") && help.contains("Examples:") && help.contains("Exit status"), "{help}");
    let lacks_examples = |command: &&str| !home.run(&[command, "--help"]).stdout.contains("\nExample");
    let lacking: Vec<&str> =
        commands.into_iter().filter(|it| !["help", ""].contains(it)).filter(lacks_examples).collect();
    assert_eq!(lacking, [""; 0]);
}
