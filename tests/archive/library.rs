//! `rungs library list` and `check`, files that cannot be used, and when the sample stands in.

use serde_json::{Value, json};

use crate::common::{Home, Ran};
use crate::{SAMPLE, twin};

const QUESTION: &str = "who invented the flashlight";

fn ask(home: &Home, flags: &[&str]) -> Ran {
    home.run(&[&["ask", QUESTION, "--no-escalate"], flags].concat())
}

fn samples(home: &Home) -> Vec<Value> {
    let listed = home.json(&["library", "list"]);
    listed["archives"].as_array().unwrap().iter().map(|archive| archive["sample"].clone()).collect()
}

#[track_caller]
fn assert_fails(ran: &Ran, words: &[&str]) {
    assert!(ran.code == 2 && words.iter().all(|word| ran.stderr.contains(word)), "{}: {}", ran.code, ran.stderr);
}

#[test]
fn a_newcomer_is_answered_from_the_sample_and_told_how_to_get_real_archives() {
    let home = Home::new();
    assert_eq!(samples(&home), [true]);
    let asked = ask(&home, &[]);
    let said = asked.stdout + &asked.stderr;
    assert_eq!(asked.code, 0, "{said}");
    assert!(["David Misell", "sample", "rungs library search"].iter().all(|words| said.contains(words)), "{said}");
}

#[test]
fn a_new_archive_answers_at_once_beside_damaged_ones_which_are_named() {
    let home = Home::new();
    home.write("archives/good.zim", twin(1));
    home.write("archives/short.zim", &SAMPLE[..40_000]);
    home.write("archives/page.zim", "<html>404 Not Found</html>");
    let asked = ask(&home, &["--json"]);
    let reply = asked.json();
    assert_eq!((asked.code, &reply["citations"][0]["path"]), (0, &json!("Flashlight")), "{reply}");
    assert!(reply["notice"].is_null() && reply["citations"][0]["date"].is_string(), "{reply}");
    for named in ["short.zim: it is truncated", "page.zim: it is not a ZIM archive"] {
        assert_eq!(asked.stderr.matches(named).count(), 1, "{}", asked.stderr);
    }
    assert_eq!(std::fs::read_dir(home.path().join("archives")).unwrap().count(), 3, "nothing is indexed");
}

#[test]
fn the_first_archive_is_the_time_to_say_what_replaces_the_samples_advice() {
    let home = Home::new();
    home.write("archives/own.zim", twin(1));
    let [first, second] = [(); 2].map(|()| home.run(&["library", "list"]).stderr);
    assert!(first.contains("advice for outages") && first.contains("`rungs library get --outage`"), "{first}");
    assert_eq!(second, "");
}

#[test]
fn a_library_that_has_vanished_is_unavailable_and_never_the_sample() {
    let home = Home::new();
    home.write("archives/own.zim", twin(1));
    assert_eq!(samples(&home), [false]);
    std::fs::remove_dir_all(home.path().join("archives")).unwrap();

    let asked = ask(&home, &["--json"]);
    assert_fails(&asked, &["have gone", "mount", "had-archives"]);
    let reply = asked.json();
    let archives = reply["trail"].as_array().unwrap().iter().find(|step| step["rung"] == 3).unwrap();
    assert_eq!((&archives["outcome"], &reply["answer"]), (&json!("unavailable"), &Value::Null));

    std::fs::remove_file(home.path().join("had-archives")).unwrap();
    assert_eq!(samples(&home), [true]);
}

