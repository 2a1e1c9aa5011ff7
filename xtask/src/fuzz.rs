//! Running the targets in `fuzz/`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, require, root, tool};
use crate::workspace::Workspace;

/// Folders of valid files to start from. Those of the games are used where they are installed.
const SEEDS: [(&str, &str); 5] = [
    ("freeciv_ruleset", "crates/freeciv/tests/data"),
    ("freeciv_save", "crates/freeciv/tests/data"),
    ("glob2_file", "/usr/share/games/glob2/maps"),
    ("moving_ai", "fuzz/seeds"),
    ("profile", "crates/bot/profiles"),
];

/// What every run asks of libFuzzer.
const LIMITS: [&str; 3] = ["-timeout=20", "-rss_limit_mb=2048", "-len_control=0"];
/// How long CI runs each target, once that has started.
const CI_SECONDS: u32 = 4;
/// The counters that guide libFuzzer, as cargo-fuzz asks for them. CI saves building that tool.
const COVERAGE: &str = "--cfg fuzzing -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The target to run [default: each in turn]
    target: Option<String>,
    /// How long each target runs
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// A sanitizer, such as `address`; any but `none` needs a nightly toolchain
    #[arg(long, default_value = "none")]
    sanitizer: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        require(cargo("fuzz"), "cargo install --locked cargo-fuzz (it needs a C++ compiler)")?;
        share_versions()?;
        let list = cargo("fuzz list").read()?;
        let mut targets: Vec<_> = list.lines().collect();
        if let Some(wanted) = self.target.as_deref() {
            ensure!(targets.contains(&wanted), "the targets are {}", targets.join(", "));
            targets = vec![wanted];
        }
        targets.into_iter().try_for_each(|target| self.fuzz(target))
    }

    fn fuzz(&self, target: &str) -> Result<()> {
        let corpus = root().join("fuzz/corpus").join(target);
        fs::create_dir_all(&corpus)?;
        cargo("fuzz run --sanitizer")
            .args([&self.sanitizer, target])
            .arg(corpus)
            .args(seeds(target))
            .arg("--")
            .args(LIMITS)
            .arg(format!("-max_total_time={}", self.seconds))
            .run()
    }
}

fn seeds(target: &str) -> impl Iterator<Item = PathBuf> {
    let folders = SEEDS.iter().filter(move |(name, _)| *name == target);
    folders.map(|(_, folder)| root().join(folder)).filter(|folder| folder.is_dir())
}

/// Lints the targets, and runs each for a moment.
pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    share_versions()?;
    let in_fuzz = |args: &str| -> Command {
        let mut command = cargo(args);
        command.current_dir(root().join("fuzz"));
        command.env("CARGO_TARGET_DIR", &workspace.target_directory);
        command
    };
    in_fuzz("fmt --check").run()?;
    // Clippy links nothing, so libFuzzer need not be compiled for it.
    in_fuzz("clippy -- -D warnings").env("CUSTOM_LIBFUZZER_PATH", "/unused/libfuzzer.a").run()?;

    // With a named target, build scripts and macros are left without the counters.
    let host = tool("rustc", "--print host-tuple").read()?;
    in_fuzz(&format!("build --profile smoke --target {host}")).env("RUSTFLAGS", COVERAGE).run()?;
    let programs = workspace.target_directory.join(host.trim()).join("smoke");
    let fuzz = Workspace::at(&root().join("fuzz"))?;
    fuzz.programs().try_for_each(|target| smoke(programs.join(target), target))
}

/// Runs a target from a fixed seed and an empty corpus, and shows its log only if it fails.
fn smoke(program: PathBuf, target: &str) -> Result<()> {
    let (corpus, artifacts) = (program.with_extension("corpus"), root().join("fuzz/artifacts"));
    if corpus.exists() {
        fs::remove_dir_all(&corpus)?;
    }
    [&corpus, &artifacts].into_iter().try_for_each(fs::create_dir_all)?;
    let output = tool(program, &format!("-seed=1 -max_total_time={CI_SECONDS}"))
        .args(LIMITS)
        .arg(format!("-artifact_prefix={}/{target}-", artifacts.display()))
        .arg(corpus)
        .args(seeds(target))
        .output()
        .with_context(|| format!("cannot start {target}"))?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{target} failed:\n{log}");
    eprintln!("{target}: {}", log.lines().last().unwrap_or_default());
    Ok(())
}

/// Makes the targets use the versions of dependencies that the workspace has locked.
fn share_versions() -> Result<()> {
    fs::copy(root().join("Cargo.lock"), root().join("fuzz/Cargo.lock"))?;
    Ok(())
}
