//! When each tile of a yard, and each place at its deposits, is spoken for. Times count from now.

use world::{Action, Activity, Pos};

use super::Trip;
use super::yard::{Spot, Yard};
use crate::board::Board;
use crate::posts::Post;

pub(super) const EVER: u32 = 1 << 30;
/// A worker that has no trip is taken to be gone after so many steps.
const LINGERING_STEPS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub(super) from: u32,
    pub(super) until: u32,
}

pub(super) struct Timetable<'a> {
    yard: &'a Yard,
    now: u32,
    step: u32,
    /// In order, once it is complete.
    stays: Vec<(Spot, Span)>,
    /// For each spot, where its stays begin.
    firsts: Vec<u32>,
    /// By the deposit's place in the yard.
    seats: Vec<(usize, Span)>,
}

impl<'a> Timetable<'a> {
    /// What all but the unit `at` mean to do. `trip_of` gives the trip of each of the team's units.
    pub(super) fn new<'b>(
        board: &Board,
        yard: &'a Yard,
        at: usize,
        trip_of: impl Fn(usize) -> &'b Trip,
    ) -> Self {
        let (now, step) = (board.world.tick, super::short(board.ticks(at, 1)));
        let (stays, firsts, seats) = (Vec::with_capacity(256), Vec::new(), Vec::new());
        let mut table = Self { yard, now, step, stays, firsts, seats };
        for (other, unit) in board.roster.units.iter().enumerate() {
            if other == at || !yard.is_near(unit.pos) {
                continue;
            }
            match (trip_of(other), board.activities[other]) {
                (trip, activity) if trip.is_kept(now, activity) => table.add_trip(unit.pos, trip),
                (_, activity) => {
                    let gathers = board.roster.post(other).is_some_and(Post::gathers);
                    let idling = if gathers { LINGERING_STEPS * step } else { EVER };
                    table.add_stray(unit.pos, activity, idling);
                }
            }
        }
        for unit in &board.world.foreign_units {
            table.add_stray(unit.pos, unit.activity, EVER);
        }
        for pos in board.works.iter().flat_map(|area| area.tiles(board.grid)) {
            table.add_stay(pos, 0, EVER);
        }
        table.sort();
        table
    }

    fn due(&self, tick: u32) -> u32 {
        tick.saturating_sub(self.now).min(EVER / 2)
    }

    fn add_stay(&mut self, pos: Pos, from: u32, until: u32) {
        self.stays.extend(self.yard.spot(pos).map(|spot| (spot, Span { from, until })));
    }

    fn add_seat(&mut self, pos: Pos, tile: Pos, span: Span) {
        let seams = self.yard.spot(pos).into_iter().flat_map(|spot| &self.yard.tile(spot).seams);
        self.seats.extend(seams.filter(|it| it.1 == tile).map(|it| (it.0, span)));
    }

    /// A unit fills both tiles for as long as a step lasts.
    fn add_trip(&mut self, mut pos: Pos, trip: &Trip) {
        let (mut since, mut last) = (0, 0);
        for deed in &trip.deeds {
            let span = Span { from: self.due(deed.begin), until: self.due(deed.end) };
            match deed.action {
                Action::Move(to) => {
                    self.add_stay(pos, since, span.until);
                    (pos, since) = (to, span.from);
                }
                Action::Gather(tile) => self.add_seat(pos, tile, span),
                _ => {}
            }
            last = span.until;
        }
        self.add_stay(pos, since, last + self.step);
    }

    /// One of whom only the present `activity` is known. Without one, it stays for `idling`.
    fn add_stray(&mut self, pos: Pos, activity: Option<Activity>, idling: u32) {
        let until = activity.map_or(0, |it| self.due(it.until));
        let leaves = match activity.map(|it| it.action) {
            Some(Action::Move(to)) => {
                self.add_stay(to, 0, until + self.step);
                until
            }
            Some(Action::Gather(tile)) => {
                self.add_seat(pos, tile, Span { from: 0, until });
                until + self.step
            }
            Some(Action::BringBack(_)) => until + self.step,
            _ => idling,
        };
        self.add_stay(pos, 0, leaves.max(1));
    }

    fn sort(&mut self) {
        self.stays
            .sort_unstable_by_key(|&(spot, span)| u64::from(spot) << 32 | u64::from(span.from));
        self.firsts = vec![0; self.yard.tiles.len() + 1];
        self.stays.iter().for_each(|&(spot, _)| self.firsts[usize::from(spot) + 1] += 1);
        (1..self.firsts.len()).for_each(|at| self.firsts[at] += self.firsts[at - 1]);
    }

    /// The times in which nobody is on `spot`, in order. Some may be empty.
    #[inline]
    pub(super) fn gaps(&self, spot: Spot) -> impl Iterator<Item = Span> {
        let [first, last] = [0, 1].map(|next| self.firsts[usize::from(spot) + next] as usize);
        let stays = self.stays[first..last].iter().map(|it| it.1);
        stays.chain([Span { from: EVER, until: EVER }]).scan(0, |free, stay| {
            let gap = Span { from: *free, until: stay.from };
            *free = stay.until.max(*free);
            Some(gap)
        })
    }

    /// The first time from `ready` on at which `deposit` has a place for so many `ticks`.
    pub(super) fn seat(&self, deposit: usize, ready: u32, ticks: u32) -> u32 {
        let Some(room) = self.yard.deposits[deposit].1 else { return ready };
        let others = self.seats.iter().filter(|it| it.0 == deposit).map(|it| it.1);
        let is_full = |time| {
            let present = others.clone().filter(|it| it.from <= time && time < it.until);
            present.count() >= room.max(1).into()
        };
        let has_place = |&begin: &u32| {
            let later = others.clone().map(|it| it.from);
            !is_full(begin) && !later.filter(|&it| begin < it && it < begin + ticks).any(is_full)
        };
        Some(ready).filter(has_place).unwrap_or_else(|| {
            let ends = others.clone().map(|it| it.until).filter(|&it| it > ready);
            ends.filter(has_place).min().unwrap_or(EVER)
        })
    }
}
