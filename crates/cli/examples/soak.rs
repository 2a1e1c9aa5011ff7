//! The soak of `cargo xtask soak`: many games, some of them very long. It fails if one panics or if
//! a bot's memory or records outgrow what its map and its buildings account for.

use std::panic::catch_unwind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use arena::Arena;
use bot::{Bot, Profile};
use clap::Parser;
use glob2::Game;
use rayon::prelude::*;

const PROFILES: [&str; 3] = ["margrave", "nicowar", "rush"];
/// A generated game stops here, or when it is decided.
const USUAL_TICKS: u32 = 90_000;
const CHECK_EVERY: u32 = 1000;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask soak")]
struct Args {
    /// Generated games, with two to four teams
    #[arg(long, default_value_t = 500)]
    games: u64,
    /// A folder of Globulation 2 maps, each played by all its teams
    #[arg(long, default_value = "/usr/share/games/glob2/maps")]
    maps: PathBuf,
    /// How long each of those maps is played, even once it is decided
    #[arg(long, default_value_t = 250_000)]
    ticks: u32,
}

enum Trial {
    Generated(u64),
    File(PathBuf),
}

/// The most that any one bot held.
#[derive(Clone, Copy, Default)]
struct Peak {
    records: usize,
    bytes_a_tile: usize,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let folder = args.maps.read_dir().with_context(|| args.maps.display().to_string())?;
    let mut files = folder.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    ensure!(!files.is_empty(), "{} holds no map", args.maps.display());

    let trials = files.into_iter().map(Trial::File).chain((0..args.games).map(Trial::Generated));
    let peaks = trials.par_bridge().map(|trial| {
        let result = catch_unwind(|| trial.run(args.ticks)).unwrap_or(Err(anyhow!("it panicked")));
        match &result {
            Ok((tick, Peak { records, bytes_a_tile })) => {
                println!(
                    "{}: {tick} ticks, {records} records, {bytes_a_tile} bytes a tile",
                    trial.name()
                );
            }
            Err(error) => println!("{}: FAILED: {error:#}", trial.name()),
        }
        result.ok().map(|(_, peak)| peak)
    });
    let peaks: Vec<_> = peaks.collect();
    let passed = peaks.iter().flatten();
    let failed = peaks.len() - passed.clone().count();
    let records = passed.clone().map(|peak| peak.records).max().unwrap_or(0);
    let bytes = passed.map(|peak| peak.bytes_a_tile).max().unwrap_or(0);
    println!(
        "{} games, {failed} failed; a bot held at most {records} records and {bytes} bytes a tile",
        peaks.len()
    );
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Trial {
    fn name(&self) -> String {
        match self {
            Self::Generated(seed) => format!("seed {seed}"),
            Self::File(path) => path.display().to_string(),
        }
    }

    fn run(&self, long_ticks: u32) -> Result<(u32, Peak)> {
        match *self {
            Self::Generated(seed) => {
                let (side, teams) =
                    [(64, 2), (128, 2), (64, 2), (128, 3), (64, 4)][seed as usize % 5];
                let over = |arena: &Arena| arena.outcome().is_some() || arena.tick() >= USUAL_TICKS;
                play(&arena::generate(seed, side, teams)?, seed, over)
            }
            Self::File(ref path) => {
                play(&Game::parse(&std::fs::read(path)?)?, 0, |arena| arena.tick() >= long_ticks)
            }
        }
    }
}

fn play(map: &Game, seed: u64, over: impl Fn(&Arena) -> bool) -> Result<(u32, Peak)> {
    let mut arena = Arena::new(map, map.teams.len(), seed)?;
    let bots = (seed..).take(map.teams.len()).map(|number| {
        let toml = Profile::built_in_toml(PROFILES[number as usize % PROFILES.len()]);
        Ok(Bot::new(
            &Profile::parse(toml.context("no such profile")?)?,
            &glob2::catalogue(),
            number,
        )?)
    });
    let mut bots = bots.collect::<Result<Vec<_>>>()?;
    let (mut peak, mut most_owned) = (Peak::default(), 0);
    while !over(&arena) {
        (0..CHECK_EVERY).for_each(|_| arena.step(&mut bots));
        most_owned = most_owned.max(arena.teams().flat_map(|team| arena.buildings(team)).count());
        peak.records = bots.iter().map(Bot::records).fold(peak.records, usize::max);
        let (records, tick) = (peak.records, arena.tick());
        ensure!(
            records <= 64 + 8 * most_owned,
            "{records} records for {most_owned} buildings at tick {tick}"
        );
    }
    for bot in bots {
        let freed = -allocation_counter::measure(|| drop(bot)).bytes_current;
        peak.bytes_a_tile = peak.bytes_a_tile.max(freed as usize / arena.grid().area());
    }
    ensure!(peak.bytes_a_tile <= 512, "a bot holds {} bytes for each tile", peak.bytes_a_tile);
    Ok((arena.tick(), peak))
}
