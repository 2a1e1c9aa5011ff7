//! The general profile builds, mines, defends and wins in a game of your own.

mod adapter;
mod game;

use bot::{Bot, Profile};
use squads::Squads;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut game, mut world) = (game::Game::new(), adapter::world()?);
    let mut bot = Bot::new(&Profile::general(), &world.catalogue, 1)?;
    let mut squads = Squads::default();
    while game.is_won().is_none() && game.tick < 2000 {
        adapter::show(&game, &mut world);
        for command in squads.play(&mut bot, &mut world)? {
            adapter::obey(&mut game, &command);
        }
        game.end_tick();
    }
    println!("{}", bot.status());
    assert_eq!(game.is_won(), Some(true));
    println!("won at tick {}", game.tick);
    Ok(())
}
