//! Which deposits each depot's workers use: the nearest by walking, of those that no enemy guards.
//! And where they bring their loads.

use std::collections::BTreeMap;

use crowds::Goal;
use gradients::Field;
use world::{Building, BuildingId, Phase, Pos, ResourceId};

use crate::board::Board;
use crate::ground::Surveyor;

/// An enemy guards the deposits up to this far beyond its reach, and a building those in its yard.
const GUARD_TILES: u32 = 2;
const YARD_TILES: u32 = 5;
/// Workers use deposits up to so much further off than the nearest, and a step more for each four of them.
const SPREAD: u32 = 6;
/// They choose among as many deposits as they are, or among so many.
const CHOICE: usize = 6;
/// A walk of up to so many steps is short.
const CLOSE: u32 = 24;
/// After so many steps of its workers, a depot looks for better deposits.
const REVIEW_STEPS: u32 = 8;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Prospects {
    depots: BTreeMap<BuildingId, Prospect>,
    /// Worked out in each tick.
    #[cfg_attr(feature = "serde", serde(skip))]
    outlets: BTreeMap<ResourceId, Outlet>,
}

/// Where loads of one resource can be brought.
#[derive(Clone, Debug)]
pub(crate) struct Outlet {
    /// Those of all depots that accept it, sorted.
    pub(crate) tiles: Vec<Pos>,
    /// Beside any of them.
    pub(crate) goal: Goal,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Prospect {
    /// One for each resource that is to be had.
    veins: Vec<Vein>,
    surveyed_at: u32,
}

/// The deposits of one resource that a depot's workers use.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Vein {
    /// The nearest first.
    pub(crate) deposits: Vec<Pos>,
    /// Beside any of them.
    pub(crate) goal: Goal,
    care: Care,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Care {
    /// Only deposits that no enemy guards.
    Safe,
    /// Any, since none is safe.
    Bold,
}

impl Prospects {
    pub(crate) fn veins(&self, depot: BuildingId) -> &[Vein] {
        self.depots.get(&depot).map_or(&[], |prospect| &prospect.veins)
    }

    pub(crate) fn outlet(&self, resource: ResourceId) -> Option<&Outlet> {
        self.outlets.get(&resource)
    }

    /// Surveys the depots that need it, those first that have waited longest.
    pub(crate) fn update(&mut self, board: &Board, surveyor: &mut Surveyor) {
        self.outlets = outlets(board);
        let (now, depots) = (board.world.tick, board.roster.foremen());
        let mut former = std::mem::take(&mut self.depots);
        let mut due = Vec::new();
        for (foreman, depot) in depots {
            let prospect = former.remove(&depot.id);
            let is_current = |it: &Prospect| {
                now.abs_diff(it.surveyed_at) < board.ticks(foreman, REVIEW_STEPS)
                    && it.veins.iter().all(|vein| vein.holds(board, foreman))
            };
            if !prospect.as_ref().is_some_and(is_current) {
                due.push((prospect.as_ref().map(|it| it.surveyed_at), foreman, depot));
            }
            self.depots.extend(prospect.map(|prospect| (depot.id, prospect)));
        }
        due.sort_by_key(|&(surveyed_at, ..)| surveyed_at);
        for (_, foreman, depot) in due {
            if surveyor.book() {
                let veins = prospect(board, foreman, depot, surveyor).unwrap_or_default();
                self.depots.insert(depot.id, Prospect { veins, surveyed_at: now });
            }
        }
    }
}

/// The veins of `depot`. Most have safe ones close by, and need no survey of the whole map.
fn prospect(
    board: &Board,
    foreman: usize,
    depot: &Building,
    surveyor: &mut Surveyor,
) -> Option<Vec<Vein>> {
    let doors: Vec<_> = board.doors(board.world.footprint(depot)).collect();
    let resources = board.world.catalogue.building(depot.kind)?.accepts.iter();
    let walks = surveyor.survey(board.terrain, &doors, Some(CLOSE))?;
    let close = Survey { board, foreman, depot, walks, limit: CLOSE };
    if let Some(veins) = resources.clone().map(|&it| close.vein(it, Care::Safe)).collect() {
        return Some(veins);
    }
    let walks = surveyor.survey(board.terrain, &doors, None)?;
    let whole = Survey { board, foreman, depot, walks, limit: u32::MAX };
    Some(
        resources
            .filter_map(|&it| whole.vein(it, Care::Safe).or_else(|| whole.vein(it, Care::Bold)))
            .collect(),
    )
}

/// The `walks` from a depot, as far as `limit`.
struct Survey<'a> {
    board: &'a Board<'a>,
    /// One of its workers.
    foreman: usize,
    depot: &'a Building,
    walks: &'a Field,
    limit: u32,
}

