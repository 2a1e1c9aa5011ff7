//! A table of the hot functions in one benchmark, from `perf`.

use std::path::PathBuf;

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
        let all = benchmarks()?;
        let exact = all.iter().find(|bench| bench.name == self.bench);
        let partial = || all.iter().find(|bench| bench.name.contains(&self.bench));
        let suite = || all.iter().find(|bench| bench.suite == self.bench);
        let Some(bench) = exact.or_else(partial).or_else(suite) else {
            let names: Vec<_> = all.iter().map(|bench| bench.name.as_str()).collect();
            bail!("no benchmark matches `{}`. There are:\n  {}", self.bench, names.join("\n  "));
        };
        let samples = Workspace::load()?.target_directory.join("perf.data");
        tool("perf", "record --quiet --output")
            .args([&samples, &bench.program])
            .args(["--bench", "--exact", "--profile-time", &self.seconds.to_string(), &bench.name])
            .run()?;
        println!("Hot functions in {}:", bench.name);
        tool("perf", "report --stdio --quiet --sort symbol --percent-limit 0.5 --input")
            .arg(samples)
            .run()
    }
}

fn benchmarks() -> Result<Vec<Benchmark>> {
    let build = "bench -p margrave-benches --no-run --message-format json-render-diagnostics";
    let mut found = Vec::new();
    for message in cargo(build).read()?.lines() {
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
