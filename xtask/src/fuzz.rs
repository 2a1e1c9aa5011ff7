//! Running the targets in `fuzz/`.

use std::fs;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, require, root};
use crate::workspace::Workspace;

/// Folders of valid files to start from. Those of the games are used where they are installed.
const SEEDS: [(&str, &str); 5] = [
    ("freeciv_ruleset", "crates/freeciv/tests/data"),
    ("freeciv_save", "crates/freeciv/tests/data"),
    ("glob2_file", "/usr/share/games/glob2/maps"),
    ("moving_ai", "fuzz/seeds"),
    ("profile", "crates/bot/profiles"),
];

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
        let seeds =
            SEEDS.iter().filter(|seeds| seeds.0 == target).map(|seeds| root().join(seeds.1));
        cargo("fuzz run --sanitizer")
            .args([&self.sanitizer, target])
            .arg(corpus)
            .args(seeds.filter(|folder| folder.is_dir()))
            .args(["--", "-timeout=20", "-rss_limit_mb=2048", "-len_control=0"])
            .arg(format!("-max_total_time={}", self.seconds))
            .run()
    }
}

/// Lints and builds the targets, which takes neither cargo-fuzz nor instrumented code.
pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    share_versions()?;
    ["fmt --check", "clippy -- -D warnings", "build"].into_iter().try_for_each(|args| {
        cargo(args)
            .current_dir(root().join("fuzz"))
            .env("CARGO_TARGET_DIR", &workspace.target_directory)
            .run()
    })
}

/// Makes the targets use the versions of dependencies that the workspace has locked.
fn share_versions() -> Result<()> {
    fs::copy(root().join("Cargo.lock"), root().join("fuzz/Cargo.lock"))?;
    Ok(())
}
