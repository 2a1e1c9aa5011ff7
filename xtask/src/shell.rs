//! Running other programs from the root of the workspace.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// `program` with `args`, which are split at spaces.
pub(crate) fn tool(program: impl AsRef<OsStr>, args: &str) -> Command {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).current_dir(root());
    // Build scripts watch these, so what `cargo run` set for xtask would cause rebuilds.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn cargo(args: &str) -> Command {
    tool("cargo", args)
}

/// Fails with the way to install a tool, unless it answers `--version`.
pub(crate) fn require(mut tool: Command, install: &str) -> Result<()> {
    let name = words(&tool);
    let found = tool.arg("--version").output().is_ok_and(|output| output.status.success());
    ensure!(found, "`{name}` is needed. Install it with: {install}");
    Ok(())
}

pub(crate) trait Run {
    /// Runs to the end, and fails if the program does.
    fn run(&mut self) -> Result<()> {
        self.output_to(Stdio::inherit()).map(drop)
    }

    /// Like `run`, but returns the standard output.
    fn read(&mut self) -> Result<String> {
        self.output_to(Stdio::piped())
    }

    fn output_to(&mut self, stdout: Stdio) -> Result<String>;
}

impl Run for Command {
    fn output_to(&mut self, stdout: Stdio) -> Result<String> {
        let output = self.stdout(stdout).stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start `{}`", words(self)))?;
        ensure!(output.status.success(), "`{}` failed ({})", words(self), output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn words(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
