//! A fight among a few units, played out by simple rules.

use smallvec::SmallVec;
use world::{Action, Activity, Arms, Pos};

use crate::board::Board;

/// A fight is followed for so many steps of the unit that imagines it.
const HORIZON_STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Ours,
    Theirs,
}

/// What a fighter does with nobody in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    Advancing,
    Holding,
}

/// How the enemy is thought to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Temper {
    /// It strikes at whatever is in reach, and walks round what is in its way.
    Eager,
    /// It wastes no blow, and waits where it cannot get nearer.
    Wary,
}

impl Temper {
    pub(super) const ALL: [Self; 2] = [Self::Eager, Self::Wary];
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fighter<'a> {
    side: Side,
    pub(super) stance: Stance,
    pub(super) worth: i64,
    arms: &'a Arms<'a>,
    step_ticks: u32,
    whole: u32,
    hp: u32,
    pos: Pos,
    action: Action,
    /// When that takes effect, counted from now.
    due: u32,
}

impl<'a> Fighter<'a> {
    pub(super) fn new(
        board: &Board,
        side: Side,
        (arms, might): (&'a Arms<'a>, u32),
        pos: Pos,
        hp: u32,
        activity: Option<Activity>,
    ) -> Self {
        let now = board.world.tick;
        let (action, due) =
            activity.map_or((Action::Wait, 0), |it| (it.action, it.until.saturating_sub(now)));
        Self {
            side,
            stance: Stance::Advancing,
            worth: 16 * i64::from(might.max(1)),
            arms,
            step_ticks: arms.step_ticks.unwrap_or(1),
            whole: arms.hp.max(hp),
            hp: hp.max(1),
            pos,
            action,
            due,
        }
    }

    /// Half of its worth goes with its hit points, and half with its life.
    pub(super) fn value(&self) -> i64 {
        let left = if self.hp == 0 { 0 } else { i64::from(self.whole) + i64::from(self.hp) };
        let value = self.worth * left / (2 * i64::from(self.whole));
        if self.side == Side::Ours { value } else { -value }
    }

    /// Whether both sides have one that lives.
    pub(super) fn are_at_odds(fighters: &[Self]) -> bool {
        let lives = |side| fighters.iter().any(|it| it.side == side && it.hp > 0);
        lives(Side::Ours) && lives(Side::Theirs)
    }

    fn destination(&self) -> Pos {
        if let Action::Move(to) = self.action { to } else { self.pos }
    }
}

pub(super) struct Rehearsal<'a, 'b> {
    board: &'a Board<'a>,
    /// The one whose choice is tried comes first.
    fighters: &'a mut [Fighter<'b>],
    temper: Temper,
    now: u32,
}

impl<'a, 'b> Rehearsal<'a, 'b> {
    pub(super) fn new(
        board: &'a Board<'a>,
        fighters: &'a mut [Fighter<'b>],
        temper: Temper,
    ) -> Self {
        Self { board, fighters, temper, now: 0 }
    }

    /// What our side has left, less the enemy's. `None` if `allowance` runs out.
    pub(super) fn run(mut self, first: Action, stance: Stance, allowance: &mut u32) -> Option<i64> {
        let horizon = self.fighters.first()?.step_ticks.saturating_mul(HORIZON_STEPS);
        self.fighters[0].stance = stance;
        self.begin(0, first);
        while self.now <= horizon && Fighter::are_at_odds(self.fighters) {
            self.choose_all(allowance)?;
            let alive = self.fighters.iter().filter(|it| it.hp > 0);
            let Some(next) = alive.map(|it| it.due).filter(|&due| due > self.now).min() else {
                break;
            };
            self.now = next;
            self.resolve();
        }
        Some(self.fighters.iter().map(Fighter::value).sum())
    }

    fn begin(&mut self, at: usize, action: Action) {
        let fighter = &mut self.fighters[at];
        let ticks = match (action, fighter.arms.weapon) {
            (Action::Wait, _) => 1,
            (Action::Attack(_), Some(weapon)) => weapon.ticks.max(1),
            _ => fighter.step_ticks,
        };
        (fighter.action, fighter.due) = (action, self.now.saturating_add(ticks));
    }

    /// A fighter with nothing to do stays due, and so chooses again whenever anything has happened.
    fn choose_all(&mut self, allowance: &mut u32) -> Option<()> {
        for at in 0..self.fighters.len() {
            let fighter = self.fighters[at];
            if fighter.hp > 0 && fighter.due <= self.now {
                *allowance = allowance.checked_sub(1)?;
                if let Some(action) = self.choose(&fighter) {
                    self.begin(at, action);
                }
            }
        }
        Some(())
    }

    fn choose(&self, fighter: &Fighter) -> Option<Action> {
        let (grid, weapon) = (self.board.grid, fighter.arms.weapon?);
        let is_eager = fighter.side == Side::Theirs && self.temper == Temper::Eager;
        let foes = self.fighters.iter().filter(|other| {
            other.side != fighter.side && other.hp > 0 && weapon.targets.include(other.arms.travel)
        });
        let reaches = |pos| weapon.reach.covers(grid, fighter.pos, pos);
        let stays = |foe: &Fighter| {
            foe.destination() == foe.pos || foe.due > self.now.saturating_add(weapon.ticks)
        };
        let targets = foes.clone().filter(|foe| reaches(foe.pos) && (is_eager || stays(foe)));
        if let Some(target) = targets.min_by_key(|foe| foe.hp) {
            return Some(Action::Attack(target.pos));
        }
        let place = |foe: &Fighter| if is_eager { foe.pos } else { foe.destination() };
        let goal = foes.map(place).min_by_key(|&pos| grid.distance(fighter.pos, pos))?;
        if fighter.stance == Stance::Holding || reaches(goal) {
            return None;
        }
        let mut best = None;
        for step in self.board.exits(fighter.pos).map(|tile| (grid.distance(tile, goal), tile)) {
            if best.is_none_or(|best| step < best) && self.is_free(step.1) {
                best = Some(step);
            }
        }
        let (gap, step) = best?;
        (is_eager || gap < grid.distance(fighter.pos, goal)).then_some(Action::Move(step))
    }

    fn is_free(&self, tile: Pos) -> bool {
        !self.fighters.iter().any(|it| it.hp > 0 && (it.pos == tile || it.destination() == tile))
    }

    /// Steps end before blows land, and blows that are due together all land.
    fn resolve(&mut self) {
        let mut blows = SmallVec::<[_; 10]>::new();
        for fighter in self.fighters.iter_mut().filter(|it| it.hp > 0 && it.due == self.now) {
            match std::mem::replace(&mut fighter.action, Action::Wait) {
                Action::Move(to) => fighter.pos = to,
                Action::Attack(tile) => blows.push((tile, fighter.arms)),
                _ => {}
            }
        }
        for (tile, striker) in blows {
            if let Some(victim) = self.fighters.iter_mut().find(|it| it.pos == tile && it.hp > 0) {
                victim.hp = victim.hp.saturating_sub(striker.damage_to(victim.arms));
            }
        }
    }
}
