//! `rungs doctor`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

use serde_json::Value;

use crate::machine::{Machine, closed_address, entries};

fn findings<'a>(checkup: &'a Value, part: &str) -> Vec<&'a Value> {
    checkup["findings"].as_array().unwrap().iter().filter(|finding| finding["part"] == part).collect()
}

fn states<'a>(checkup: &'a Value, part: &str) -> Vec<&'a str> {
    findings(checkup, part).iter().map(|finding| finding["state"].as_str().unwrap()).collect()
}

#[test]
fn a_fresh_set_up_is_healthy_and_is_left_as_found() {
    let machine = Machine::borrowing(|_| true);
    let ran = machine.run(&["doctor", "--json"]);
    let checkup = ran.json();
    assert_eq!((ran.code, &checkup["healthy"]), (0, &Value::Bool(true)), "{checkup}");
    assert_eq!(states(&checkup, "models"), ["ok"; 8]);
    assert_eq!(states(&checkup, "archives"), ["warning"]);
    assert_eq!(states(&checkup, "web"), ["off"]);
    assert_eq!(entries(machine.home.path()), std::slice::from_ref(&machine.cache));
}

#[test]
fn every_problem_has_a_remedy_and_no_secret_is_shown() {
    let machine = Machine::empty();
    let closed = closed_address().replace("//", "//user:secret-password@");
    let settings = format!(
        "[web]\nurl = '{closed}'\n\
         [language_model]\nurl = '{closed}'\nmodel = 'tiny'\napi_key = 'secret-key'\n\
         [[notify]]\nkind = 'ntfy'\nurl = '{closed}/secret-topic'\ntoken = 'secret-token'"
    );
    machine.home.write("config.toml", settings);
    machine.home.write("rungs.db", "not a database, though long enough to pass for the start of one");
    machine.home.write("archives/broken.zim", "not an archive");

    let ran = machine.run(&["doctor", "--json", "--notify"]);
    assert_eq!(ran.code, 1);
    assert!(!ran.stdout.contains("secret") && !ran.stderr.contains("secret"), "{}{}", ran.stdout, ran.stderr);
    let checkup = ran.json();
    for part in ["models", "language_model", "memory", "archives", "web", "notifiers"] {
        let first = findings(&checkup, part)[0];
        assert_eq!(first["state"], "failed", "{first}");
        assert!(first["remedy"].is_string(), "{first}");
    }
    assert!(entries(&machine.cache).is_empty(), "nothing is downloaded");
    assert!(machine.run(&["doctor"]).stdout.contains("Run `rungs setup`"));
}

#[test]
fn a_mistyped_setting_is_a_finding() {
    let machine = Machine::empty();
    machine.home.write("config.toml", "[models]\nprofil = 'small'");
    let checkup = machine.run(&["doctor", "--json"]).json();
    assert_eq!(states(&checkup, "settings"), ["failed"]);
    assert!(checkup["findings"][0]["detail"].as_str().unwrap().contains("profil"));
}

#[test]
fn a_server_that_nobody_could_reach_is_a_warning() {
    let machine = Machine::empty();
    let server = "[server]\npublic_url = 'http://rungs.example:8470'\nwyoming = '0.0.0.0:10800'\n";
    let examine = |settings: &str| {
        machine.home.write("config.toml", settings);
        machine.run(&["doctor", "--json"]).json()
    };
    assert_eq!(states(&examine(server), "server"), ["ok", "warning", "warning"]);
    let mended = format!("{server}listen = '0.0.0.0:8470'\nagent_addresses = ['192.0.2.20']");
    assert_eq!(states(&examine(&mended), "server"), ["ok"]);
}

#[test]
fn a_test_notification_is_sent_only_on_request() {
    let hook = TcpListener::bind("127.0.0.1:0").unwrap();
    let machine = Machine::empty();
    let address = hook.local_addr().unwrap();
    machine.home.write("config.toml", format!("[[notify]]\nkind = 'webhook'\nurl = 'http://{address}/hook'"));

    assert_eq!(states(&machine.run(&["doctor", "--json"]).json(), "notifiers"), ["ok", "warning"]);
    hook.set_nonblocking(true).unwrap();
    assert!(hook.accept().is_err(), "nothing was to be sent");
    hook.set_nonblocking(false).unwrap();

    let receiver = std::thread::spawn(move || {
        let mut request = BufReader::new(hook.accept().unwrap().0);
        let head: Vec<String> = (&mut request).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        request.read_exact(&mut body).unwrap();
        request.get_mut().write_all(b"HTTP/1.1 204 No Content\r\n\r\n").unwrap();
        String::from_utf8(body).unwrap()
    });
    assert_eq!(states(&machine.run(&["doctor", "--json", "--notify"]).json(), "notifiers"), ["ok", "warning"]);
    assert!(receiver.join().unwrap().to_lowercase().contains("test"));
}
