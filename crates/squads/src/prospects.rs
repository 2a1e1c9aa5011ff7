//! Which deposits workers use: those around their flag, or the nearest to their depot by walking, of
//! those that no enemy guards. And where they bring their loads.

use std::collections::BTreeMap;

use crowds::Goal;
use gradients::Field;
use world::{Building, BuildingId, Deposit, Phase, Pos, Rect, ResourceId};

use crate::board::Board;
use crate::census::Window;
use crate::ground::{SHORT_WALK, Surveyor};

/// An enemy guards the deposits up to this far beyond its reach, and a building those in its yard.
const GUARD_TILES: u32 = 2;
const YARD_TILES: u32 = 5;
/// Workers use deposits up to so much further off than the nearest, and a step more for each four of them.
const SPREAD: u32 = 6;
/// They choose among as many deposits as they are, or among so many.
const CHOICE: usize = 6;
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
    /// All that accept it.
    pub(crate) depots: Vec<Rect>,
    /// Beside any of them.
    pub(crate) goal: Goal,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Prospect {
    /// One for each resource that is to be had.
    veins: Vec<Vein>,
    surveyed_at: u32,
    /// Where the post stood then.
    place: Pos,
}

/// The deposits of one resource that a depot's workers use.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Vein {
    /// The nearest first.
    pub(crate) deposits: Vec<Deposit>,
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
        self.outlets = outlets(board, std::mem::take(&mut self.outlets));
        let (now, depots) = (board.world.tick, board.roster.foremen());
        let mut former = std::mem::take(&mut self.depots);
        let mut due = Vec::new();
        for (foreman, depot) in depots {
            let prospect = former.remove(&depot.id);
            let is_current = |it: &Prospect| {
                let is_fresh = now.abs_diff(it.surveyed_at) < board.ticks(foreman, REVIEW_STEPS);
                (is_fresh && it.place == depot.pos)
                    && it.veins.iter().all(|vein| vein.holds(board, foreman))
            };
            if !prospect.as_ref().is_some_and(is_current) {
                due.push((prospect.as_ref().map(|it| it.surveyed_at), foreman, depot));
            }
            self.depots.extend(prospect.map(|prospect| (depot.id, prospect)));
        }
        due.sort_by_key(|&(surveyed_at, ..)| surveyed_at);
        for (_, foreman, depot) in due {
            let veins = if board.flag(foreman).is_some() {
                around_flag(board, depot).into_iter().collect()
            } else if surveyor.book() {
                prospect(board, foreman, depot, surveyor).unwrap_or_default()
            } else {
                continue;
            };
            self.depots.insert(depot.id, Prospect { veins, surveyed_at: now, place: depot.pos });
        }
    }
}

/// The deposits within the radius of `flag` that are of the resource nearest to it, and can be got at.
fn around_flag(board: &Board, flag: &Building) -> Option<Vein> {
    let gap = |deposit: &Deposit| world::steps_to(board.grid, flag.pos, deposit.area());
    let mut near: Vec<_> =
        board.world.deposits.iter().copied().filter(|it| gap(it) <= flag.radius.into()).collect();
    near.sort_by_key(|it| (gap(it), it.pos));
    let resource = near.first()?.resource;
    near.retain(|it| it.resource == resource && board.doors(it.area()).next().is_some());
    Some(Vein::new(board, near, Care::Bold))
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
    let walks = surveyor.survey(board.terrain, &doors, Some(SHORT_WALK))?;
    let close = Survey { board, foreman, depot, walks, limit: SHORT_WALK };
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
        let window =
            Window::new(grid, area.origin, limit.saturating_add(area.width + area.height + 2));
        let walk = |it: &Deposit| {
            let tiles = it.area();
            if (tiles.width, tiles.height) == (1, 1) {
                grid.neighbours(it.pos).filter_map(|door| walks.get(door)).min()
            } else {
                board.doors(tiles).filter_map(|door| walks.get(door)).min()
            }
        };
        let deposits = board.world.deposits.iter().filter(|it| {
            it.resource == resource && grid.normalize(it.pos).is_some_and(|pos| window.has(pos))
        });
        let mut ranked: Vec<_> = deposits.filter_map(|it| Some((walk(it)?, *it))).collect();
        ranked.sort_unstable_by_key(|&(walk, it)| (walk, it.pos));
        let mut usable =
            ranked.into_iter().filter(|(_, it)| care.allows(board, foreman, it.pos)).peekable();
        let furthest = usable.peek()?.0.saturating_add(SPREAD + u32::from(depot.staff_wanted) / 4);
        let near = usable.take_while(|&(walk, _)| walk <= furthest).map(|(_, it)| it);
        let deposits = near.take(usize::from(depot.staff_wanted).max(CHOICE)).collect();
        Some(Vein::new(board, deposits, care))
    }
}

impl Vein {
    fn new(board: &Board, deposits: Vec<Deposit>, care: Care) -> Self {
        let tiles = deposits.iter().flat_map(|it| it.area().tiles(board.grid));
        Self { goal: Goal::any_of(tiles).beside(), deposits, care }
    }

    /// Whether none of its deposits has run out or come under guard.
    fn holds(&self, board: &Board, foreman: usize) -> bool {
        let is_left = |pos| board.terrain.deposits.contains(pos);
        self.deposits.iter().all(|it| is_left(it.pos) && self.care.allows(board, foreman, it.pos))
    }
}

impl Care {
    fn allows(self, board: &Board, worker: usize, deposit: Pos) -> bool {
        self == Self::Bold || !is_guarded(board, worker, deposit)
    }
}

/// Those of the `former` that still hold are kept, since goals that share a list compare at once.
fn outlets(
    board: &Board,
    mut former: BTreeMap<ResourceId, Outlet>,
) -> BTreeMap<ResourceId, Outlet> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for depot in board.world.buildings.iter().filter(|it| it.phase == Phase::Finished) {
        for &resource in
            board.world.catalogue.building(depot.kind).iter().flat_map(|it| &it.accepts)
        {
            all.entry(resource).or_default().push(board.world.footprint(depot));
        }
    }
    let outlet = |(resource, mut depots): (_, Vec<Rect>)| {
        depots.sort_unstable_by_key(|area| area.origin);
        let kept = former.remove(&resource).filter(|it| it.depots == depots);
        let goal = || Goal::any_of(depots.iter().flat_map(|it| it.tiles(board.grid))).beside();
        (resource, Outlet { goal: kept.map_or_else(goal, |it| it.goal), depots })
    };
    all.into_iter().map(outlet).collect()
}

/// Whether `pos` is near an enemy's building, or near a unit of his that outmatches `worker`.
fn is_guarded(board: &Board, worker: usize, pos: Pos) -> bool {
    let might = board.might(board.unit(worker).kind);
    let mut foes = board.foes.near(pos, YARD_TILES.max(board.foes.longest_reach + GUARD_TILES));
    let is_watched = foes.any(|foe| {
        let gap = board.grid.distance(foe.area.centre(), pos);
        if foe.is_building() {
            gap <= YARD_TILES + foe.area.width / 2
        } else {
            foe.might > might && gap <= foe.arms.reach() + GUARD_TILES
        }
    });
    is_watched || board.world.towers_over(pos) > 0
}
