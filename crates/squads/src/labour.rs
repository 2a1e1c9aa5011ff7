//! What a worker does next for its depot or site.

use world::{Action, Building, Pos};

use crate::board::Board;
use crate::intent::{Intent, Way};
use crate::posts::{Post, is_plan};
use crate::prospects::{Outlet, Prospects, Vein};

/// Gathers from one of its depot's `veins`, over which the crew is spread evenly.
pub(crate) fn gather(board: &Board, at: usize, veins: &[Vein]) -> Option<Intent> {
    let vein = &veins[board.roster.seniors(at).checked_rem(veins.len())?];
    let pos = board.unit(at).pos;
    let is_at_hand = |&&deposit: &&Pos| {
        board.grid.distance(pos, deposit) == 1 && board.terrain.deposits.contains(deposit)
    };
    Some(match vein.deposits.iter().find(is_at_hand) {
        Some(&deposit) => Intent::Do(Action::Gather(deposit)),
        None => Intent::Go(Way { goal: vein.goal.clone(), target: *vein.deposits.first()? }),
    })
}

/// Brings its load, if it has one, to the nearest depot that accepts it.
pub(crate) fn bring_back(board: &Board, at: usize, prospects: &Prospects) -> Option<Intent> {
    let Outlet { tiles, goal } = prospects.outlet(board.unit(at).cargo?)?;
    let hatch =
        board.grid.neighbours(board.unit(at).pos).find(|it| tiles.binary_search(it).is_ok());
    Some(match hatch {
        Some(tile) => Intent::Do(Action::BringBack(tile)),
        None => Intent::Go(Way { goal: goal.clone(), target: *tiles.first()? }),
    })
}

/// Walks to `site`, and builds it. A planned one waits for its price, and has its ground cleared.
pub(crate) fn build(board: &mut Board, at: usize, site: &Post) -> Option<Intent> {
    let Building { id, kind, pos, .. } = site.building;
    let (from, area) = (board.unit(at).pos, board.world.footprint(&site.building));
    let is_there = board.touching(from, area).is_some();
    let may_begin = site.is_unbegun && is_feasible(board, &site.building);
    let is_clear = || area.tiles(board.grid).all(|tile| board.is_free(tile));
    if is_there && (!is_plan(id) || (may_begin && is_clear())) {
        return Some(Intent::Do(Action::Build { kind, pos }));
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
