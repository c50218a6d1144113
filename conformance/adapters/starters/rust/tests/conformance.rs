//! Runs Wirecheck's gate on the adapter.

use std::process::Command;

const LIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/known-failures.txt");

#[test]
fn conformance() {
    let run = Command::new("wirecheck")
        .args(["run", "--known-failures", LIST])
        .args(["--", env!("CARGO_BIN_EXE_adapter")])
        .output()
        .expect("cannot start wirecheck");
    let output = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
    assert!(run.status.success(), "\n{output}");
}
