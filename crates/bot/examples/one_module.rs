//! One module alone: `Guard` defends a town, and the rest of the strategy stays yours.

use bot::context::{Controller, ControllerSettings, world::Topology};
use modules_defense::{Guard, GuardSettings};

fn main() {
    // Two soldiers of ours stand behind the depot, and a raider comes.
    let mut game = testkit::Rts::new("S..D......s\nS..........", Topology::Square4);
    let mut pace = ControllerSettings::default();
    pace.warm_up_ticks = 0.into();
    let mut guard = Controller::new(&pace, vec![Guard::new(GuardSettings::default())], [0], 1);

    // Each tick, this calls `game.squads.play(&mut guard, &mut game.world)` and obeys the commands.
    game.play(&mut guard, 100);
    assert_eq!((game.world.foreign_units.len(), game.world.units.len()), (0, 2));
    println!("the raider fell after {} commands", game.log.len());
}
