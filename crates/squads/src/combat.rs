//! Whom a unit or a tower strikes, and whom a unit goes for.

use std::cmp::Reverse;

use crowds::{Goal, Range};
use world::{Action, Arms, FlagRole, Grid, Phase, Pos, Reach, Rect, nearest_tile};

use crate::Command;
use crate::beeline::Quarry;
use crate::board::Board;
use crate::foes::Foe;
use crate::intent::{Intent, Way};

/// A unit that is out to fight turns aside for an enemy this much beyond its reach: by the second
/// where blows can be dodged, since he who waits strikes first.
const CHASE_TILES: [u32; 2] = [4, 2];
/// Beyond its flag's radius and this, it follows no enemy further away.
const LURE_TILES: u32 = 2;
/// From this far beyond twice that radius, it goes for what is at the flag.
const ARRIVAL_TILES: u32 = 12;
/// What can strike back comes before a building that is so much nearer.
const BUILDING_TILES: u32 = 6;
/// A unit makes room for others if it needs longer than so many steps to fell its foe.
const SIEGE_STEPS: u32 = 100;

/// The way to where `foe` is within `reach`, once its step is over.
pub(crate) fn way_to(foe: &Foe, grid: Grid, reach: Reach) -> Way {
    let area = match foe.activity.map(|it| it.action) {
        Some(Action::Move(to)) if grid.index(to).is_some() => Rect::square(to, 1),
        _ => foe.area,
    };
    let range = match reach {
        Reach::Circle(radius) => Range::Circle(radius),
        reach => Range::Steps(reach.tiles() as u8),
    };
    Way {
        goal: Goal::area(area).within(range),
        target: area.centre(),
        quarry: Some(Quarry { area, reach }),
    }
}

/// A blow that can be struck now.
struct Blow<'a> {
    foe: &'a Foe<'a>,
    tile: Pos,
    /// How many of them the foe can take.
    count: u32,
}

/// The blow from `stand` that does most: on the foe whose might falls soonest, of those that will not
/// dodge it and that the blows under way will not kill.
fn best_blow<'a>(board: &'a Board, stand: Rect, arms: &Arms) -> Option<Blow<'a>> {
    let (grid, weapon) = (board.grid, arms.weapon?);
    let lands = board.dodging_ends(board.world.tick.saturating_add(weapon.ticks));
    let reach = weapon.reach.tiles();
    let blow = |foe: &'a Foe| {
        let from = nearest_tile(grid, foe.area.origin, stand);
        let is_in_reach = |&tile: &Pos| weapon.reach.covers(grid, from, tile);
        let tile = match foe.id {
            Some(_) => Some(foe.area.origin).filter(is_in_reach),
            None if foe.gap(grid, from) > 2 * reach + 1 => None,
            None => foe.area.tiles(grid).find(is_in_reach),
        }?;
        let damage = Some(arms.damage_to(&foe.arms)).filter(|&it| it > 0)?;
        let count = foe.hp.max(1).saturating_sub(foe.doomed_hp).div_ceil(damage);
        (count > 0 && lands.is_none_or(|it| foe.stays_past(it))).then_some(Blow {
            foe,
            tile,
            count,
        })
    };
    let near = board.foes.near(stand.origin, reach + stand.width + stand.height - 2);
    near.filter_map(blow).max_by_key(|blow| {
        let fall = 1000 * u64::from(blow.foe.might) / u64::from(blow.count);
        (fall, !blow.foe.is_building(), Reverse(blow.count), blow.tile)
    })
}

fn unit_blow<'a>(board: &'a Board, at: usize) -> Option<Blow<'a>> {
    best_blow(board, Rect::square(board.unit(at).pos, 1), board.arms(at))
}

/// Whether the unit `at` could strike from `tile`.
pub(crate) fn has_target(board: &Board, at: usize, tile: Pos) -> bool {
    best_blow(board, Rect::square(tile, 1), board.arms(at)).is_some()
}

pub(crate) fn strike(board: &Board, at: usize) -> Option<Action> {
    unit_blow(board, at).map(|blow| Action::Attack(blow.tile))
}

