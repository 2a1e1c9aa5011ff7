//! A unit near the enemy imagines the next few blows for each thing that it could do, and does the best.
//! That is how it waits for a foe to walk into its blow, keeps its distance if it outranges him, and
//! backs out of a fight that is lost until friends come up.

mod rehearsal;

use rehearsal::{Fighter, Rehearsal, Side, Stance, Temper};
use smallvec::SmallVec;
use world::{Action, Activity, Pos, UnitKind};

use crate::board::Board;

/// Enemies count from this far beyond the longer of the two reaches.
const NEAR_TILES: u32 = 3;
/// The most units in one imagined fight.
const MOST_FIGHTERS: usize = 10;
/// After hanging back for so many of its steps, a unit risks as much as it is worth.
const PATIENCE_STEPS: u32 = 12;

/// What the unit `at` should do instead of `intent`, if an enemy is near and something else is
/// better. `held_back` is for how many ticks it has not followed its intent.
pub(crate) fn reconsider(
    board: &mut Board,
    at: usize,
    intent: Action,
    is_soldier: bool,
    held_back: u32,
) -> Option<Action> {
    let (kind, pos) = (board.kind(at)?, board.unit(at).pos);
    let is_melee = kind.weapon.is_some_and(|weapon| weapon.reach.tiles() <= 1);
    if is_melee && matches!(intent, Action::Attack(tile) if !board.walls.contains(tile)) {
        return None;
    }
    let fighters = cast(board, at)?;
    let patience = u64::from(PATIENCE_STEPS) * u64::from(kind.step_ticks.max(1));
    let daring = (fighters[0].worth as u64 * u64::from(held_back) / patience) as i64;
    let usual = if is_soldier { Stance::Advancing } else { Stance::Holding };

    let steps = board.exits(pos).filter(|&tile| board.is_free(tile)).map(Action::Move);
    let others = [Action::Wait].into_iter().chain(steps);
    let others = others.flat_map(|action| [(action, Stance::Advancing), (action, Stance::Holding)]);
    let choices: SmallVec<[_; 18]> = others.filter(|&choice| choice != (intent, usual)).collect();

    let mut best =
        (imagine(board, &fighters, intent, usual)? + Temper::ALL.len() as i64 * daring, intent);
    for (action, stance) in choices {
        let Some(value) = imagine(board, &fighters, action, stance) else { break };
        let value = value + if action == intent { Temper::ALL.len() as i64 * daring } else { 0 };
        if value > best.0 {
            best = (value, action);
        }
    }
    (best.1 != intent).then_some(best.1)
}

/// The outcome of beginning with `action`, summed over the enemy's tempers. `None` once the tick's work is spent.
fn imagine(board: &mut Board, fighters: &[Fighter], action: Action, stance: Stance) -> Option<i64> {
    let mut allowance = board.allowance.imagined_moves;
    let mut outcomes = Temper::ALL
        .into_iter()
        .map(|temper| Rehearsal::new(board, fighters, temper).run(action, stance, &mut allowance));
    let sum = outcomes.try_fold(0, |sum, outcome| Some(sum + outcome?));
    board.allowance.imagined_moves = allowance;
    sum
}

/// The unit `at` first, and then those nearest to it. `None` if no armed enemy is near.
fn cast(board: &Board, at: usize) -> Option<SmallVec<[Fighter; MOST_FIGHTERS]>> {
    let (world, centre) = (board.world, board.unit(at).pos);
    let reach = |kind: &UnitKind| kind.weapon.map_or(0, |weapon| weapon.reach.tiles());
    let own_reach = reach(board.kind(at)?);
    let fighter = |side, kind: &UnitKind, pos: Pos, hp, activity: Option<Activity>, margin| {
        let gap = board.grid.distance(centre, pos);
        (gap <= own_reach.max(reach(kind)) + margin)
            .then(|| (gap, Fighter::new(side, kind, pos, hp, activity, world.tick)))
    };
    let foes = |margin| {
        let hostile = world.foreign_units.iter().filter(|unit| world.enemies.contains(&unit.team));
        hostile.filter_map(move |unit| {
            let kind = world.catalogue.unit(unit.kind).filter(|kind| kind.weapon.is_some())?;
            fighter(Side::Theirs, kind, unit.pos, unit.hp.unwrap_or(kind.hp), unit.activity, margin)
        })
    };
    foes(NEAR_TILES).next()?;
    let friends = (0..world.units.len()).filter_map(|other| {
        let (unit, activity) = (board.unit(other), board.activities[other]);
        let (gap, mut friend) =
            fighter(Side::Ours, board.kind(other)?, unit.pos, unit.hp, activity, NEAR_TILES + 2)?;
        if board.post(other).is_some_and(|post| world.footprint(post).width > 0) {
            friend.stance = Stance::Holding;
        }
        Some(((other != at, gap), friend))
    });
    let mut all: Vec<_> =
        friends.chain(foes(NEAR_TILES + 2).map(|(gap, foe)| ((true, gap), foe))).collect();
    all.sort_by_key(|&(order, _)| order);
    Some(all.into_iter().take(MOST_FIGHTERS).map(|(_, fighter)| fighter).collect())
}
