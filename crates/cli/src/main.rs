//! The `margrave` command.

mod ai;
mod crowd;
mod field;
mod input;
mod inspect;
mod interrupt;
mod map;
mod microrts;
mod output;
mod picture;
mod play;
mod precious;
mod regions;
mod report;
mod roads;
mod route;
mod scenario;
mod setup;
mod sight;
mod steps;
mod table;
mod tournament;
mod usage;
mod web;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::interrupt::{Interrupted, Response};
use crate::output::Format;
use crate::usage::Usage;

/// Computer players for tile-based strategy games: matches, road plans, routes and terrain analysis.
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
enum Command {
    /// Play one game between computer players
    Play(play::Args),
    /// Play a round robin, and rate the players
    Tournament(tournament::Args),
    /// Play microRTS, whose SocketAI connects to this
    #[expect(clippy::doc_markdown, reason = "this is the help text")]
    Microrts(microrts::Args),
    /// Print a player's settings as TOML, to edit and pass to --ai
    Profile(ai::ProfileArgs),
    /// Plan the roads between the cities of a Freeciv save
    Roads(roads::Args),
    /// Play a Freeciv save on the real server, and keep its workers building the roads
    Freeciv(roads::live::Args),
    /// Count the steps from the nearest source to every tile of a map
    Field(field::Args),
    /// Find a cheapest path between two tiles of a map
    Route(route::Args),
    /// Move many units to their goals at once, without collisions
    Crowd(crowd::Args),
    /// Divide a map into regions, and find the passes between them
    Regions(regions::Args),
    /// List the tiles of a map that can be seen from one
    Sight(sight::Args),
    /// Say what a map or saved game holds
    Inspect(inspect::Args),
}

impl Command {
    fn run(self, format: Format) -> anyhow::Result<()> {
        interrupt::catch(match self {
            Self::Play(_) | Self::Tournament(_) | Self::Freeciv(_) | Self::Crowd(_) => {
                Response::WindUp
            }
            _ => Response::Exit,
        })?;
        match self {
            Self::Play(args) => args.run(format),
            Self::Tournament(args) => args.run(format),
            Self::Microrts(args) => args.run(format),
            Self::Profile(args) => args.run(format),
            Self::Roads(args) => args.run(format),
            Self::Freeciv(args) => args.run(format),
            Self::Field(args) => args.run(format),
            Self::Route(args) => args.run(format),
            Self::Crowd(args) => args.run(format),
            Self::Regions(args) => args.run(format),
            Self::Sight(args) => args.run(format),
            Self::Inspect(args) => args.run(format),
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let Err(error) = cli.command.run(if cli.json { Format::Json } else { Format::Text }) else {
        return ExitCode::SUCCESS;
    };
    if error.is::<Interrupted>() {
        output::note(error);
        return ExitCode::from(interrupt::EXIT_CODE);
    }
    output::note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
