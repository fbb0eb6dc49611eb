//! Downloads, and folders of checkpoints.

use std::fs;
use std::process::{Command, Stdio};

use crate::common::Ran;
use crate::machine::{Machine, QUESTION, assert_done, assert_error, entries};
use crate::mirror::{CHECKPOINTS, Fault, MODEL, Mirror, WEIGHTS};

fn machine_behind(mirror: &Mirror) -> Machine {
    Machine { hub: format!("{}/", mirror.url), ..Machine::lacking_the_embedder() }
}

#[test]
fn an_interrupted_download_resumes_where_it_stopped() {
    let stop = 5_000_000;
    let mirror = Mirror::start(Fault::DropsAt(stop));
    let machine = machine_behind(&mirror);
    assert_error(&machine.run(&["setup", MODEL]), &["interrupted", "resume"]);
    assert_eq!(machine.package(MODEL), None);

    mirror.set_fault(Fault::None);
    assert_done(&machine.run(&["setup", MODEL]));
    // The first run tried once more by itself.
    assert_eq!(mirror.starts(), [0, stop, stop]);
    assert!(entries(&machine.cache.join("downloads")).is_empty());
}

#[test]
fn many_processes_share_one_download_even_from_a_mirror_that_cannot_resume() {
    let mirror = Mirror::start(Fault::IgnoresRange);
    let machine = machine_behind(&mirror);
    machine.home.write(&format!("cache/downloads/{MODEL}/{WEIGHTS}.part"), "left over");
    let start = |args: &[&str]| machine.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (set_up, first_use) = (["setup", MODEL], ["remember", "The fuse box is in the garage."]);
    for process in [first_use, set_up, first_use, set_up, first_use].map(|args| start(&args)) {
        let ran = Ran::from(process.wait_with_output().unwrap());
        assert_done(&ran);
        assert!(!ran.stderr.contains("WARN"), "{}", ran.stderr);
    }
    assert_eq!(mirror.starts(), ["left over".len()]);
}

#[test]
fn a_damaged_download_is_never_used() {
    let mirror = Mirror::start(Fault::Corrupts);
    let machine = machine_behind(&mirror);
    assert_error(&machine.run(&["setup", MODEL]), &[WEIGHTS, "checksum", "another mirror"]);
    assert_eq!(machine.package(MODEL), None);
}

#[test]
fn downloads_go_through_the_proxy() {
    let proxy = Mirror::start(Fault::DropsAt(0));
    let machine = Machine { hub: "http://mirror.invalid".into(), ..Machine::lacking_the_embedder() };
    let mut command = machine.command(&["setup", MODEL]);
    command.env("HTTP_PROXY", &proxy.url).env("http_proxy", &proxy.url).env_remove("NO_PROXY").env_remove("no_proxy");
    assert_error(&command.output().unwrap().into(), &["interrupted"]);
    assert_eq!(proxy.starts(), [0]);
}

#[test]
fn the_first_use_sets_up_from_the_users_folder_with_no_network() {
    let machine = Machine::lacking_the_embedder();
    std::os::unix::fs::symlink(&*CHECKPOINTS, machine.home.path().join("my models")).unwrap();
    machine.home.write("config.toml", "[models]\nfolder = 'my models'");
    assert_done(&machine.run(&["remember", "The fuse box is in the garage."]));
    assert!(machine.package(MODEL).is_some());
    assert!(CHECKPOINTS.join(MODEL).join(WEIGHTS).exists(), "the user's files are theirs");
}

#[test]
fn a_folder_with_a_wrong_or_missing_file_is_refused_by_name() {
    let machine = Machine::lacking_the_embedder();
    let folder = machine.home.path().join("models");
    let from = ["setup", MODEL, "--from", folder.to_str().unwrap()];
    assert_error(&machine.run(&from), &["does not exist"]);
    fs::create_dir(&folder).unwrap();
    assert_error(&machine.run(&from), &["holds no", "config.json"]);
    machine.home.write(&format!("models/{MODEL}/config.json"), "{}");
    assert_error(&machine.run(&from), &["config.json", "checksum"]);
}

#[test]
fn offline_with_no_models_the_error_says_what_to_run() {
    let machine = Machine::borrowing(|name| name.starts_with("onnxruntime"));
    assert_error(&machine.run(&["ask", QUESTION]), &["rungs setup", "cannot reach"]);
}

