//! The deposits in groups, each of which is worked by one crew.

use context::gradients::{Field, Options};
use context::{Trip, prelude::*};

/// A patch reaches so far from its nearest deposit.
pub(super) const RADIUS: u32 = 5;
/// The most patches of one resource, the nearest.
const MOST: usize = 20;
/// So many can walk between a patch and its depot at once, and one more for each step of the way.
const YARD_WALKERS: u32 = 4;
/// Workers seldom walk to a door that is further than this beyond the nearest.
const DOOR_STEPS: u32 = 3;
/// A patch this near to an enemy's building is his.
const YARD_TILES: u32 = 5;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Patch {
    pub(super) resource: ResourceId,
    /// The deposit that is nearest to a depot, and the steps between them.
    pub(super) nearest: Rect,
    pub(super) steps: u32,
    /// The deposit in its middle, of those that can be got at.
    pub(super) heart: Rect,
    pub(super) amount: u64,
    /// The tiles from which workers can gather.
    doors: u32,
    /// How many can gather at once, if the deposits have a limit.
    seats: Option<u32>,
    /// Whether it is the enemy's, or nearer to him than to us.
    pub(super) is_foreign: bool,
}

/// How workers go about one resource.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// At the deposit alone.
    pub(super) gathering: Trip,
    pub(super) step_ticks: u32,
}

/// The workers on a patch up to each quarter of those who would fill its yard.
#[derive(Clone, Copy)]
pub(super) struct Room([u32; 4]);

impl Room {
    /// What each brings in of what he could alone, in percent. Measured on all topologies.
    const PERCENT: [u32; 4] = [95, 72, 43, 12];

    /// Those who are worth training.
    pub(super) fn paying(self) -> u32 {
        self.0[2]
    }

    /// Each share that workers bring in, with how many do.
    pub(super) fn tiers(self) -> [(u32, u32); 4] {
        let before = |at: usize| at.checked_sub(1).map_or(0, |it| self.0[it]);
        [0, 1, 2, 3].map(|at| (Self::PERCENT[at], self.0[at] - before(at)))
    }

    /// What so many `workers` bring in, in percent of one alone.
    pub(super) fn output(self, mut workers: u32) -> u32 {
        let tiers = self.tiers().into_iter().map(|(percent, room)| {
            let crew = room.min(workers);
            workers -= crew;
            percent * crew
        });
        tiers.sum()
    }
}

impl Pace {
    /// There and back, and the time to hand the load in.
    pub(super) fn trip(self, steps: u32) -> Trip {
        let walk = (2 * steps.min(1 << 12) + 2) * self.step_ticks;
        Trip { ticks: self.gathering.ticks + walk, ..self.gathering }
    }
}

impl Patch {
    /// How many workers it has room for: the further they walk, the more.
    pub(super) fn room(&self, pace: Pace) -> Room {
        let (trip, work) =
            (u64::from(pace.trip(self.steps).ticks), u64::from(pace.gathering.ticks));
        // One has to leave a door before the next comes up.
        let by_doors =
            (u64::from(self.doors) * trip).div_ceil(work + 4 * u64::from(pace.step_ticks));
        let by_seats =
            self.seats.map_or(u64::MAX, |seats| (u64::from(seats) * trip).div_ceil(work));
        let by_yard =
            u64::from(YARD_WALKERS + self.steps.min(1 << 12)) * trip / (trip - work).max(1);
        let loads = self.amount.div_ceil(pace.gathering.load.into());
        let at_work = by_doors.min(by_seats).min(loads).min(u8::MAX.into());
        Room([1, 2, 3, 4].map(|quarters| at_work.min((by_yard * quarters + 2) / 4) as u32))
    }

