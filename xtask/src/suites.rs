//! The workspace's tests, and the ignored ones that CI runs besides.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo};
use crate::workspace::Workspace;

const DATA: &str = "MARGRAVE_DATA";

/// `cargo test --workspace`, with our crates optimised enough for whole games. One build then
/// serves every step that runs tests, where a second, in release mode, would take minutes.
pub(crate) fn tests(args: &str) -> Command {
    let mut command = cargo(&format!("test --workspace {args}"));
    command.envs([
        ("CARGO_PROFILE_TEST_OPT_LEVEL", "2"),
        ("CARGO_PROFILE_TEST_DEBUG_ASSERTIONS", "false"),
        ("CARGO_PROFILE_TEST_OVERFLOW_CHECKS", "true"),
    ]);
    command
}

pub(crate) fn strength() -> Result<()> {
    // Fewer targets would change the dependencies, and build everything again.
    let report =
        tests("--test real_* --test strength -- --ignored --nocapture --exact strength").read()?;
    report.lines().filter(|line| line.contains(" won ")).for_each(|line| println!("{line}"));
    ensure!(report.contains(" 1 passed"), "no test of strength ran");
    Ok(())
}

pub(crate) fn real_files(workspace: &Workspace) -> Result<()> {
    let mut command = tests("--no-fail-fast --test real_* -- --ignored --exact");
    for test in left_out(workspace)? {
        command.args(["--skip", &test]);
    }
    if let Some(data) = data_folder() {
        // Each test runs in its own crate's folder.
        command.env(DATA, data.canonicalize().with_context(|| data.display().to_string())?);
    }
    command.run()
}

fn data_folder() -> Option<PathBuf> {
    env::var_os(DATA).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// The checks on real files that cannot run: none, unless there is no data folder.
pub(crate) fn left_out(workspace: &Workspace) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if data_folder().is_none() {
        for path in workspace.crates().flat_map(|package| package.tests("real_")) {
            names.extend(needing_data(&fs::read_to_string(path)?).map(String::from));
        }
    }
    Ok(names)
}

/// The tests in `source` whose reason for being ignored names the variable.
fn needing_data(source: &str) -> impl Iterator<Item = &str> {
    source.split("#[ignore").skip(1).filter_map(|test| {
        let (reason, function) = test.split_once("\nfn ")?;
        let (name, _) = function.split_once('(')?;
        reason.contains(DATA).then_some(name)
    })
}

#[test]
fn a_test_needs_data_if_its_reason_says_so() {
    let source = "#[ignore = \"needs valgrind\"]\nfn first() { var(\"MARGRAVE_DATA\"); }\n\
                  #[ignore = \"needs MARGRAVE_DATA and xz\"]\nfn second() {}\nfn third() {}";
    assert_eq!(needing_data(source).collect::<Vec<_>>(), ["second"]);
}
