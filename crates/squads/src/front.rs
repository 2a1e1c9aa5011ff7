//! The soldiers of a flag fight as one band. They form a line out of the enemy's reach, giving ground
//! until most of them stand in it, and then all go in together.

use std::cmp::Ordering;

use smallvec::SmallVec;
use world::{Action, FlagRole, Pos, Reach, UnitRole};

use crate::board::Board;
use crate::foes::Foe;
use crate::intent::Intent;
use crate::memory::Memory;
use crate::{combat, evasion};

/// Flags this near to each other have one band.
const BAND_TILES: u32 = 8;
/// The line stands so far beyond the longest reach, and those who strike from afar further back.
const LINE_TILES: u32 = 3;
const REAR_TILES: u32 = 2;
/// It forms when the enemy is this near to where it would be, of those who are within call of that reach.
const ALERT_TILES: u32 = 2;
const CALL_TILES: u32 = 14;
/// The enemy's foremost has those with him who are this near.
const COMPANY_TILES: u32 = 6;
/// It goes in once this share of its might stands in the line, in percent, or this share of theirs, or
/// after so many steps.
const READY_PERCENT: u64 = 90;
const OVERWHELMING_PERCENT: u64 = 200;
const PATIENCE_STEPS: u32 = 14;
/// The fight is over when none has struck for so many steps.
const LULL_STEPS: u32 = 6;
/// It follows nobody further from its flag than this, the reach, and the root of its number. The second is
/// for games in which blows can be dodged, where it pays to wait.
const LEASH_TILES: [u32; 2] = [5, 1];
/// One who fights hand to hand goes so many tiles further to get at a foe who strikes from afar.
const FLANKING_TILES: u32 = 4;

/// What a band does about the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    AtEase,
    /// It lines up so far from him.
    Forming {
        gap: u32,
    },
    /// It goes for those who are within so many tiles, and the reach, of its flag.
    Joined {
        leash: u32,
    },
}

/// What a soldier remembers for his band.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Nerve {
    fights_until: u32,
    forms_since: Option<u32>,
}

impl Nerve {
    /// Keeps the band of the unit `at` in the fight for a while.
    pub(crate) fn rouse(&mut self, board: &Board, at: usize) {
        self.fights_until = board.world.tick.saturating_add(board.ticks(at, LULL_STEPS));
    }
}

struct Band {
    place: Pos,
    soldiers: Vec<usize>,
}

/// A soldier, and the enemy who is nearest to him.
#[derive(Clone, Copy)]
struct File<'a> {
    at: usize,
    gap: u32,
    foe: &'a Foe<'a>,
}

/// The stance of each unit's band.
pub(crate) fn stances(board: &Board, memories: &mut [&mut Memory]) -> Vec<Stance> {
    let mut stances = vec![Stance::AtEase; memories.len()];
    for band in bands(board) {
        if band.soldiers.iter().any(|&at| board.activities[at].is_none()) {
            let stance = band.stance(board, memories);
            band.soldiers.iter().for_each(|&at| stances[at] = stance);
        }
    }
    stances
}

fn bands(board: &Board) -> Vec<Band> {
    let mut bands = Vec::<Band>::new();
    let is_afield = |&at: &usize| {
        matches!(board.flag(at), Some(FlagRole::War | FlagRole::Militia))
            && board.arms(at).weapon.is_some()
            && !is_duellist(board, at)
    };
    let soldiers = (0..board.roster.units.len()).filter(is_afield);
    for (at, place) in soldiers.filter_map(|at| Some((at, board.roster.post(at)?.building.pos))) {
        match bands.iter_mut().find(|it| board.grid.distance(it.place, place) <= BAND_TILES) {
            Some(band) => band.soldiers.push(at),
            None => bands.push(Band { place, soldiers: vec![at] }),
        }
    }
    bands
}

/// Whether it is a worker who kills his like at one blow that can be dodged. He does better on his own.
fn is_duellist(board: &Board, at: usize) -> bool {
    let arms = board.arms(at);
    board.can_dodge() && board.kind(at).role == UnitRole::Worker && arms.damage_to(arms) >= arms.hp
}

impl Band {
    fn stance(&self, board: &Board, memories: &mut [&mut Memory]) -> Stance {
        let (now, elder) = (board.world.tick, self.soldiers[0]);
        let since = memories[elder].nerve.forms_since.take().unwrap_or(now);
        if self.soldiers.iter().any(|&at| memories[at].nerve.fights_until > now) {
            return Stance::Joined { leash: self.leash(board) };
        }
        let is_impatient = now.abs_diff(since) > board.ticks(elder, PATIENCE_STEPS);
        let stance = self.face(board, is_impatient).unwrap_or(Stance::AtEase);
        match stance {
            Stance::AtEase => {}
            Stance::Forming { .. } => memories[elder].nerve.forms_since = Some(since),
            Stance::Joined { .. } => memories[elder].nerve.rouse(board, elder),
        }
        stance
    }

    fn leash(&self, board: &Board) -> u32 {
        LEASH_TILES[usize::from(board.can_dodge())] + (self.soldiers.len() as u32).isqrt()
    }

