//! `cargo xtask compare`: our libraries beside their peers, in one run and on one thread.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use benches::groups::GROUPS;
use benches::{maps, report, vectors};
use clap::Parser;

/// Checks that every contender gives the same answers, then times them.
#[derive(Parser)]
#[command(bin_name = "cargo xtask compare")]
struct Arguments {
    /// Moving AI maps, plain or compressed [default: `$MARGRAVE_DATA/movingai`, or generated maps]
    maps: Vec<PathBuf>,
    /// Run only these groups
    #[arg(long, value_delimiter = ',', value_parser = GROUPS.iter().map(|group| group.0).collect::<Vec<_>>())]
    group: Vec<String>,
    /// Keep our fields, influence maps and placement to this instruction set [default: the best that the CPU has]
    #[arg(long, value_name = "SET", value_parser = vectors::NAMES)]
    vectors: Option<String>,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    if let Some(name) = &arguments.vectors {
        vectors::force(name)?;
    }
    let maps = maps::load(&arguments.maps)?;
    let mut rows = Vec::new();
    for &(name, group) in GROUPS {
        if arguments.group.is_empty() || arguments.group.iter().any(|chosen| chosen == name) {
            eprintln!("Timing {name}");
            rows.extend(group(&maps)?);
        }
    }
    let out = &mut io::stdout().lock();
    let printed = if arguments.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)
    } else {
        report::print(out, &rows)
    };
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
