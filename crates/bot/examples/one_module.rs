//! One module alone: `Guard` defends a town, and the rest of the strategy stays yours.

use bot::context::{Controller, ControllerSettings, world::Topology};
use modules_defense::Guard;

fn main() {
    // Two soldiers of ours stand behind the depot, and a raider comes.
    let mut game = testkit::Rts::new("S..D......s\nS..........", Topology::Square4);
    let mut guard = Controller::new(&ControllerSettings::default(), vec![Guard::default()], [0], 1);

    // Each tick, this calls `game.squads.play(&mut guard, &mut game.world)` and obeys the commands.
    game.play(&mut guard, 100);
    assert_eq!((game.world.foreign_units.len(), game.world.units.len()), (0, 2));
    println!("the raider fell after {} commands", game.log.len());
}
