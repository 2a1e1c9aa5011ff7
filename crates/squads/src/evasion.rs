//! When a unit steps away from the enemy without thinking ahead.

use smallvec::SmallVec;
use world::{Action, Activity, FlagRole, UnitRole};

use crate::board::Board;
use crate::combat;
use crate::foes::Foe;

/// Workers keep this far beyond the reach of troops, and scouts further.
const WORKER_TILES: u32 = 1;
const SCOUT_TILES: u32 = 3;
/// A step takes less than a blow, so blows are dodged from this share of the unit's own on, in percent.
const DODGING_PERCENT: u64 = 60;

/// The step that takes the unit `at` away from what it should not fight now, if there is one.
pub(crate) fn step_back(board: &Board, at: usize) -> Option<Action> {
    let (grid, from, arms) = (board.grid, board.unit(at).pos, board.arms(at));
    let is_scout = board.flag(at) == Some(FlagRole::Exploration);
    let is_worker = board.kind(at).role == UnitRole::Worker;
    if !is_scout && (board.can_dodge() || !(is_worker || arms.reach() > 1)) {
        return None;
    }
    let is_civilian = is_worker && !board.is_soldier(at);
    let is_spent = is_worker && !is_civilian && is_spent(board, at);
    let is_threat = |foe: &&Foe| {
        let margin = || foe.gap(grid, from).saturating_sub(foe.arms.reach());
        let is_feared = if is_scout {
            let is_weak = foe.might <= board.might(board.unit(at).kind);
            margin() <= if is_weak { WORKER_TILES } else { SCOUT_TILES }
        } else if is_spent {
            margin() == 0
        } else if is_civilian {
            !foe.is_building()
                && 2 * foe.might > 3 * board.might(board.unit(at).kind)
                && margin() <= WORKER_TILES
        } else {
            can_be_kept_off(board, at, foe, margin)
        };
        is_feared && foe.arms.damage_to(arms) > 0
    };
    let near = board.foes.near(from, arms.reach().max(board.foes.longest_reach + SCOUT_TILES));
    let threats: SmallVec<[_; 8]> = near.filter(is_threat).collect();
    threats.first()?;
    step_away(board, at, &threats, |foe| foe.arms.reach())
}

/// The step that takes the unit `at` furthest beyond the `reach` of `threats`, if any gains ground.
pub(crate) fn step_away(
    board: &Board,
    at: usize,
    threats: &[&Foe],
    reach: impl Fn(&Foe) -> u32,
) -> Option<Action> {
    let (grid, from) = (board.grid, board.unit(at).pos);
    let safety = |pos| {
        let margins =
            threats.iter().map(|foe| i64::from(foe.gap(grid, pos)) - i64::from(reach(foe)));
        (margins.clone().min(), margins.sum::<i64>())
    };
    let steps = board.exits(from).filter(|&tile| board.is_free(tile));
    let (safest, _, step) =
        steps.map(|tile| (safety(tile), board.exits(tile).count(), tile)).max()?;
    (safest > safety(from)).then_some(Action::Move(step))
}

/// Whether the unit `at` will outlive the blows that are under way, but not as many more. A worker leaves
/// the fight then, and is worth as much at his work as ever.
fn is_spent(board: &Board, at: usize) -> bool {
    let (unit, arms) = (board.unit(at), board.arms(at));
    let near = board.foes.near(unit.pos, board.foes.longest_reach);
    let near = near.filter(|foe| foe.gap(board.grid, unit.pos) <= foe.arms.reach());
    let strikes = |foe: &&Foe| foe.activity.is_some_and(|it| it.action == Action::Attack(unit.pos));
    let damage = |foe: &Foe| foe.arms.damage_to(arms);
    let coming = near.clone().filter(strikes).map(damage).fold(0, u32::saturating_add);
    let next = near.map(damage).fold(coming, u32::max);
    (1..arms.hp.min(next.saturating_add(1))).contains(&unit.hp.saturating_sub(coming))
}

/// Whether the unit `at` outranges and outruns `foe`, who would reach it during its next blow.
fn can_be_kept_off(board: &Board, at: usize, foe: &Foe, margin: impl Fn() -> u32) -> bool {
    let (arms, pace) = (board.arms(at), board.ticks(at, 1));
    foe.arms.step_ticks.zip(arms.weapon).is_some_and(|(theirs, weapon)| {
        u64::from(pace) * 5 <= u64::from(theirs) * 4
            && foe.arms.reach() + 1 < arms.reach()
            && margin().saturating_mul(theirs) < weapon.ticks
            && margin() + foe.arms.reach() < arms.reach()
    })
}

/// The step by which the unit `at` escapes blows that are under way, if those outweigh its own.
pub(crate) fn sidestep(board: &Board, at: usize) -> Option<Action> {
    let (unit, arms) = (board.unit(at), board.arms(at));
    let arrival = board.world.tick.saturating_add(board.ticks(at, 1));
    let near =
        board.can_dodge().then(|| board.foes.near(unit.pos, board.foes.longest_reach + 1))?;
    let blows = near.filter_map(|foe| match foe.activity? {
        Activity { action: Action::Attack(tile), until } if until >= arrival => {
            Some((tile, foe.arms.damage_to(arms)))
        }
        _ => None,
    });
    let blows: SmallVec<[_; 16]> = blows.collect();
    let harm =
        |tile| blows.iter().filter(|it| it.0 == tile).fold(0, |sum, it| it.1.saturating_add(sum));
    let (coming, own) = (harm(unit.pos), arms.weapon.map_or(0, |it| it.damage));
    if coming == 0
        || (coming < unit.hp && 100 * u64::from(coming) < DODGING_PERCENT * u64::from(own))
    {
        return None;
    }
    let steps = board.exits(unit.pos).filter(|&tile| board.is_free(tile) && harm(tile) == 0);
    let exposure = |tile| {
        let near = board.foes.near(tile, board.foes.longest_reach);
        near.filter(|foe| foe.gap(board.grid, tile) <= foe.arms.reach()).count()
    };
    steps
        .min_by_key(|&tile| (!combat::has_target(board, at, tile), exposure(tile), tile))
        .map(Action::Move)
}