impl Survey<'_> {
    fn vein(&self, resource: ResourceId, care: Care) -> Option<Vein> {
        let Self { board, foreman, depot, walks, limit } = *self;
        let (grid, area) = (board.grid, board.world.footprint(depot));
        let is_close = |&pos: &Pos| {
            grid.distance(area.origin, pos).saturating_sub(area.width + area.height + 2) <= limit
        };
        let walk = |pos| grid.neighbours(pos).filter_map(|door| walks.get(door)).min();
        let deposits = board.world.deposits.iter().filter(|it| it.resource == resource);
        let deposits = deposits.filter_map(|it| grid.normalize(it.pos)).filter(is_close);
        let mut ranked: Vec<_> = deposits.filter_map(|pos| Some((walk(pos)?, pos))).collect();
        ranked.sort_unstable();
        let mut usable =
            ranked.into_iter().filter(|&(_, pos)| care.allows(board, foreman, pos)).peekable();
        let furthest = usable.peek()?.0.saturating_add(SPREAD + u32::from(depot.staff_wanted) / 4);
        let near = usable.take_while(|&(walk, _)| walk <= furthest).map(|(_, pos)| pos);
        let deposits: Vec<_> = near.take(usize::from(depot.staff_wanted).max(CHOICE)).collect();
        Some(Vein { goal: Goal::any_of(deposits.iter().copied()).beside(), deposits, care })
    }
}

impl Vein {
    /// Whether none of its deposits has run out or come under guard.
    fn holds(&self, board: &Board, foreman: usize) -> bool {
        let is_left = |&pos: &Pos| board.terrain.deposits.contains(pos);
        self.deposits.iter().all(|pos| is_left(pos) && self.care.allows(board, foreman, *pos))
    }
}

impl Care {
    fn allows(self, board: &Board, worker: usize, deposit: Pos) -> bool {
        self == Self::Bold || !is_guarded(board, worker, deposit)
    }
}

fn outlets(board: &Board) -> BTreeMap<ResourceId, Outlet> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for depot in board.world.buildings.iter().filter(|it| it.phase == Phase::Finished) {
        for &resource in
            board.world.catalogue.building(depot.kind).iter().flat_map(|it| &it.accepts)
        {
            all.entry(resource).or_default().extend(board.world.footprint(depot).tiles(board.grid));
        }
    }
    let outlet = |mut tiles: Vec<Pos>| {
        tiles.sort_unstable();
        Outlet { goal: Goal::any_of(tiles.iter().copied()).beside(), tiles }
    };
    all.into_iter().map(|(resource, tiles)| (resource, outlet(tiles))).collect()
}

/// Whether `pos` is near an enemy's building, or near a unit of his that outmatches `worker`.
fn is_guarded(board: &Board, worker: usize, pos: Pos) -> bool {
    let might = board.might(board.unit(worker).kind);
    let mut foes = board.foes.near(pos, YARD_TILES.max(board.foes.longest_reach + GUARD_TILES));
    let is_watched = foes.any(|foe| {
        let gap = board.grid.distance(foe.area.centre(), pos);
        match (foe.kind, foe.weapon) {
            (Some(kind), Some(weapon)) => {
                board.might(kind) > might && gap <= weapon.reach.tiles() + GUARD_TILES
            }
            (Some(_), None) => false,
            (None, _) => gap <= YARD_TILES + foe.area.width / 2,
        }
    });
    is_watched || board.world.towers_over(pos) > 0
}