    fn new(world: &World, deposit: &Deposit, steps: u32) -> Self {
        let (grid, pos) = (world.grid(), deposit.pos);
        let own = world.buildings.iter().filter(|it| !world.is_flag(it));
        let ours = own.map(|it| steps_to(grid, pos, world.footprint(it))).min().unwrap_or(0);
        let mut theirs =
            world.enemy_buildings().map(|it| steps_to(grid, pos, world.foreign_footprint(it)));
        let is_foreign = theirs.any(|it| (it <= YARD_TILES && it < ours) || 4 * it < 3 * ours);
        let (resource, nearest) = (deposit.resource, deposit.area());
        Self {
            resource,
            nearest,
            heart: nearest,
            steps,
            amount: 0,
            doors: 0,
            seats: None,
            is_foreign,
        }
    }

    pub(super) fn holds(&self, grid: Grid, area: Rect) -> bool {
        steps_to(grid, self.nearest.origin, area) <= RADIUS
    }
}

/// The patches of `resource` that can be walked to, the nearest to a depot first.
pub(super) fn survey(cx: &Context, resource: ResourceId) -> Vec<Patch> {
    let (world, grid) = (cx.world, cx.world.grid());
    let mut closed = Route::Walking.obstacles(world);
    let Ok(walks) =
        Field::compute(grid, &depot_tiles(cx, resource), Options::new().obstacles(&closed))
    else {
        return Vec::new();
    };
    let doors = |it: &Deposit| it.area().with_neighbours(grid);
    let walk = |it: &Deposit| doors(it).filter_map(|door| walks.get(door)?.checked_sub(1)).min();
    let deposits = world.deposits.iter().filter(|it| it.resource == resource && it.amount > 0);
    let mut ranked: Vec<_> = deposits.map(|it| (walk(it), it)).collect();
    ranked.sort_by_key(|&(steps, it)| (steps.is_none(), steps, it.pos));
    let mut patches = Vec::<Patch>::new();
    for &(steps, deposit) in &ranked {
        let is_full = patches.len() >= MOST;
        let patch = match (patches.iter().position(|it| it.holds(grid, deposit.area())), steps) {
            (Some(at), _) => &mut patches[at],
            (None, Some(steps)) if !is_full => patches.push_mut(Patch::new(world, deposit, steps)),
            _ => continue,
        };
        patch.amount += u64::from(deposit.amount);
        if steps.is_some() {
            let furthest = patch.steps.saturating_add(1 + DOOR_STEPS);
            let is_handy = |&door: &Pos| walks.get(door).is_some_and(|steps| steps <= furthest);
            patch.doors +=
                doors(deposit).filter(is_handy).filter(|&it| closed.insert(it)).count() as u32;
            patch.seats =
                deposit.room.map(|room| patch.seats.unwrap_or(0) + u32::from(room.max(1)));
        }
    }
    let open: Vec<_> = ranked.iter().filter_map(|it| it.0.and(Some(it.1.area()))).collect();
    for patch in &mut patches {
        patch.heart = heart(grid, patch.nearest, &open);
    }
    patches
}

/// Of the `deposits` around `first`, the one in the middle.
fn heart(grid: Grid, first: Rect, deposits: &[Rect]) -> Rect {
    let around =
        deposits.iter().filter(|it| grid.distance(first.origin, it.origin) <= 2 * RADIUS - 2);
    let origin = middle(grid, first.origin, around.map(|it| it.origin));
    deposits.iter().copied().find(|it| Some(it.origin) == origin).unwrap_or(first)
}

/// The team's finished depots that accept `resource`.
pub(super) fn depots(world: &World, resource: ResourceId) -> impl Iterator<Item = &Building> {
    world.depots().filter(move |it| {
        world.catalogue.building(it.kind).is_some_and(|it| it.accepts.contains(&resource))
    })
}

fn depot_tiles(cx: &Context, resource: ResourceId) -> TileSet {
    let mut tiles = TileSet::new(cx.world.grid());
    depots(cx.world, resource).for_each(|depot| tiles.insert_rect(cx.world.footprint(depot)));
    if tiles.is_empty() {
        tiles.insert_rect(cx.home());
    }
    tiles
}
