//! The options that `play` and `tournament` share.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glob2::Game;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::{Deserialize, Serialize};

use crate::play::store;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    /// The tick at which an undecided game stops; 25 ticks are a second of the real game
    #[arg(long, value_name = "N", default_value_t = 90_000)]
    pub(crate) ticks: u32,
    /// The side of a generated map, in tiles
    #[arg(long, value_name = "N", default_value = "128", conflicts_with = "map", value_parser =
        PossibleValuesParser::new(["64", "128", "256", "512"]).try_map(|side| side.parse::<u32>()))]
    pub(crate) size: u32,
}

/// Parses a Globulation 2 map or saved game.
pub(crate) fn parse_map(bytes: &[u8]) -> Result<Game> {
    ensure!(!store::is_save(bytes), "this is a game under way; go on with `play --resume`");
    Ok(Game::parse(bytes)?)
}

/// A bar on standard error, if that is a terminal.
pub(crate) fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