#[test]
fn the_sample_does_not_stand_in_for_what_was_meant_to_be_there() {
    let unmounted = Home::with_settings("[library]\npaths = ['disk/zims']");
    assert_fails(&unmounted.run(&["library", "list"]), &["disk/zims", "mounted"]);
    std::fs::create_dir_all(unmounted.path().join("disk/zims")).unwrap();
    assert_fails(&unmounted.run(&["library", "list"]), &["holds no .zim file", "mounted"]);

    let damaged = Home::new();
    damaged.write("archives/own.zim", &SAMPLE[..100]);
    assert_fails(&damaged.run(&["library", "list"]), &["own.zim", "download it again"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_disk_that_is_not_mounted_is_reported() {
    for link in ["archives", "archives/wikipedia.zim"] {
        let home = Home::new();
        let link = home.path().join(link);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(home.path().join("disk"), &link).unwrap();
        assert_fails(&home.run(&["library", "list"]), &[link.to_str().unwrap(), "mounted"]);
    }
}

#[test]
fn naming_an_archive_for_one_run_or_starting_a_download_keeps_the_sample() {
    let home = Home::new();
    let file = home.write("elsewhere/other.bin", twin(1));
    assert_eq!(home.json(&["library", "list", "--zim", file.to_str().unwrap()])["archives"][0]["sample"], false);
    home.write("archives/wikipedia.zim.part", &SAMPLE[..100]);
    assert_eq!(samples(&home), [true]);
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause_and_the_cure() {
    let home = Home::new();
    let mut future = SAMPLE.to_vec();
    future[4] = 9;
    std::fs::create_dir(home.path().join("folder")).unwrap();
    for (place, cause, cure) in [
        (home.path().join("missing"), "cannot be read", "give a .zim file"),
        (home.path().join("folder"), "holds no .zim file", "check the path"),
        (home.write("empty.zim", ""), "not a ZIM archive", "download it again"),
        (home.write("notes.txt", "Buy milk."), "not a ZIM archive", "download it again"),
        (home.write("header.zim", &SAMPLE[..30]), "truncated", "download it again"),
        (home.write("short.zim", &SAMPLE[..SAMPLE.len() - 1]), "truncated", "download it again"),
        (home.write("future.zim", future), "ZIM format 9", "reads formats 5 and 6"),
    ] {
        let place = place.to_str().unwrap();
        let asked = ask(&home, &["--zim", place]);
        assert_fails(&asked, &[place, cause, cure]);
        assert_eq!(asked.stdout, "");
    }
}

#[test]
fn archives_are_found_as_people_keep_them() {
    let home = Home::with_settings("[library]\npaths = ['disk']\nleads_only = ['Fiction']");
    home.write("archives/WIKI.ZIM", twin(1));
    home.write("archives/a copy.zim", twin(1));
    home.write("archives/._WIKI.ZIM", "left by macOS");
    home.write("archives/readme.txt", "not an archive");
    home.write("disk/kiwix/en/fiction.zim", twin(2));
    for (part, bytes) in ["aa", "ab", "ac"].iter().zip(twin(3).chunks(SAMPLE.len() / 3 + 1)) {
        home.write(&format!("disk/split.zim{part}"), bytes);
    }
    let listed = home.json(&["library", "list"]);
    let summary =
        |archive: &Value| json!([archive["file"].as_str().unwrap().rsplit('/').next(), archive["leads_only"]]);
    let found: Value = listed["archives"].as_array().unwrap().iter().map(summary).collect();
    assert_eq!(found, json!([["WIKI.ZIM", false], ["fiction.zim", true], ["split.zimaa", false]]));
    assert_eq!(listed["faults"], json!([]));
    assert_eq!(home.run(&["library", "check"]).code, 0);

    let shown = home.run(&["library", "list"]).stdout;
    assert!(["Rungs sample", "eng", " pages", "KiB", "leads only"].iter().all(|word| shown.contains(word)), "{shown}");
}

#[test]
fn check_finds_one_flipped_bit_and_a_quick_check_finds_a_hole() {
    let home = Home::new();
    assert_eq!(home.run(&["library", "check"]).stdout, "ok   the built-in sample, 100% readable\n");

    let mut flipped = twin(2);
    let picture = flipped.windows(4).position(|bytes| bytes == b"IDAT").unwrap();
    flipped[picture + 100] ^= 1;
    home.write("archives/1.zim", twin(1));
    home.write("archives/2.zim", flipped);
    assert_eq!(home.run(&["library", "check", "--quick"]).code, 0);
    let checked = home.run(&["library", "check", "--json"]);
    let results = checked.json();
    assert_eq!((checked.code, &results[0]["ok"], &results[1]["ok"]), (2, &json!(true), &json!(false)));
    assert_eq!(results[1]["problem"], "its contents do not match its checksum; download it again");

    // A torrent client leaves zeros where pieces have not yet come.
    let mut unfinished = twin(2);
    let cluster = unfinished.windows(4).position(|bytes| bytes == b"\x28\xB5\x2F\xFD").unwrap() - 1;
    unfinished[cluster..][..2_000].fill(0);
    home.write("archives/2.zim", unfinished);
    let checked = home.run(&["library", "check", "--quick"]);
    assert!(checked.code == 2 && checked.stdout.contains("bad "), "{}", checked.stdout);
}
