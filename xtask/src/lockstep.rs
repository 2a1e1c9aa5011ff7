//! No I/O, clock, thread, global or hash order in code that runs in lockstep. `.clippy.toml` has
//! the list.

use anyhow::{Context, Result, ensure};

use crate::layers::runs_in_lockstep;
use crate::shell::{Run, cargo, root, tool};
use crate::workspace::Workspace;

const LINTS: &str = "-D clippy::disallowed_macros -D clippy::disallowed_methods \
    -D clippy::disallowed_types -D clippy::iter_over_hash_type";

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    lints_fire(workspace)?;
    let names = workspace.crates().map(|package| &*package.name);
    let packages = names.filter(|name| runs_in_lockstep(name)).flat_map(|name| ["-p", name]);
    cargo("clippy --lib --all-features").args(packages).arg("--").args(LINTS.split(' ')).run()
}

/// A list that Clippy no longer finds or understands would let everything pass.
fn lints_fire(workspace: &Workspace) -> Result<()> {
    let args = "xtask/impure.rs --edition 2024 --crate-type lib --emit metadata";
    let output = tool("clippy-driver", &format!("{args} --error-format short {LINTS} --out-dir"))
        .arg(&workspace.target_directory)
        .env("CLIPPY_CONF_DIR", root())
        .output()
        .context("cannot start clippy-driver")?;
    let report = String::from_utf8(output.stderr)?;
    ensure!(!report.contains("error[E"), "xtask/impure.rs does not compile:\n{report}");
    for (number, line) in (1..).zip(include_str!("../impure.rs").lines()) {
        let place = format!("xtask/impure.rs:{number}:");
        let is_refused =
            report.lines().any(|said| said.starts_with(&place) && said.contains("error"));
        ensure!(is_refused || !line.starts_with("pub fn"), "Clippy lets this pass: {line}");
    }
    Ok(())
}
