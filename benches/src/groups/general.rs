//! A tick of the profile `general` and its squads together, with about 150 units on 128², in a game
//! against a script. No other library does their work.

use anyhow::{Result, ensure};
use bot::{Bot, Profile};
use squads::world::Topology;
use testkit::{Rts, Ruleset, Script, Seat};

use crate::maps::Map;
use crate::report::Row;
use crate::timing::microseconds;

/// Generated rulesets whose steps take 1, 8 and 12 ticks.
const SEEDS: [u64; 3] = [3, 26, 5];
const UNITS: usize = 150;
/// So many steps are timed from then on, in which the army marches and fights.
const STEPS: u32 = 200;
/// Each tick keeps the best of so many identical games.
const GAMES: usize = 3;

pub(super) fn rows(_: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for seed in SEEDS {
        let (game, bot) = grown(seed)?;
        let pace = game.world.step_ticks();
        let mut best = play(game.clone(), bot.clone())?;
        for _ in 1..GAMES {
            let times = play(game.clone(), bot.clone())?;
            best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
        }
        let row = |what, ours_us| Row {
            group: "general".into(),
            case: format!("{pace} ticks a step, {what}"),
            ours_us,
            peers_us: [].into(),
        };
        rows.push(row("mean", best.iter().sum::<f64>() / best.len() as f64));
        rows.push(row("worst", best.iter().copied().fold(0.0, f64::max)));
    }
    Ok(rows)
}

/// A rich game in which the bot has just come to its full number.
fn grown(seed: u64) -> Result<(Rts, Bot)> {
    // With a smaller army it may win before that.
    grown_for(seed, 100).or_else(|_| grown_for(seed, 125)).or_else(|_| grown_for(seed, 145))
}

fn grown_for(seed: u64, army: u32) -> Result<(Rts, Bot)> {
    let mut ruleset = Ruleset::generate(seed);
    (ruleset.side, ruleset.topology, ruleset.sight) = (128, Topology::Square8, None);
    (ruleset.wealth, ruleset.catalogue.most_population) = (4 * ruleset.wealth, None);
    ruleset.funds = ruleset.funds.iter().map(|(id, amount)| (id, 100 * amount)).collect();
    let mut game = Rts::duel(&ruleset, Script::Turtle, Seat::First);
    let profile = Profile::parse(&format!("based_on = 'general'\narmy.launch_warriors = {army}"))?;
    let mut bot = Bot::new(&profile, &game.world.catalogue, 1)?;
    while game.world.units.len() < UNITS {
        ensure!(!game.is_over(), "the bot did not grow: {}", game.outcome());
        game.play(&mut bot, game.world.step_ticks());
    }
    Ok((game, bot))
}

/// The microseconds of each tick.
fn play(mut game: Rts, mut bot: Bot) -> Result<Vec<f64>> {
    let (end, mut times) = (game.world.tick + STEPS * game.world.step_ticks(), Vec::new());
    while game.world.tick < end && !game.is_over() {
        let mut commands = Ok(Vec::new());
        times.push(microseconds(|| commands = game.squads.play(&mut bot, &mut game.world)));
        game.step(&commands?);
    }
    Ok(times)
}
