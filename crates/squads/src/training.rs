//! When a unit or research that is ordered is begun, and where the unit comes out.

use orders::Order;
use world::{Action, Building, Phase, Pos, Rect, UnitKind, UnitKindId, UnitRole};

use crate::Command;
use crate::board::Board;
use crate::posts::{Post, Posts};

/// Begins what can be begun. An order for what a building does not train is left to the game.
pub(crate) fn train(board: &mut Board, posts: &mut Posts) {
    let (world, catalogue) = (board.world, &board.world.catalogue);
    let mut room =
        board.roster.posts.iter().any(|it| it.trainee.is_some()).then(|| world.room()).flatten();
    for Post { building: trainer, trainee, .. } in &board.roster.posts {
        let Some(kind) = *trainee else { continue };
        let can_train =
            catalogue.building(trainer.kind).is_some_and(|it| it.trains.contains(&kind));
        let Some(recruit) = catalogue.unit(kind).filter(|_| can_train) else {
            board.commands.push(Command::Other(Order::Train { id: trainer.id, kind }));
            posts.next_trainee(trainer.id);
            continue;
        };
        let is_ready = (trainer.phase, trainer.activity) == (Phase::Finished, None)
            && board.treasury.covers(&recruit.price)
            && room.is_none_or(|room| room >= recruit.population)
            && world.may_train(recruit);
        if is_ready && begin(board, trainer, kind, recruit) {
            room = room.map(|room| room - recruit.population);
            posts.next_trainee(trainer.id);
        }
    }
}

/// Begins the research that can be begun. What a building cannot research is left to the game.
pub(crate) fn research(board: &mut Board, posts: &mut Posts) {
    let (world, catalogue) = (board.world, &board.world.catalogue);
    for Post { building, study, trainee, .. } in &board.roster.posts {
        let (id, Some(research)) = (building.id, *study) else { continue };
        let can =
            catalogue.building(building.kind).is_some_and(|it| it.researches.contains(&research));
        let price = catalogue.research(research).filter(|_| can).map(|it| it.price);
        let is_idle =
            (building.phase, building.activity, *trainee) == (Phase::Finished, None, None);
        match price.filter(|_| world.may_research(research)) {
            None => board.commands.push(Command::Other(Order::Research { id, research })),
            Some(price) if is_idle && board.treasury.covers(&price) => {
                board.treasury = board.treasury.less(&price);
                board.commands.push(Command::Building(id, Action::Research(research)));
            }
            Some(_) => continue,
        }
        posts.end_study(id);
    }
}

/// Whether `trainer` has a free exit, and so begins. If not, it has one cleared.
fn begin(board: &mut Board, trainer: &Building, kind: UnitKindId, recruit: &UnitKind) -> bool {
    let aim = aim(board, trainer, recruit.role);
    let best = board.doors(board.world.footprint(trainer)).min_by_key(|&door| {
        let is_dead_end = board.exits(door).next().is_none();
        let has_idler = board.friend_on(door).is_some_and(|at| board.activities[at].is_none());
        (is_dead_end, !board.is_free(door), !has_idler, board.grid.distance(door, aim))
    });
    let Some(exit) = best else { return false };
    if !board.is_free(exit) {
        if board.friend_on(exit).is_some() {
            board.clearings.ask(Rect::square(exit, 1));
        }
        return false;
    }
    let action = Action::Train { kind, exit };
    board.claim(action);
    board.treasury = board.treasury.less(&recruit.price);
    board.commands.push(Command::Building(trainer.id, action));
    true
}

/// Where the new unit is likely to go: to a deposit if a depot lacks workers, or else to the enemy.
fn aim(board: &Board, trainer: &Building, role: UnitRole) -> Pos {
    let lacks_hands =
        |post: &Post| post.gathers() && post.building.staff < post.building.staff_wanted;
    let gap = |&pos: &Pos| board.grid.distance(trainer.pos, pos);
    let aim = if role == UnitRole::Worker && board.roster.posts.iter().any(lacks_hands) {
        board.world.deposits.iter().map(|deposit| deposit.pos).min_by_key(gap)
    } else {
        board.world.enemy_buildings().map(|building| building.pos).min_by_key(gap)
    };
    aim.unwrap_or(Pos::new(board.grid.width() as i32 / 2, board.grid.height() as i32 / 2))
}
