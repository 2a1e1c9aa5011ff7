//! Development commands, run as `cargo xtask`.

mod bevy;
mod ci;
mod cpus;
mod fuzz;
mod interfaces;
mod layers;
mod lockstep;
mod profile;
mod python;
mod release;
mod shell;
mod suites;
mod wasm;
mod workspace;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::shell::{Run, cargo};

/// Margrave's development commands.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run all that CI runs, or only the named steps
    Ci { steps: Vec<ci::Step> },
    /// Run one fuzz target, or each in turn
    Fuzz(fuzz::Args),
    /// Print the hot functions of one benchmark
    Profile(profile::Args),
    /// Build the npm package and the playground
    Wasm,
    /// Time our crates beside their peers
    #[command(disable_help_flag = true)]
    Compare {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Time a small and a large job through Rust, C, Python and JavaScript
    Interfaces {
        /// Only time what the last run built
        #[arg(long)]
        no_build: bool,
    },
    /// Play many games and long ones, watching for panics and growing memory
    #[command(disable_help_flag = true)]
    Soak {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

impl Task {
    fn run(self) -> Result<()> {
        match self {
            Self::Ci { steps } => ci::run(&steps),
            Self::Fuzz(args) => args.run(),
            Self::Profile(args) => args.run(),
            Self::Wasm => wasm::build(),
            Self::Compare { args } => launch("-p margrave-benches --bin compare", &args),
            Self::Interfaces { no_build } => interfaces::run(no_build),
            Self::Soak { args } => launch("-p margrave --example soak", &args),
        }
    }
}

/// Runs one of the workspace's programs in the caller's folder, where its paths are meant.
fn launch(program: &str, args: &[OsString]) -> Result<()> {
    let folder = std::env::current_dir()?;
    cargo(&format!("run --release {program} --")).args(args).current_dir(folder).run()
}

fn main() -> ExitCode {
    let Err(error) = Task::parse().run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