/// What the unit `at` does about a foe in its reach. A soldier leaves a harmless building for troops.
pub(crate) fn engage(board: &Board, at: usize) -> Option<Intent> {
    let (weapon, from) = (board.arms(at).weapon?, board.unit(at).pos);
    let Blow { foe, tile, count } = unit_blow(board, at)?;
    if foe.is_building() && !foe.is_armed() && board.is_soldier(at) && !board.can_dodge() {
        let troops = quarries(board, at, from, 0).filter(|foe| foe.is_armed());
        if let Some(foe) = troops.min_by_key(|foe| (foe.gap(board.grid, from), foe.area.origin)) {
            return Some(Intent::Charge(way_to(foe, board.grid, weapon.reach)));
        }
    }
    let lasts = count.saturating_mul(weapon.ticks.max(1)) > board.ticks(at, SIEGE_STEPS);
    let is_still = foe.is_building() || (lasts && foe.stays_past(u32::MAX));
    Some(if is_still {
        Intent::Besiege(way_to(foe, board.grid, weapon.reach).goal)
    } else {
        Intent::Do(Action::Attack(tile))
    })
}

/// The foes that the unit `at` can hurt, and that are close to it or within `radius` of `place`.
fn quarries<'a>(
    board: &'a Board,
    at: usize,
    place: Pos,
    radius: u32,
) -> impl Iterator<Item = &'a Foe<'a>> {
    let (grid, from, arms) = (board.grid, board.unit(at).pos, board.arms(at));
    let chase = match board.flag(at) {
        Some(FlagRole::Retreat) => 1,
        _ => CHASE_TILES[usize::from(board.can_dodge())],
    };
    let (close, leash) = (arms.reach() + chase, grid.distance(from, place));
    let is_close = move |foe: &&Foe| {
        let steps =
            if foe.is_building() || chase == 1 { close } else { close.max(foe.arms.reach() + 1) };
        let lures = || foe.gap(grid, place) > (leash + steps / 2).max(radius + LURE_TILES + steps);
        foe.gap(grid, from) <= steps && !lures()
    };
    let near = board.foes.near(from, close.max(board.foes.longest_reach + 1)).filter(is_close);
    // From afar, the way to the flag is as good and is shared by all.
    let has_arrived = radius > 0 && leash <= 2 * radius + ARRIVAL_TILES;
    let there = has_arrived.then(|| board.foes.near(place, radius)).into_iter().flatten();
    let there = there.filter(move |foe| foe.gap(grid, place) <= radius);
    near.chain(there).filter(|foe| arms.damage_to(&foe.arms) > 0)
}

/// The way to the nearest foe that is close to the unit `at`, or within `radius` of `place`.
pub(crate) fn chase(board: &Board, at: usize, place: Pos, radius: u32) -> Option<Way> {
    let (from, weapon) = (board.unit(at).pos, board.arms(at).weapon?);
    let quarry = quarries(board, at, place, radius).min_by_key(|foe| {
        let penalty = if foe.is_armed() { 0 } else { BUILDING_TILES };
        (foe.gap(board.grid, from) + penalty, !foe.is_armed(), foe.area.origin)
    });
    quarry.map(|foe| way_to(foe, board.grid, weapon.reach))
}

/// Gives a target to each idle building that has a weapon.
pub(crate) fn aim_towers(board: &mut Board) {
    let world = board.world;
    for tower in
        world.buildings.iter().filter(|it| (it.phase, it.activity) == (Phase::Finished, None))
    {
        if world
            .catalogue
            .building(tower.kind)
            .is_some_and(|it| it.weapon.is_some() && it.trains.is_empty())
            && let Some(arms) = world.arms(world.team, tower.kind)
            && let Some(Blow { tile, .. }) = best_blow(board, world.footprint(tower), &arms)
        {
            board.foes.expect_blow(&arms, tile, None);
            board.commands.push(Command::Building(tower.id, Action::Attack(tile)));
        }
    }
}
