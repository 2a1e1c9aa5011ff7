//! A profile against each script of `testkit`, on generated rulesets, in both seats.
//!
//! `cargo run --release -p margrave-bot --example duels -- [PROFILE [FIRST_SEED [RULESETS [PRICE_FACTOR]]]]`

use std::error::Error;

use bot::{Bot, Profile};
use testkit::{Rts, Ruleset, Script, Seat};

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |at, default: &str| std::env::args().nth(at).unwrap_or_else(|| default.into());
    let name = argument(1, "general");
    let profile = Profile::parse(&format!("based_on = {name:?}"))?;
    let (first, count): (u64, usize) = (argument(2, "1000").parse()?, argument(3, "40").parse()?);
    let factor = argument(4, "1").parse()?;
    for script in [Script::Rush, Script::Boom, Script::Turtle, Script::Expand] {
        let [mut won, mut lost, mut undecided] = [0; 3];
        for ruleset in (first..).take(count).map(|seed| Ruleset::generate(seed).scaled(factor)) {
            for seat in Seat::BOTH {
                let mut game = Rts::duel(&ruleset, script, seat);
                let mut bot = Bot::new(&profile, &game.world.catalogue, 1)?;
                match game.finish(&mut bot).winner {
                    Some(winner) if winner == seat => won += 1,
                    Some(_) => lost += 1,
                    None => undecided += 1,
                }
            }
        }
        println!("{script:?}: {won} won, {lost} lost, {undecided} undecided");
    }
    Ok(())
}
