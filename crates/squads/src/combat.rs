//! Whom a unit strikes, and where a unit on a flag goes.

use world::{Action, Activity, Building, FlagRole, Pos, Rect, Weapon};

use crate::board::Board;

/// A unit on a war flag turns aside for an enemy this much beyond its reach.
const CHASE_TILES: u32 = 4;

/// An enemy unit or building.
#[derive(Clone, Copy)]
struct Foe {
    area: Rect,
    hp: u32,
    /// 0 for what cannot strike back.
    might: u32,
    activity: Option<Activity>,
}

fn foes<'a>(board: &Board<'a>) -> impl Iterator<Item = Foe> + use<'a> {
    let world = board.world;
    let units = world.foreign_units.iter().filter(|unit| world.enemies.contains(&unit.team));
    let units = units.filter_map(|unit| {
        let (kind, area) = (world.catalogue.unit(unit.kind)?, Rect::square(unit.pos, 1));
        Some(Foe {
            area,
            hp: unit.hp.unwrap_or(kind.hp),
            might: kind.might(),
            activity: unit.activity,
        })
    });
    units.chain(world.enemy_buildings().map(|building| {
        let area = world.foreign_footprint(building);
        Foe { area, hp: building.hp.unwrap_or(u32::MAX), might: 0, activity: None }
    }))
}

/// The blow that does most: on the foe whose might falls soonest, of those that will still be there
/// and that the blows under way will not kill.
pub(crate) fn strike(board: &Board, at: usize) -> Option<Action> {
    let (from, weapon) = (board.unit(at).pos, board.kind(at)?.weapon?);
    let lands = board.world.tick.saturating_add(weapon.ticks);
    let target = |foe: Foe| {
        let tile =
            foe.area.tiles(board.grid).find(|&tile| weapon.reach.covers(board.grid, from, tile))?;
        let leaves =
            foe.activity.filter(|it| matches!(it.action, Action::Move(_))).map(|it| it.until);
        let left = foe.hp.max(1).saturating_sub(damage_coming(board, foe.area, leaves));
        let blows = left.div_ceil(weapon.damage.max(1));
        let is_open = left > 0 && leaves.is_none_or(|tick| tick > lands);
        is_open.then(|| (1000 * u64::from(foe.might) / u64::from(blows), u32::MAX - blows, tile))
    };
    foes(board).filter_map(target).max().map(|(.., tile)| Action::Attack(tile))
}

/// What the team's blows under way will do to `area`, before its holder `leaves`.
fn damage_coming(board: &Board, area: Rect, leaves: Option<u32>) -> u32 {
    let damage = |(at, activity): (usize, &Option<Activity>)| {
        let Activity { action: Action::Attack(tile), until } = (*activity)? else { return None };
        let hits = area.contains(board.grid, tile) && leaves.is_none_or(|tick| tick > until);
        board.kind(at)?.weapon.filter(|_| hits).map(|weapon| weapon.damage)
    };
    board.activities.iter().enumerate().filter_map(damage).fold(0, u32::saturating_add)
}

/// Goes for the nearest foe that is close to it or to the flag, or else to the flag.
pub(crate) fn serve(
    board: &mut Board,
    at: usize,
    flag: &Building,
    role: FlagRole,
) -> Option<Action> {
    let from = board.unit(at).pos;
    let weapon = board.kind(at)?.weapon.filter(|_| role == FlagRole::War);
    if let Some((weapon, foe)) =
        weapon.and_then(|weapon| Some((weapon, quarry(board, from, flag, weapon)?)))
    {
        return close_in(board, from, foe, weapon).map(Action::Move);
    }
    let goal = board.grid.normalize(flag.pos)?;
    // A larger crew needs more room, or those outside would push for ever.
    let crowd = u32::from(flag.staff).isqrt();
    let is_there = board.grid.distance(from, goal) <= crowd.min(flag.radius.into());
    if is_there { None } else { board.step(from, &[goal]).map(Action::Move) }
}

fn quarry(board: &Board, from: Pos, flag: &Building, weapon: Weapon) -> Option<Foe> {
    let gap = |pos, foe: &Foe| board.grid.distance(pos, foe.area.centre());
    let is_near = |foe: &Foe| {
        gap(from, foe) <= weapon.reach.tiles() + CHASE_TILES
            || gap(flag.pos, foe) <= flag.radius.into()
    };
    // What can strike back comes before a building that is a little nearer.
    foes(board).filter(is_near).min_by_key(|foe| gap(from, foe) + if foe.might > 0 { 0 } else { 2 })
}

/// A step towards where `foe` will be, unless that is in reach already.
fn close_in(board: &mut Board, from: Pos, foe: Foe, weapon: Weapon) -> Option<Pos> {
    let area = match foe.activity {
        Some(Activity { action: Action::Move(to), .. }) => {
            Rect::square(board.grid.normalize(to)?, 1)
        }
        _ => foe.area,
    };
    if area.tiles(board.grid).any(|tile| weapon.reach.covers(board.grid, from, tile)) {
        return None;
    }
    let doors: Vec<_> = board.doors(area).collect();
    board.step(from, &doors)
}
