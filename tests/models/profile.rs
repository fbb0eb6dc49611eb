//! Which profile is set up where none is set, and what is said first.

use serde_json::{Value, json};

use crate::machine::{Machine, assert_error};
use crate::mirror::MODEL;

fn plan(report: Value) -> Value {
    json!([report["profile"], report["download_mb"]])
}

#[test]
fn the_size_of_the_download_is_said_before_it_starts() {
    let machine = Machine::lacking_the_embedder();
    assert_eq!(machine.run(&["setup", "--dry-run"]).stdout.trim(), "Set-up would download about 91 MB of models.");
    assert_eq!(machine.package(MODEL), None);
    assert_error(&machine.run(&["setup"]), &["The profile is `standard`", "about 91 MB", "cannot reach"]);
}

#[test]
fn the_profile_that_is_set_installed_or_in_the_bundle_stays() {
    let small = Machine::borrowing(|name| !name.contains("-base-"));
    assert_eq!(plan(small.run(&["setup", "--dry-run", "--json"]).json()), json!(["small", 0]));

    let from = ["setup", "--dry-run", "--json", "--from", small.cache.to_str().unwrap()];
    assert_eq!(plan(Machine::empty().run(&from).json()), json!(["small", 0]));

    small.home.write("config.toml", "[models]\nprofile = 'standard'");
    assert_eq!(plan(small.run(&["setup", "--dry-run", "--json"]).json()), json!(["standard", 865]));
}

/// The machine is described in a mount namespace of the test's own. It needs `unshare`.
#[cfg(all(target_os = "linux", feature = "full-tests"))]
#[test]
fn a_new_machine_gets_the_profile_that_suits_it() {
    let plan_on = |machine: &Machine, board: &str, kib: u32| {
        let script = format!(
            r#"mount -t tmpfs none /proc && mount -t tmpfs none /sys && mkdir /proc/device-tree || exit 99
               echo {board} > /proc/device-tree/model; echo MemTotal: {kib} kB > /proc/meminfo
               exec "$0" setup --dry-run --json"#
        );
        let mut command = std::process::Command::new("unshare");
        command.args(["-rm", "sh", "-c", &script, env!("CARGO_BIN_EXE_rungs")]);
        command.env("RUNGS_HOME", machine.home.path()).env("RUNGS_CACHE", &machine.cache);
        plan(crate::common::Ran::from(command.output().unwrap()).json())
    };
    let (new, pi) = (Machine::empty(), "Raspberry Pi 4 Model B Rev 1.4");

    assert_eq!(plan_on(&new, pi, 7_900_000), json!(["small", 1280]));
    assert_eq!(plan_on(&new, "", 1_900_000), json!(["small", 1280]));
    assert_eq!(plan_on(&new, "", 3_800_000), json!(["standard", 1862]));

    new.home.write("cache/roberta-base-squad2-adc3b06-int8-v1/manifest.json", "from an earlier release");
    assert_eq!(plan_on(&new, pi, 1_900_000)[0], "standard");
}
