//! Archives that come, change and go under a running server.

use std::fs;

use serde_json::{Value, json};

use crate::common::shared;
use crate::running::{Running, eventually};
use crate::{VOLTA, notifications, notify, serve, text, webhook};

const RAY: &str = "where was ray charles born";
const SAMPLE: &[u8] = include_bytes!("../../kiwix/sample.zim");

fn ask(server: &Running, question: &str) -> Value {
    server.visitor(None).post("/v1/ask", json!({"question": question, "only": "archive", "escalate": false})).ok()
}

/// Waits until the server has this many of the user's own archives open, and this many faults.
fn wait_for_library(server: &Running, archives: usize, faults: usize) {
    eventually("the library to be read again", || {
        let library = server.visitor(None).get("/v1/library").ok();
        let own = library["archives"].as_array().unwrap().iter().filter(|archive| archive["file"].is_string());
        ((own.count(), library["faults"].as_array().unwrap().len()) == (archives, faults)).then_some(())
    });
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn an_archive_that_came_with_no_index_is_given_one_in_the_background() {
    let server = serve("", &[]);
    let parts = ('a'..='o').map(|part| shared(&format!("zims/formats/wikipedia_en_ray_charles_2015-06.zima{part}")));
    server.home.write("archives/old.zim", parts.flat_map(|part| fs::read(part).unwrap()).collect::<Vec<_>>());
    eventually("the archive to be indexed", || server.log().contains("indexed the archive").then_some(()));
    let listed = &server.home.json(&["library", "list"])["archives"][0];
    assert_eq!((&listed["full_text"], &listed["indexed"]), (&json!(true), &Value::Null), "{listed}");
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn an_archive_that_is_truncated_replaced_or_removed_takes_no_other_down() {
    let ray = fs::read(shared("zims/english/wikipedia_en_ray_charles_maxi_2023-09.zim")).unwrap();
    let server = serve("", &[]);
    let others_answer = || assert!(text(&ask(&server, VOLTA)["answer"]).contains("Volta"));
    let ray_answers = || ask(&server, RAY)["answer"].as_str().is_some_and(|answer| answer.contains("Albany"));
    server.home.write("archives/steady.zim", SAMPLE);
    let file = server.home.write("archives/ray.zim", &ray);
    wait_for_library(&server, 2, 0);

    fs::File::options().write(true).open(&file).unwrap().set_len(ray.len() as u64 / 20).unwrap();
    assert!(!ray_answers());
    others_answer();
    wait_for_library(&server, 1, 1);

    fs::rename(server.home.write("whole.zim", &ray), &file).unwrap();
    wait_for_library(&server, 2, 0);
    assert!(ray_answers());

    let reversed: Vec<u8> = ray.iter().rev().copied().collect();
    fs::write(&file, reversed).unwrap();
    ask(&server, "who wrote hit the road jack");
    others_answer();
    wait_for_library(&server, 1, 1);

    fs::remove_file(&file).unwrap();
    wait_for_library(&server, 1, 0);
    assert!(!ray_answers());
    others_answer();
    assert!(!server.log().contains("panicked"));
}

#[test]
fn a_library_that_vanishes_is_reported_and_is_never_the_sample() {
    let hook = webhook();
    let server = serve(&notify(&hook), &[]);
    server.home.write("archives/own.zim", SAMPLE);
    wait_for_library(&server, 1, 0);

    let (mounted, away) = (server.home.path().join("archives"), server.home.path().join("away"));
    fs::rename(&mounted, &away).unwrap();
    eventually("the report", || notifications(&hook).into_iter().find(|sent| sent.to_string().contains("mounted")));
    let trail = ask(&server, VOLTA)["trail"].clone();
    assert!(trail.as_array().unwrap().iter().any(|step| step["rung"] == 3 && step["outcome"] == "unavailable"));
    assert_eq!(server.visitor(None).get("/v1/status").ok()["rungs"][2]["state"], "failing");

    fs::rename(&away, &mounted).unwrap();
    wait_for_library(&server, 1, 0);
    assert!(text(&ask(&server, VOLTA)["answer"]).contains("Volta"));
    assert_eq!(notifications(&hook).len(), 1);
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs ../shared")]
fn a_part_of_the_library_that_is_lost_is_reported_once_by_its_name() {
    let hook = webhook();
    let mut server = serve(&notify(&hook), &[]);
    let reported = |words: &str| {
        eventually(words, || notifications(&hook).into_iter().find(|sent| text(&sent["message"]).contains(words)))
    };
    let ray = fs::read(shared("zims/english/wikipedia_en_ray_charles_maxi_2023-09.zim")).unwrap();
    server.home.write("archives/steady.zim", SAMPLE);
    let file = server.home.write("archives/ray.zim", ray);
    wait_for_library(&server, 2, 0);
    fs::remove_file(file).unwrap();
    assert!(!text(&reported("Ray Charles")["message"]).contains("sample"));

    assert!(server.terminate().success());
    server.home.write("config.toml", format!("library.paths = ['unmounted']\n{}", notify(&hook)));
    let _server = server.restart(&[]);
    reported("unmounted");
    assert_eq!(notifications(&hook).len(), 2);
}
