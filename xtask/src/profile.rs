//! A table of the hot functions in one benchmark, from `perf`.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::Value;

use crate::shell::{Run, cargo, require, tool};
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A benchmark's name or a part of it; the first that matches is run
    bench: String,
    /// How long to sample
    #[arg(long, default_value_t = 5)]
    seconds: u32,
}

struct Benchmark {
    program: PathBuf,
    /// The name of its file in `benches/`.
    suite: String,
    name: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        require(tool("perf", ""), "apt-get install linux-perf")?;
        let target = Workspace::load()?.target_directory;
        let all = benchmarks(&target.join("profile"))?;
        let exact = all.iter().find(|bench| bench.name == self.bench);
        let partial = || all.iter().find(|bench| bench.name.contains(&self.bench));
        let suite = || all.iter().find(|bench| bench.suite == self.bench);
        let Some(bench) = exact.or_else(partial).or_else(suite) else {
            let names: Vec<_> = all.iter().map(|bench| bench.name.as_str()).collect();
            bail!("no benchmark matches `{}`. There are:\n  {}", self.bench, names.join("\n  "));
        };
        let samples = target.join("perf.data");
        tool("perf", "record --quiet --output")
            .args([&samples, &bench.program])
            .args(["--bench", "--exact", "--profile-time", &self.seconds.to_string(), &bench.name])
            .run()?;
        let report = "report --stdio --quiet --sort symbol --percent-limit 0.5 --input";
        let table = tool("perf", report).arg(samples).read()?;
        let rows: Vec<_> = table.trim_end().lines().map(shorten).collect();
        Ok(writeln!(io::stdout(), "Hot functions in {}:\n{}", bench.name, rows.join("\n"))?)
    }
}

/// A row without perf's empty columns, and without the path of the dispatcher around a kernel.
fn shorten(row: &str) -> String {
    let row = row.trim_end_matches([' ', '-']);
    match (row.split_once("<fearless_simd::"), row.split_once("::vectorize::vectorize_")) {
        (Some((share, _)), Some((_, kernel))) => format!("{share}{kernel}"),
        _ => row.into(),
    }
}

/// Builds them in a `folder` of their own, since other flags would make Cargo rebuild the rest.
fn benchmarks(folder: &Path) -> Result<Vec<Benchmark>> {
    // Symbols in the older format give every vector kernel the same name.
    let flags = env::var("RUSTFLAGS").unwrap_or_default() + " -C symbol-mangling-version=v0";
    let build = "bench -p margrave-benches --no-run --message-format json-render-diagnostics";
    let messages = cargo(build).arg("--target-dir").arg(folder).env("RUSTFLAGS", flags).read()?;
    let mut found = Vec::new();
    for message in messages.lines() {
        let message: Value = serde_json::from_str(message)?;
        let (program, target) = (message["executable"].as_str(), &message["target"]);
        let Some(program) = program.filter(|_| target["kind"][0] == "bench") else { continue };
        let list = tool(program, "--bench --list").read()?;
        found.extend(list.lines().filter_map(|line| line.strip_suffix(": benchmark")).map(
            |name| {
                let suite = target["name"].as_str().unwrap_or_default().into();
                Benchmark { program: program.into(), suite, name: name.into() }
            },
        ));
    }
    Ok(found)
}
