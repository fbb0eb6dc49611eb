//! The web page, in a real browser. The files in `browser/` start the servers that they need.

use std::process::Command;

use crate::common::{shared, tool};

#[test]
#[cfg_attr(not(feature = "full-tests"), ignore = "needs Chromium, Playwright, axe-core and ntfy")]
fn a_household_uses_the_page_in_chromium() {
    let browser = Command::new(tool("venv/bin/python"))
        .args([
            "-B",
            "-m",
            "pytest",
            "-q",
            "--maxfail=3",
            "-p",
            "no:cacheprovider",
            "--tb=short",
            "tests/server/browser",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("RUNGS", env!("CARGO_BIN_EXE_rungs"))
        .env("ARCHIVES", shared("zims/english"))
        .env("NTFY", tool("ha/py314/bin/ntfy"))
        .env("AXE", tool("axe/node_modules/axe-core/axe.min.js"))
        .output()
        .unwrap();
    let report = [browser.stdout, browser.stderr].concat();
    assert!(browser.status.success(), "{}", String::from_utf8_lossy(&report));
}
