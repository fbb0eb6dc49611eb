//! Compose, systemd and the add-on. No container is started.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::common::{Home, Ran, tool};
use crate::{output_of, project_file};

fn compose_config(env_file: &str) -> Command {
    let mut command = Command::new(tool("compose/bin/docker-compose"));
    command.args(["--file", &project_file("compose.yaml"), "--env-file", env_file, "--profile", "*"]);
    command.args(["config", "--format", "json"]).env_remove("SEARXNG_SECRET");
    command
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs docker-compose")]
fn compose_is_valid_and_has_no_fixed_secret_and_no_root() {
    let without_secret = Ran::from(compose_config("/dev/null").output().unwrap());
    assert!(without_secret.code != 0 && without_secret.stderr.contains("SEARXNG_SECRET"), "{}", without_secret.stderr);

    let config: Value =
        serde_json::from_str(&output_of(compose_config("/dev/null").env("SEARXNG_SECRET", "x"))).unwrap();
    let services = config["services"].as_object().unwrap();
    assert_eq!(services.len(), 4);
    for (name, service) in services {
        assert!(service["user"].as_str().unwrap().parse::<u32>().unwrap() > 0, "{name} runs as root");
        assert_eq!(service["profiles"].is_null(), name == "rungs" || name == "searxng", "{name}");
        for mount in service["volumes"].as_array().unwrap().iter().filter(|mount| mount["type"] == "bind") {
            assert!(fs::exists(mount["source"].as_str().unwrap()).unwrap(), "{mount}");
        }
    }
    assert!(services["searxng"]["ports"].is_null());
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs docker-compose")]
fn ntfy_uses_an_outside_relay_only_when_one_is_named() {
    let addresses = |lines: &str| {
        let home = Home::new();
        let file = home.write(".env", format!("SEARXNG_SECRET=x\n{lines}"));
        let config: Value = serde_json::from_str(&output_of(&mut compose_config(file.to_str().unwrap()))).unwrap();
        ["NTFY_BASE_URL", "NTFY_UPSTREAM_BASE_URL"].map(|name| config["services"]["ntfy"]["environment"][name].clone())
    };
    assert_eq!(addresses(""), [Value::Null, Value::Null]);
    let chosen = "NTFY_BASE_URL=http://home.test:8472    # a remark\nNTFY_UPSTREAM_BASE_URL=https://relay.test";
    assert_eq!(addresses(chosen), ["http://home.test:8472", "https://relay.test"]);
}

#[test]
fn the_shipped_settings_load_with_and_without_their_examples() {
    for file in ["deploy/config.toml", "deploy/addon/config.toml"] {
        let shipped = fs::read_to_string(project_file(file)).unwrap();
        let uncomment = |line: &str| {
            let example = line.strip_prefix("# ").filter(|rest| rest.starts_with('[') || rest.contains(" = "));
            format!("{}\n", example.unwrap_or(line))
        };
        for settings in [shipped.lines().map(uncomment).collect(), shipped] {
            output_of(&mut Home::with_settings(&settings).command(&["library", "list"]));
        }
    }
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs systemd-analyze")]
fn systemd_accepts_the_unit() {
    let unit = fs::read_to_string(project_file("deploy/rungs.service")).unwrap();
    let home = Home::new();
    let unit = home.write("rungs.service", unit.replace("/usr/local/bin/rungs", env!("CARGO_BIN_EXE_rungs")));
    let ran = Ran::from(Command::new("systemd-analyze").args(["verify", "--man=no"]).arg(unit).output().unwrap());
    assert!(ran.code == 0 && !ran.stderr.contains("rungs.service"), "{}", ran.stderr);
}

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs git, and Home Assistant's Python")]
fn the_add_on_is_laid_out_as_the_supervisor_expects() {
    let home = Home::new();
    let folder = home.path().join("rungs");
    output_of(Command::new(project_file("deploy/addon/assemble")).arg(&folder));

    let as_json = "import json, sys, yaml; print(json.dumps(yaml.safe_load(open(sys.argv[1]))))";
    let mut python = Command::new(tool("ha/havenv/bin/python"));
    let manifest = output_of(python.args(["-c", as_json]).arg(folder.join("config.yaml")));
    let manifest: Value = serde_json::from_str(&manifest).unwrap();
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    assert!(["name", "slug", "description", "arch"].iter().all(|key| !manifest[key].is_null()), "{manifest}");

    let dockerfile = fs::read_to_string(folder.join("Dockerfile")).unwrap();
    let copied = dockerfile.lines().rev().find_map(|line| line.strip_prefix("COPY ")).unwrap();
    assert!(copied.split(' ').rev().skip(1).all(|source| folder.join(source).exists()), "{copied}");
    assert!(folder.join("Cargo.lock").exists());
    // The Supervisor takes every such file for an add-on.
    let manifests = output_of(Command::new("find").arg(&folder).args(["-regex", r".*/config\.\(ya?ml\|json\)"]));
    assert_eq!(manifests.lines().count(), 1, "{manifests}");
}
