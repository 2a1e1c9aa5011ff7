//! Having a test also makes `cargo test` build the program, which the `cpus` step then runs.

use std::collections::BTreeSet;
use std::process::Command;

#[test]
fn every_case_has_a_result_of_its_own() {
    let output = Command::new(env!("CARGO_BIN_EXE_probe")).output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let digests: BTreeSet<_> = text.lines().map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(digests.len(), text.lines().count(), "{text}");
}