    /// What it does before a fight, if an enemy is near.
    fn face(&self, board: &Board, is_impatient: bool) -> Option<Stance> {
        let (grid, foes) = (board.grid, &board.foes);
        let within =
            |tiles| self.soldiers.iter().filter_map(move |&at| nearest(board, at, tiles, |_| true));
        let first = within(LINE_TILES + ALERT_TILES).min_by_key(|it| it.gap)?;
        let point = first.foe.area.origin;
        let theirs =
            foes.near(point, COMPANY_TILES).filter(|it| it.gap(grid, point) <= COMPANY_TILES);
        let reaches = self.soldiers.iter().map(|&at| board.arms(at).reach());
        let reach = theirs.clone().map(|it| it.arms.reach()).chain(reaches).max()?;
        let (line, is_fair_game) =
            (reach + LINE_TILES, first.foe.gap(grid, self.place) <= self.leash(board) + reach);
        let is_passing = !is_fair_game && (first.gap > line || first.foe.is_building());
        if is_passing || first.gap > line + ALERT_TILES {
            return None;
        }
        let files: Vec<_> = within(CALL_TILES).collect();
        let might = |file: &File| u64::from(board.might(board.unit(file.at).kind));
        let gap = first.gap.max(line);
        let ready: u64 = files.iter().filter(|it| it.gap <= gap + REAR_TILES + 1).map(might).sum();
        let is_ready = is_impatient
            || 100 * ready >= READY_PERCENT * files.iter().map(might).sum::<u64>()
            || 100 * ready
                >= OVERWHELMING_PERCENT * theirs.map(|it| u64::from(it.might)).sum::<u64>();
        let is_caught = files.iter().any(|it| it.gap <= it.foe.arms.reach());
        Some(match is_ready && is_fair_game {
            goes_in if is_caught || (goes_in && gap == line) => {
                Stance::Joined { leash: self.leash(board) }
            }
            true => Stance::Forming { gap: line },
            false => Stance::Forming { gap },
        })
    }
}

/// The nearest armed foe that passes `test` and that the unit `at` can hurt, up to so many `tiles`
/// beyond the longest reach.
fn nearest<'a>(
    board: &'a Board,
    at: usize,
    tiles: u32,
    test: impl Fn(&Foe) -> bool,
) -> Option<File<'a>> {
    let (from, arms) = (board.unit(at).pos, board.arms(at));
    let most = arms.reach().max(board.foes.longest_reach) + tiles;
    let files =
        board.foes.near(from, most).map(|foe| File { at, gap: foe.gap(board.grid, from), foe });
    let mut best = None::<File>;
    for file in files.filter(|it| it.gap <= most && it.foe.is_armed()) {
        let is_nearer =
            best.is_none_or(|it| (file.gap, file.foe.area.origin) < (it.gap, it.foe.area.origin));
        if is_nearer && arms.damage_to(&file.foe.arms) > 0 && test(file.foe) {
            best = Some(file);
        }
    }
    best
}

/// What the soldier `at` does, who has nobody in his reach.
pub(crate) fn follow(board: &Board, at: usize, stance: Stance) -> Option<Intent> {
    match stance {
        Stance::AtEase => None,
        Stance::Forming { gap } if board.arms(at).reach() > 1 => {
            line_up(board, at, gap + REAR_TILES)
        }
        Stance::Forming { gap } => line_up(board, at, gap),
        Stance::Joined { leash } => close_in(board, at, leash),
    }
}

fn line_up(board: &Board, at: usize, line: u32) -> Option<Intent> {
    let File { gap, foe, .. } = nearest(board, at, CALL_TILES, |_| true)?;
    Some(match gap.cmp(&line) {
        Ordering::Less => give_ground(board, at, gap).map_or(Intent::Idle, Intent::Do),
        Ordering::Equal => Intent::Idle,
        Ordering::Greater => {
            Intent::Go(combat::way_to(foe, board.grid, Reach::Steps(line.try_into().ok()?)))
        }
    })
}

fn give_ground(board: &Board, at: usize, gap: u32) -> Option<Action> {
    let (grid, from) = (board.grid, board.unit(at).pos);
    let near =
        board.foes.near(from, gap + 2).filter(|it| it.is_armed() && it.gap(grid, from) <= gap + 2);
    evasion::step_away(board, at, &near.collect::<SmallVec<[_; 16]>>(), |_| 0)
}

fn close_in(board: &Board, at: usize, leash: u32) -> Option<Intent> {
    let (grid, arms, place) = (board.grid, board.arms(at), board.roster.post(at)?.building.pos);
    let afield = grid.distance(board.unit(at).pos, place);
    let is_fair_game =
        |foe: &Foe| foe.gap(grid, place) <= afield.max(leash + foe.arms.reach().max(arms.reach()));
    let first = nearest(board, at, CALL_TILES, is_fair_game)?;
    let foe = shooter(board, first, is_fair_game).unwrap_or(first).foe;
    let towers = |pos| board.world.towers_over(pos);
    let is_bait = foe.gap(grid, place) > leash && towers(foe.area.origin) > towers(place);
    arms.weapon.filter(|_| !is_bait).map(|it| Intent::Go(combat::way_to(foe, grid, it.reach)))
}

/// A foe who strikes from afar, can be got at, and is not much further off than the `first`.
fn shooter<'a>(board: &'a Board, first: File, test: impl Fn(&Foe) -> bool) -> Option<File<'a>> {
    if board.arms(first.at).reach() > 1 || board.can_dodge() {
        return None;
    }
    let is_exposed = |foe: &Foe| {
        foe.arms.reach() > 1
            && !foe.is_building()
            && board.doors(foe.area).any(|pos| !board.stands_on(pos))
    };
    let furthest = first.gap + FLANKING_TILES;
    nearest(board, first.at, furthest.min(CALL_TILES), |foe| test(foe) && is_exposed(foe))
        .filter(|it| it.gap <= furthest)
}
