//! Whom a unit strikes, and whom it goes for.

use std::cmp::Reverse;

use crowds::{Goal, Range};
use world::{Action, Activity, Grid, Pos, Reach, Rect, UnitKindId, Weapon, World};

use crate::board::Board;
use crate::census::Census;
use crate::intent::{Intent, Way};

/// A unit that is out to fight turns aside for an enemy this much beyond its reach.
const CHASE_TILES: u32 = 4;
/// What can strike back comes before a building that is so much nearer.
const BUILDING_TILES: u32 = 2;
/// A unit makes room for others if it needs longer than so many steps to fell its foe.
const SIEGE_STEPS: u32 = 6;

/// An enemy unit or building.
pub(crate) struct Foe {
    pub(crate) area: Rect,
    /// `None` for a building.
    pub(crate) kind: Option<UnitKindId>,
    pub(crate) weapon: Option<Weapon>,
    pub(crate) hp: u32,
    pub(crate) activity: Option<Activity>,
    /// What the team's blows under way will take.
    doomed_hp: u32,
}

pub(crate) struct Foes {
    grid: Grid,
    all: Vec<Foe>,
    census: Census,
    /// The most steps from a foe's middle to its edge.
    bulk: u32,
    pub(crate) longest_reach: u32,
}

impl Foes {
    pub(crate) fn new(world: &World) -> Self {
        let units = world.foreign_units.iter().filter(|unit| world.enemies.contains(&unit.team));
        let units = units.filter_map(|unit| {
            let (kind, area) = (world.catalogue.unit(unit.kind)?, Rect::square(unit.pos, 1));
            let (hp, activity) = (unit.hp.unwrap_or(kind.hp), unit.activity);
            Some(Foe {
                area,
                kind: Some(unit.kind),
                weapon: kind.weapon,
                hp,
                activity,
                doomed_hp: 0,
            })
        });
        let buildings = world.enemy_buildings().map(|building| {
            let (area, hp) = (world.foreign_footprint(building), building.hp.unwrap_or(u32::MAX));
            Foe { area, kind: None, weapon: None, hp, activity: None, doomed_hp: 0 }
        });
        let (grid, all) = (world.grid(), units.chain(buildings).collect::<Vec<_>>());
        let census = Census::new(grid, all.iter().map(|foe| foe.area.centre()));
        let bulk = all.iter().map(|foe| foe.area.width.max(foe.area.height) / 2).max();
        let reach = all.iter().filter_map(|foe| Some(foe.weapon?.reach.tiles())).max();
        Self { grid, all, census, bulk: bulk.unwrap_or(0), longest_reach: reach.unwrap_or(0) }
    }

    /// All that have a tile within `steps` of `pos`, and some more.
    pub(crate) fn near(&self, pos: Pos, steps: u32) -> impl Iterator<Item = &Foe> + Clone {
        self.census.near(pos, steps.saturating_add(self.bulk)).map(|at| &self.all[at])
    }

    /// Notes a blow that lands on `tile` at the tick `lands`.
    pub(crate) fn expect_blow(&mut self, tile: Pos, damage: u32, lands: u32) {
        for at in self.census.near(tile, self.bulk) {
            let foe = &mut self.all[at];
            if foe.area.contains(self.grid, tile) && foe.stays_past(lands) {
                foe.doomed_hp = foe.doomed_hp.saturating_add(damage);
            }
        }
    }
}

impl Foe {
    fn stays_past(&self, tick: u32) -> bool {
        !matches!(self.activity, Some(Activity { action: Action::Move(_), until }) if until <= tick)
    }

    /// The way to where `weapon` reaches it, once its step is over.
    fn way(&self, grid: Grid, weapon: Weapon) -> Way {
        let area = match self.activity.map(|it| it.action) {
            Some(Action::Move(to)) if grid.index(to).is_some() => Rect::square(to, 1),
            _ => self.area,
        };
        let range = match weapon.reach {
            Reach::Circle(radius) => Range::Circle(radius),
            reach => Range::Steps(reach.tiles() as u8),
        };
        Way { goal: Goal::area(area).within(range), target: area.centre() }
    }
}

/// A blow that the unit `at` can strike now.
struct Blow<'a> {
    foe: &'a Foe,
    tile: Pos,
    /// How many of them the foe can take.
    count: u32,
}

/// The blow that does most: on the foe whose might falls soonest, of those that will still be there
/// and that the blows under way will not kill.
fn best_blow<'a>(board: &'a Board, at: usize, weapon: Weapon) -> Option<Blow<'a>> {
    let (from, lands) = (board.unit(at).pos, board.world.tick.saturating_add(weapon.ticks));
    let blow = |foe: &'a Foe| {
        let is_in_reach = |&tile: &Pos| weapon.reach.covers(board.grid, from, tile);
        let tile = match foe.kind {
            Some(_) => Some(foe.area.origin).filter(is_in_reach),
            None => foe.area.tiles(board.grid).find(is_in_reach),
        }?;
        let count = foe.hp.max(1).saturating_sub(foe.doomed_hp).div_ceil(weapon.damage.max(1));
        (count > 0 && foe.stays_past(lands)).then_some(Blow { foe, tile, count })
    };
    board.foes.near(from, weapon.reach.tiles()).filter_map(blow).max_by_key(|blow| {
        let might = blow.foe.kind.map_or(0, |kind| board.might(kind));
        (1000 * u64::from(might) / u64::from(blow.count), Reverse(blow.count), blow.tile)
    })
}

pub(crate) fn strike(board: &Board, at: usize) -> Option<Action> {
    best_blow(board, at, board.kind(at).weapon?).map(|blow| Action::Attack(blow.tile))
}

/// What the unit `at` does about a foe in its reach.
pub(crate) fn engage(board: &Board, at: usize) -> Option<Intent> {
    let weapon = board.kind(at).weapon?;
    let Blow { foe, tile, count } = best_blow(board, at, weapon)?;
    let lasts = count.saturating_mul(weapon.ticks.max(1)) > board.ticks(at, SIEGE_STEPS);
    Some(if foe.kind.is_none() || (lasts && foe.stays_past(u32::MAX)) {
        Intent::Besiege(foe.way(board.grid, weapon).goal)
    } else {
        Intent::Do(Action::Attack(tile))
    })
}

/// The way to the nearest foe that is close to the unit `at`, or within `radius` of `place`.
pub(crate) fn chase(board: &Board, at: usize, place: Pos, radius: u32) -> Option<Way> {
    let (from, weapon) = (board.unit(at).pos, board.kind(at).weapon?);
    let gap = |pos, foe: &Foe| board.grid.distance(pos, foe.area.centre());
    let within = |pos, steps| board.foes.near(pos, steps).filter(move |foe| gap(pos, foe) <= steps);
    let near = within(from, weapon.reach.tiles() + CHASE_TILES).chain(within(place, radius));
    let quarry = near.min_by_key(|foe| {
        let penalty = if foe.weapon.is_some() { 0 } else { BUILDING_TILES };
        (gap(from, foe) + penalty, foe.weapon.is_none(), foe.area.origin)
    });
    quarry.map(|foe| foe.way(board.grid, weapon))
}
