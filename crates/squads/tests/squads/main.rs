//! Squads in a small game, which panics at any command that cannot be carried out or paid for.

mod errands;
mod fights;
mod genre;
mod input;
mod labour;
mod posts;

use squads::flag_kind;
use squads::orders::Order;
use squads::world::*;
use testkit::Rts;

const HOUSE: BuildingKindId = BuildingKindId(2);
/// Those on which a picture's walls are tight.
const TIGHT: [Topology; 3] = [Topology::Square4, Topology::Square8, Topology::Hex];

fn square(picture: &str) -> Rts {
    Rts::new(picture, Topology::Square4)
}

fn raise(game: &mut Rts, (x, y): (i32, i32), staff: u8) -> BuildingId {
    let kind = flag_kind(&mut game.world.catalogue, FlagRole::War).unwrap();
    let order = Order::RaiseFlag { kind, pos: Pos::new(x, y), staff, radius: 2 };
    game.squads.obey(order).unwrap().unwrap()
}

fn staff_depot(game: &mut Rts, staff: u8) {
    game.squads.obey(Order::SetStaff { id: game.world.buildings[0].id, staff }).unwrap();
}

fn give(game: &mut Rts, gold: u16) {
    game.world.treasury = Stock::of(ResourceId(0), gold);
}

fn ids(game: &Rts) -> Vec<UnitId> {
    game.world.units.iter().map(|unit| unit.id).collect()
}

/// Makes the enemy's units stand still and hold their blows.
fn freeze_enemies(game: &mut Rts) {
    for unit in &mut game.world.foreign_units {
        unit.activity = Some(Activity { action: Action::Wait, until: u32::MAX });
    }
}
