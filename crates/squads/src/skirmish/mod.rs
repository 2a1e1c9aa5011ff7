//! A unit near the enemy imagines the next few blows for each thing that it could do, and does the best.
//! That is how it waits for a foe to walk into its blow, keeps its distance if it outranges him, and
//! backs out of a fight that is lost until friends come up.

mod rehearsal;

use rehearsal::{Fighter, Rehearsal, Side, Stance, Temper};
use smallvec::SmallVec;
use world::{Action, FlagRole, Unit, Weapon};

use crate::Errand;
use crate::board::Board;
use crate::foes::Foe;
use crate::memory::Memory;
use crate::posts::Duty;

/// Enemies count from this far beyond the longer of the two reaches.
const NEAR_TILES: u32 = 3;
/// Once one does, all take part up to this far beyond it.
const CAST_TILES: u32 = NEAR_TILES + 2;
/// The most units in one imagined fight.
const MOST_FIGHTERS: usize = 10;
/// With more than so many around, one that can take so many blows does best to press on with the rest.
const MELEE_FIGHTERS: usize = 9;
const TOUGH_BLOWS: u32 = 3;
/// After hanging back for so many of its steps, a unit risks as much as it is worth. One that is
/// no soldier also stops looking for a chance to strike.
const PATIENCE_STEPS: u32 = 12;

/// What the unit `at` should do instead of `intent`, if an enemy is near and something else is better.
pub(crate) fn reconsider(
    board: &Board,
    at: usize,
    intent: Action,
    memory: &mut Memory,
) -> Option<Action> {
    let is_melee = board.kind(at).weapon.is_some_and(|weapon| weapon.reach.tiles() <= 1);
    let is_locked_in = is_melee && matches!(intent, Action::Attack(tile) if !board.is_wall(tile));
    let is_fleeing = matches!(board.flag(at), Some(FlagRole::Exploration | FlagRole::Retreat));
    let thinks = board.can_dodge()
        && !is_fleeing
        && !is_locked_in
        && !memory.is_hurrying()
        && board.imagination.get() > 0;
    let Some(fighters) = thinks.then(|| cast(board, at)).flatten() else {
        (memory.held_back, memory.distracted) = (None, None);
        return None;
    };
    // Finding them is work too.
    board.imagination.update(|left| left.saturating_sub(2 * fighters.len() as u32));
    let (now, instead) = (board.world.tick, weigh(board, at, &fighters, intent, memory));
    memory.held_back = instead.map(|_| memory.held_back.unwrap_or(now));
    memory.distracted = memory.distracted.or(memory.held_back);
    instead
}

/// The action with the best outcome, unless that is `intent`.
fn weigh(
    board: &Board,
    at: usize,
    fighters: &[Fighter],
    intent: Action,
    memory: &Memory,
) -> Option<Action> {
    if !Fighter::are_at_odds(fighters) {
        return None;
    }
    let is_soldier =
        matches!(memory.errand, Some((Errand::AttackMove(_), _))) || board.is_soldier(at);
    let usual = if is_soldier { Stance::Advancing } else { Stance::Holding };
    let (planned, tempers) = (imagine(board, fighters, intent, usual)?, Temper::ALL.len() as i64);

    let patience = board.ticks(at, PATIENCE_STEPS);
    let ticks_since = |tick: Option<u32>| tick.map_or(0, |tick| board.world.tick.abs_diff(tick));
    let is_harmless = planned >= tempers * fighters.iter().map(Fighter::value).sum::<i64>();
    if !is_soldier && is_harmless && ticks_since(memory.distracted) > patience {
        return None;
    }
    let daring = tempers
        * (fighters[0].worth * i64::from(ticks_since(memory.held_back)) / i64::from(patience));

    let steps =
        board.exits(board.unit(at).pos).filter(|&tile| board.is_free(tile)).map(Action::Move);
    let others = [Action::Wait].into_iter().chain(steps);
    let others = others.flat_map(|action| [(action, Stance::Advancing), (action, Stance::Holding)]);
    let choices: SmallVec<[_; 18]> = others.filter(|&choice| choice != (intent, usual)).collect();
    let mut best = (planned + daring, intent);
    for (action, stance) in choices {
        let Some(value) = imagine(board, fighters, action, stance) else { break };
        let value = value + if action == intent { daring } else { 0 };
        if value > best.0 {
            best = (value, action);
        }
    }
    (best.1 != intent).then_some(best.1)
}

