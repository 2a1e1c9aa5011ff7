//! Where a unit that is ordered comes out.

use world::{Action, Building, Pos, UnitKindId, UnitRole};

use crate::Command;
use crate::board::Board;
use crate::posts::Duty;

/// What became of an order to train.
pub(crate) enum Start {
    Begun,
    /// The building cannot train that kind.
    Impossible,
    /// The unit on this tile must make way first.
    Blocked(Pos),
    Waiting,
}

pub(crate) fn begin(board: &mut Board, trainer: &Building, kind: UnitKindId) -> Start {
    let (world, catalogue) = (board.world, &board.world.catalogue);
    let can_train = catalogue.building(trainer.kind).is_some_and(|it| it.trains.contains(&kind));
    let Some(recruit) = catalogue.unit(kind).filter(|_| can_train) else {
        return Start::Impossible;
    };
    if trainer.activity.is_some() {
        return Start::Waiting;
    }
    let aim = aim(board, trainer, recruit.role);
    let doors = board.doors(world.footprint(trainer));
    let best = doors.min_by_key(|&door| {
        let is_dead_end = board.exits(door).next().is_none();
        (
            is_dead_end,
            !board.is_free(door),
            board.idler_on(door).is_none(),
            board.grid.distance(door, aim),
        )
    });
    match best {
        Some(exit) if !board.is_free(exit) => Start::Blocked(exit),
        Some(exit) if board.pay(&recruit.price) => {
            let action = Action::Train { kind, exit };
            board.claim(action);
            board.commands.push(Command::Building(trainer.id, action));
            Start::Begun
        }
        _ => Start::Waiting,
    }
}

/// Where the new unit is likely to go: to a deposit if a depot lacks workers, or else to the enemy.
fn aim(board: &Board, trainer: &Building, role: UnitRole) -> Pos {
    let world = board.world;
    let lacks_hands = |post: &Building| {
        post.staff < post.staff_wanted && Duty::of(&world.catalogue, post) == Some(Duty::Gather)
    };
    let gap = |&pos: &Pos| board.grid.distance(trainer.pos, pos);
    let aim = if role == UnitRole::Worker && world.buildings.iter().any(lacks_hands) {
        world.deposits.iter().map(|deposit| deposit.pos).min_by_key(gap)
    } else {
        world.enemy_buildings().map(|building| building.pos).min_by_key(gap)
    };
    aim.unwrap_or(Pos::new(board.grid.width() as i32 / 2, board.grid.height() as i32 / 2))
}
