//! Running the targets in `fuzz/`.

use std::fs;

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, require, root};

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
        let seeds = Some(root().join("fuzz/seeds").join(target)).filter(|seeds| seeds.is_dir());
        cargo("fuzz run --sanitizer")
            .args([&self.sanitizer, target])
            .arg(corpus)
            .args(seeds)
            .args(["--", "-timeout=20", "-rss_limit_mb=2048", "-print_final_stats=1"])
            .arg(format!("-max_total_time={}", self.seconds))
            .run()
    }
}

/// Makes the targets use the versions of dependencies that the workspace has locked.
fn share_versions() -> Result<()> {
    fs::copy(root().join("Cargo.lock"), root().join("fuzz/Cargo.lock"))?;
    Ok(())
}