/// The outcome of beginning with `action`, summed over the enemy's tempers. `None` once the tick's work is spent.
fn imagine(board: &Board, fighters: &[Fighter], action: Action, stance: Stance) -> Option<i64> {
    let (mut allowance, mut stage) = (board.imagination.get(), fighters.to_vec());
    let sum = Temper::ALL.into_iter().try_fold(0, |sum, temper| {
        stage.copy_from_slice(fighters);
        Some(sum + Rehearsal::new(board, &mut stage, temper).run(action, stance, &mut allowance)?)
    });
    board.imagination.set(allowance);
    sum
}

/// The unit `at` first, and then those nearest to it. `None` if no armed enemy is near, or it is a
/// pitched battle.
fn cast<'a>(board: &'a Board, at: usize) -> Option<Vec<Fighter<'a>>> {
    let (centre, reach) =
        (board.unit(at).pos, |it: Option<Weapon>| it.map_or(0, |it| it.reach.tiles()));
    let own_reach = reach(board.kind(at).weapon);
    let gap = |pos, weapon, margin| {
        Some(board.grid.distance(centre, pos))
            .filter(|&it| it <= own_reach.max(reach(weapon)) + margin)
    };
    let foes = |margin| {
        let near = board.foes.near(centre, own_reach.max(board.foes.longest_reach) + margin);
        let near = near.filter(|foe| foe.is_armed() && !foe.is_building());
        near.filter_map(move |foe| Some((gap(foe.area.origin, foe.arms.weapon, margin)?, foe)))
    };
    foes(NEAR_TILES).next()?;
    let longest_reach = board.world.catalogue.units.iter().map(|kind| reach(kind.weapon)).max()?;
    let friends = board.friends.near(centre, longest_reach + CAST_TILES).filter(|&it| it != at);
    let friends = friends.filter_map(|other| {
        Some((
            gap(board.unit(other).pos, board.kind(other).weapon, CAST_TILES)?,
            Member::Friend(other),
        ))
    });
    let mut others: Vec<_> =
        friends.chain(foes(CAST_TILES).map(|(gap, foe)| (gap, Member::Foe(foe)))).collect();
    let is_tough = |foe: &Foe| {
        foe.arms.damage_to(board.arms(at)).saturating_mul(TOUGH_BLOWS) < board.arms(at).hp
    };
    if others.len() > MELEE_FIGHTERS && foes(NEAR_TILES).any(|(_, foe)| is_tough(foe)) {
        return None;
    }
    others.sort_by_key(|&(gap, _)| gap);
    let all = [Member::Friend(at)].into_iter().chain(others.into_iter().map(|(_, member)| member));
    Some(all.take(MOST_FIGHTERS).map(|member| member.fighter(board)).collect())
}

#[derive(Clone, Copy)]
enum Member<'a> {
    Friend(usize),
    Foe(&'a Foe<'a>),
}

impl<'a> Member<'a> {
    fn fighter(self, board: &'a Board) -> Fighter<'a> {
        match self {
            Self::Foe(foe) => Fighter::new(
                board,
                Side::Theirs,
                (&foe.arms, foe.might),
                foe.area.origin,
                foe.hp,
                foe.activity,
            ),
            Self::Friend(at) => {
                let &Unit { kind, pos, hp, .. } = board.unit(at);
                let mut friend = Fighter::new(
                    board,
                    Side::Ours,
                    (board.arms(at), board.might(kind)),
                    pos,
                    hp,
                    board.activities[at],
                );
                if board
                    .roster
                    .post(at)
                    .is_some_and(|it| it.gathers() || it.duty == Some(Duty::Build))
                {
                    friend.stance = Stance::Holding;
                }
                friend
            }
        }
    }
}