#[test]
fn with_downloads_off_a_question_fetches_nothing() {
    let mirror = Mirror::start(Fault::None);
    let machine = Machine { hub: mirror.url.clone(), ..Machine::borrowing(|name| name.starts_with("onnxruntime")) };
    machine.home.write("config.toml", "[models]\ndownload = false");
    assert_error(&machine.run(&["ask", QUESTION]), &["rungs setup", "`download` is off"]);
    assert!(mirror.starts().is_empty());
}

#[test]
fn a_missing_pip_or_runtime_library_is_named_with_its_cure() {
    let machine = Machine::borrowing(|name| name.starts_with(MODEL));
    let with = |variable: &str, value: &str| -> Ran {
        machine.command(&["setup", MODEL]).env(variable, value).output().unwrap().into()
    };
    assert_error(&with("PATH", machine.cache.to_str().unwrap()), &["install pip", "ORT_DYLIB_PATH"]);
    assert_error(&with("ORT_DYLIB_PATH", "/nowhere/libonnxruntime.so"), &["/nowhere/libonnxruntime.so", "unset it"]);

    let other = Machine::lacking_the_embedder();
    let files = entries(&other.package("onnxruntime").unwrap());
    let library = files.iter().map(|path| path.to_str().unwrap()).find(|path| path.contains("/libonnxruntime"));
    assert_done(&with("ORT_DYLIB_PATH", library.unwrap()));
    assert_eq!(machine.package("onnxruntime"), None);
}

#[test]
fn a_program_from_the_wheel_uses_the_runtime_that_the_wheel_depends_on() {
    let other = Machine::lacking_the_embedder();
    let files = entries(&other.package("onnxruntime").unwrap());
    let library = files.iter().find(|path| path.to_str().unwrap().contains("/libonnxruntime")).unwrap();
    let name = library.file_name().unwrap().to_str().unwrap();
    let pinned = include_str!("../../pyproject.toml").split("onnxruntime==").nth(1).unwrap().split('"').next().unwrap();
    assert!(name.contains(pinned), "the wheel depends on {pinned}, but Rungs looks for {name}");

    let machine = Machine::borrowing(|name| name.starts_with(MODEL));
    machine.home.write("venv/pyvenv.cfg", "");
    let installed = format!("venv/lib/python3.13/site-packages/onnxruntime/capi/{name}");
    fs::copy(library, machine.home.write(&installed, "")).unwrap();
    let (program, link) = (machine.home.path().join("venv/bin/rungs"), machine.home.path().join("rungs"));
    fs::create_dir(program.parent().unwrap()).unwrap();
    // A file that this process wrote could still be open in another test's child, and so not be run.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_rungs")).arg(&program).status().unwrap().success());
    std::os::unix::fs::symlink(program, &link).unwrap();
    let usual = machine.command(&[]);
    let variables: Vec<_> = usual.get_envs().filter_map(|(name, value)| Some((name, value?))).collect();
    let set_up =
        || -> Ran { Command::new(&link).args(["setup", MODEL]).envs(variables.clone()).output().unwrap().into() };

    assert_done(&set_up());
    assert_eq!(machine.package("onnxruntime"), None);
    machine.home.write(&installed, "damaged");
    assert_error(&set_up(), &["install Rungs's wheel again"]);
}

#[test]
fn what_was_set_up_before_there_was_an_optional_model_still_works_offline() {
    let older = Machine::borrowing(|name| !name.contains("multilingual"));
    assert_done(&older.run(&["ask", QUESTION]));

    let machine = Machine::borrowing(|name| !name.contains("multilingual") && !name.starts_with(MODEL));
    let ran = machine.run(&["setup", "--from", older.cache.to_str().unwrap()]);
    assert_done(&ran);
    assert!(ran.stderr.contains("multilingual") && machine.package(MODEL).is_some(), "{}", ran.stderr);
}

#[test]
fn the_small_profile_needs_neither_large_model() {
    let machine = Machine::borrowing(|name| !name.contains("-base-"));
    machine.home.write("config.toml", "[models]\nprofile = 'small'");
    assert_eq!(machine.run(&["setup", "--json"]).json()["models"].as_array().unwrap().len(), 6);
    assert_done(&machine.run(&["ask", QUESTION]));
}
