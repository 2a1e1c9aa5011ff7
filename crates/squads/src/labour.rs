//! What a worker does next for its depot or site.

use world::{Action, Builders, Building, Deposit, Pos};

use crate::board::Board;
use crate::intent::{Intent, Way};
use crate::posts::{Post, is_plan};
use crate::prospects::{Outlet, Prospects, Vein};

/// Brings its load home, or else gathers one.
pub(crate) fn haul(board: &Board, at: usize, prospects: &Prospects) -> Option<Intent> {
    let veins = || Some(prospects.veins(board.roster.post(at)?.building.id));
    bring_back(board, at, prospects).or_else(|| gather(board, at, vein(board, at, veins()?)?))
}

/// The one of its post's `veins` that the unit `at` works. The crew is spread evenly over them.
pub(crate) fn vein<'a>(board: &Board, at: usize, veins: &'a [Vein]) -> Option<&'a Vein> {
    veins.get(board.roster.seniors(at).checked_rem(veins.len())?)
}

/// Whether `tile` is of one of the deposits of `vein`, which has room.
pub(crate) fn may_gather(board: &Board, vein: &Vein, tile: Pos) -> bool {
    let deposit = vein.deposits.iter().find(|it| it.area().contains(board.grid, tile));
    board.terrain.deposits.contains(tile) && deposit.is_some_and(|it| has_room(board, it))
}

fn gather(board: &Board, at: usize, vein: &Vein) -> Option<Intent> {
    let pos = board.unit(at).pos;
    let at_hand = |deposit: &Deposit| {
        let is_near = world::steps_to(board.grid, pos, deposit.area()) <= 2;
        let tile = is_near.then(|| board.touching(pos, deposit.area())).flatten()?;
        (board.terrain.deposits.contains(tile) && has_room(board, deposit)).then_some(tile)
    };
    let is_beside_any =
        board.grid.neighbours(pos).any(|tile| board.terrain.deposits.contains(tile));
    Some(match is_beside_any.then(|| vein.deposits.iter().find_map(at_hand)).flatten() {
        Some(tile) => Intent::Do(Action::Gather(tile)),
        None => Intent::Go(Way::to(vein.goal.clone(), vein.deposits.first()?.pos)),
    })
}

fn has_room(board: &Board, deposit: &Deposit) -> bool {
    let area = deposit.area();
    let is_at_it = |&at: &usize| {
        let action = board.activities[at].map(|it| it.action);
        matches!(action, Some(Action::Gather(tile)) if area.contains(board.grid, tile))
    };
    let around = || board.friends.near(area.centre(), area.width + area.height);
    deposit.room.is_none_or(|room| around().filter(is_at_it).count() < room.max(1).into())
}

/// Repairs the building on `place`, while it is damaged.
pub(crate) fn repair(board: &Board, at: usize, place: Pos) -> Option<Intent> {
    let world = board.world;
    let building =
        world.buildings.iter().find(|it| world.footprint(it).contains(board.grid, place))?;
    if building.hp >= world.arms(world.team, building.kind)?.hp {
        return None;
    }
    let area = world.footprint(building);
    let tile = board.touching(board.unit(at).pos, area);
    Some(tile.map_or(Intent::Go(Way::beside(area)), |tile| Intent::Do(Action::Repair(tile))))
}

/// Brings its load, if it has one, to the nearest depot that accepts it.
pub(crate) fn bring_back(board: &Board, at: usize, prospects: &Prospects) -> Option<Intent> {
    let (Outlet { depots, goal }, pos) =
        (prospects.outlet(board.unit(at).cargo?)?, board.unit(at).pos);
    let (gap, &nearest) = depots
        .iter()
        .map(|it| (world::steps_to(board.grid, pos, *it), it))
        .min_by_key(|it| it.0)?;
    Some(match (gap <= 2).then(|| board.touching(pos, nearest)).flatten() {
        Some(tile) => Intent::Do(Action::BringBack(tile)),
        None => Intent::Go(Way::to(goal.clone(), depots[0].origin)),
    })
}

/// Walks to `site`, and builds it. A planned one waits for its price, and has its ground cleared.
pub(crate) fn build(board: &mut Board, at: usize, site: &Post) -> Option<Intent> {
    let Building { id, kind, pos, .. } = site.building;
    let (from, area) = (board.unit(at).pos, board.world.footprint(&site.building));
    if !is_plan(id) && board.world.catalogue.builders == Builders::ToBegin {
        return None;
    }
    let is_there = board.touching(from, area).is_some();
    let may_begin = site.is_unbegun && is_feasible(board, &site.building);
    let is_clear = || area.tiles(board.grid).all(|tile| board.is_free(tile));
    if is_there && (!is_plan(id) || (may_begin && is_clear())) {
        let work = Action::Build { kind, pos };
        let is_taken = board.world.catalogue.builders == Builders::One
            && board.works.contains(&board.world.catalogue.footprint(kind, 0, pos));
        return (!is_taken).then_some(Intent::Do(work));
    }
    if may_begin && (is_there || board.clearings.has_displaced(board.grid, area, from)) {
        board.clearings.ask(area);
    }
    (!is_there && (site.is_unbegun || !is_plan(id))).then(|| Intent::Go(Way::beside(area)))
}

/// Whether nothing but the team's own units keeps a planned site from being begun.
fn is_feasible(board: &Board, site: &Building) -> bool {
    let (world, area) = (board.world, board.world.footprint(site));
    world.catalogue.building(site.kind).is_some_and(|kind| {
        board.treasury.covers(&kind.price)
            && world.has_each(&kind.requires)
            && area.tiles(board.grid).all(|tile| !board.is_wall(tile))
            && !world.foreign_units.iter().any(|unit| area.contains(board.grid, unit.pos))
    })
}
