//! The `margrave` command.

mod input;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::Format;

/// Computer players for tile-based strategy games: matches, road plans and distance fields.
#[derive(Debug, Parser)]
#[command(name = "margrave", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {}

impl Command {
    fn run(self, format: Format) -> anyhow::Result<()> {
        match self {}
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let Err(error) = cli.command.run(if cli.json { Format::Json } else { Format::Text }) else {
        return ExitCode::SUCCESS;
    };
    output::note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// A mistake on the command line that shows only after parsing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);
