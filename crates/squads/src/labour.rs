//! What a worker does next for its depot or site.

use smallvec::SmallVec;
use world::{Action, Building, Deposit, Phase, Pos, Rect, ResourceId};

use crate::board::Board;
use crate::posts::{is_begun, is_plan};

/// A worker picks among so many of the deposits nearest to its depot.
const DEPOSITS_IN_VIEW: usize = 6;

/// Gathers for `depot`, or brings its load to the nearest that accepts it.
pub(crate) fn gather(board: &mut Board, at: usize, depot: &Building) -> Option<Action> {
    let (world, unit) = (board.world, board.unit(at));
    if let Some(cargo) = unit.cargo {
        return bring_back(board, at, cargo);
    }
    let resource = trade(board, at, depot)?;
    let mut near: Vec<_> = world.deposits.iter().filter(|it| it.resource == resource).collect();
    near.sort_by_key(|deposit| board.grid.distance(deposit.pos, depot.pos));
    let areas = near.iter().map(|deposit| Rect::square(deposit.pos, 1));
    let open = areas.filter(|&area| board.doors(area).next().is_some());
    let areas: SmallVec<[_; DEPOSITS_IN_VIEW]> = open.take(DEPOSITS_IN_VIEW).collect();
    approach(board, unit.pos, &areas, Action::Gather)
}

/// The resource that a worker gathers. A depot's crew is spread evenly over those that are to be had.
fn trade(board: &Board, at: usize, depot: &Building) -> Option<ResourceId> {
    let (world, unit) = (board.world, board.unit(at));
    let is_left = |id: &&ResourceId| world.deposits.iter().any(|it: &Deposit| it.resource == **id);
    let resources = world.catalogue.building(depot.kind)?.accepts.iter().filter(is_left);
    let seniors = world.units.iter().filter(|other| other.job == unit.job && other.id < unit.id);
    resources.cycle().nth(seniors.count()).copied()
}

fn bring_back(board: &mut Board, at: usize, cargo: ResourceId) -> Option<Action> {
    let world = board.world;
    let accepts = |depot: &&Building| {
        let kind = world.catalogue.building(depot.kind);
        depot.phase == Phase::Finished && kind.is_some_and(|kind| kind.accepts.contains(&cargo))
    };
    let depots: Vec<_> =
        world.buildings.iter().filter(accepts).map(|it| world.footprint(it)).collect();
    approach(board, board.unit(at).pos, &depots, Action::BringBack)
}

/// Does `deed` to one of `areas` if it is next to `from`, or else steps towards the nearest.
fn approach(
    board: &mut Board,
    from: Pos,
    areas: &[Rect],
    deed: impl Fn(Pos) -> Action,
) -> Option<Action> {
    if let Some(tile) = areas.iter().find_map(|&area| board.touching(from, area)) {
        return Some(deed(tile));
    }
    let doors: Vec<_> = areas.iter().flat_map(|&area| board.doors(area)).collect();
    board.step(from, &doors).map(Action::Move)
}

/// Walks to `site` and builds it. Whether its ground is clear and its price at hand is not asked yet.
pub(crate) fn build(board: &mut Board, at: usize, site: &Building) -> Option<Action> {
    if is_plan(site) && is_begun(board.world, site) {
        return None;
    }
    let area = board.world.footprint(site);
    approach(board, board.unit(at).pos, &[area], |_| Action::Build {
        kind: site.kind,
        pos: site.pos,
    })
}
