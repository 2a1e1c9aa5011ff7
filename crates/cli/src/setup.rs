//! The options that `play` and `tournament` share.

use std::num::NonZeroU8;

use anyhow::{Result, ensure};
use arena::Landscape;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glob2::Game;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::{Deserialize, Serialize};

use crate::play::store;
use crate::usage::Usage;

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
    /// What a generated map looks like
    #[arg(long, value_name = "NAME", default_value = "plains", conflicts_with = "map", value_parser = landscapes())]
    #[serde(default)]
    landscape: Landscape,
    /// So many teams in a row are allies: 2 gives two against two
    #[arg(long, value_name = "N", default_value_t = SOLO)]
    #[serde(default = "solo")]
    side_size: NonZeroU8,
}

const SOLO: NonZeroU8 = NonZeroU8::MIN;

fn solo() -> NonZeroU8 {
    SOLO
}

fn landscapes() -> impl TypedValueParser<Value = Landscape> {
    PossibleValuesParser::new(Landscape::NAMED.iter().map(|&(name, _)| name)).map(|chosen| {
        let named = Landscape::NAMED.iter().find(|&&(name, _)| name == chosen);
        named.expect("clap admits only these").1
    })
}

impl Setup {
    pub(crate) fn side_size(self) -> usize {
        self.side_size.get().into()
    }

    pub(crate) fn landscape_name(self) -> &'static str {
        let named = Landscape::NAMED.iter().find(|&&(_, landscape)| landscape == self.landscape);
        named.expect("each landscape has a name").0
    }

    pub(crate) fn generate(self, seed: u64, teams: usize) -> Result<Game, Usage> {
        arena::generate_landscape(seed, self.size, teams, self.landscape)
            .map_err(|error| Usage(error.to_string()))
    }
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
