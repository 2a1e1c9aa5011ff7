//! Takes in the units that the game shows, and matches them with those of the last tick.

use alloc::vec::Vec;
use core::mem;

use grid::Grid;

use super::member::{Member, Stance, Today, Trip};
use super::stage::Stage;
use crate::guides::Guides;
use crate::map::crow_flight;
use crate::{Error, Goal, Tile, Unit};

/// An idle unit that is pushed more steps from home than this needs a guide to get back.
const STONES_THROW: u32 = 2;

/// The units of a tick in the order of their ids, once they have been checked.
#[derive(Clone, Debug, Default)]
pub(super) struct Roll {
    sightings: Vec<Sighting>,
    /// Spare memory for the members.
    former: Vec<Member>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sighting {
    id: Option<u64>,
    tile: Tile,
    stepping_to: Option<Tile>,
    shown_as: usize,
}

impl Roll {
    /// Makes `units` the members of `stage`, if they are sound.
    pub(super) fn call(&mut self, stage: &mut Stage, units: &[Unit]) -> Result<(), Error> {
        self.check(stage, units)?;
        stage.now = stage.now.saturating_add(1);
        let is_known = |(member, seen): (&Member, &Sighting)| member.is(&units[seen.shown_as]);
        if stage.members.len() != units.len()
            || !stage.members.iter().zip(&self.sightings).all(is_known)
        {
            self.enrol(stage, units);
        }
        let grid = stage.grid();
        for (member, &sighting) in stage.members.iter_mut().zip(&self.sightings) {
            let unit = &units[sighting.shown_as];
            member.observe(unit, sighting);
            member.direct(
                &mut stage.guides,
                grid,
                unit.goal.as_ref().filter(|_| unit.id.is_some()),
            );
        }
        let ours = stage.members.iter().filter(|member| !member.is_fixed());
        stage.beat = ours.map(|it| it.today.pace.max(it.last_pace)).max().unwrap_or(1).into();
        stage.confirm_bookings();
        Ok(())
    }

    /// Adds the units that are new, and drops those that are gone.
    fn enrol(&mut self, stage: &mut Stage, units: &[Unit]) {
        mem::swap(&mut self.former, &mut stage.members);
        let mut former = self.former.drain(..).peekable();
        stage.members.extend(self.sightings.iter().map(|&sighting| {
            let unit = &units[sighting.shown_as];
            while former.next_if(|member| member.id < unit.id).is_some() {}
            former
                .next_if(|member| member.is(unit))
                .unwrap_or_else(|| Member::new(unit, sighting, stage.now))
        }));
    }

    fn check(&mut self, stage: &mut Stage, units: &[Unit]) -> Result<(), Error> {
        self.sightings.clear();
        for (shown_as, unit) in units.iter().enumerate() {
            self.sightings.push(stage.sight(unit, shown_as)?);
        }
        // Games list their units in a few runs of ids, which this sort only has to merge.
        self.sightings.sort();
        let mut twins = self.sightings.array_windows().filter(|[one, next]| one.id == next.id);
        if let Some(id) = twins.find_map(|[one, _]| one.id) {
            return Err(Error::SharedId(id));
        }
        stage.standing.wipe();
        stage.entering.wipe();
        let mut all = self.sightings.iter().enumerate();
        all.try_for_each(|(at, &sighting)| stage.place(at, &units[sighting.shown_as], sighting))
    }
}

impl Member {
    fn new(unit: &Unit, Sighting { tile, .. }: Sighting, now: u64) -> Self {
        let trip = Trip { since: now, best: tile, ..Trip::default() };
        Self { id: unit.id, kind: unit.kind, tile, at: tile, home: tile, trip, ..Self::default() }
    }

    /// Nothing is remembered of foreign units, so one is as good as another.
    fn is(&self, unit: &Unit) -> bool {
        self.id == unit.id && self.kind == unit.kind
    }

    fn observe(&mut self, unit: &Unit, Sighting { tile, stepping_to, shown_as, .. }: Sighting) {
        let stance = match stepping_to {
            _ if unit.holds || unit.id.is_none() => Stance::Fixed,
            Some(_) => Stance::Stepping,
            None => Stance::Ready,
        };
        let at = stepping_to.unwrap_or(tile);
        if stance == Stance::Fixed || (at != self.at && at != self.tile) {
            // The game has moved it, or keeps it there.
            (self.home, self.trip.best, self.trip.record) = (at, at, None);
            self.trip.detour.clear();
        }
        if self.has_goal && self.home == self.tile && self.trip.rest.is_none() {
            // Should its way be cut, it waits where it has got to.
            self.home = at;
        }
        if stance == Stance::Fixed || at != self.tile {
            self.trip.stir();
        }
        self.booking.take_if(|_| stance != Stance::Ready || tile != self.tile);
        let has_moved = tile != self.tile;
        if has_moved {
            self.last_pace = self.stepping_for.saturating_add(1);
        }
        self.stepping_for = stepping_to.map_or(0, |_| self.stepping_for.saturating_add(1));
        (self.tile, self.at) = (tile, at);
        let (priority, pace) = (unit.priority, unit.pace);
        self.today = Today { shown_as, stance, priority, pace, has_moved, ..Today::default() };
    }

    /// Finds it the guide to its goal, or to its home.
    fn direct(&mut self, guides: &mut Guides, grid: Grid, goal: Option<&Goal>) {
        let (before, had_goal) = (self.guide, mem::replace(&mut self.has_goal, goal.is_some()));
        if had_goal && goal.is_none() {
            self.home = self.at;
        }
        self.guide = match goal {
            Some(goal) => Some(guides.find(grid, self.kind, goal, before)),
            None => self.way_home(grid).map(|home| guides.find(grid, self.kind, &home, before)),
        };
        if self.has_goal != had_goal || (self.has_goal && self.guide != before) {
            self.trip = Trip { since: self.trip.since, best: self.at, ..Trip::default() };
        }
    }

    fn way_home(&self, grid: Grid) -> Option<Goal> {
        let reach = if self.guide.is_some() { 0 } else { STONES_THROW };
        (crow_flight(grid, self.at, self.home) > reach)
            .then(|| Goal::tile(grid.pos(self.home as usize)))
    }
}

impl Stage {
    pub(super) fn sight(&self, unit: &Unit, shown_as: usize) -> Result<Sighting, Error> {
        let grid = self.walkers.get(unit.kind.index()).ok_or(Error::NoSuchKind)?.grid();
        let number = |pos| grid.index(pos).map(|tile| tile as Tile).ok_or(Error::OffMap(pos));
        let (tile, stepping_to) = (number(unit.pos)?, unit.stepping_to.map(number).transpose()?);
        unit.goal.iter().try_for_each(|goal| goal.check(grid))?;
        if unit.pace == 0 {
            return Err(Error::NoPace(unit.pos));
        }
        if let Some((to, next)) = unit.stepping_to.zip(stepping_to)
            && grid.distance(unit.pos, to) > 1
            && !self.may_leap(unit, tile, next)
        {
            return Err(Error::NotAStep(unit.pos, to));
        }
        Ok(Sighting { id: unit.id, tile, stepping_to, shown_as })
    }

    /// A foreign unit moves by rules of its own, and a link may be closed while a unit is on it.
    #[cold]
    fn may_leap(&self, unit: &Unit, from: Tile, to: Tile) -> bool {
        let known = self.members.binary_search_by_key(&unit.id, |member| member.id);
        unit.id.is_none()
            || self.walkers[unit.kind.index()].has_step(from, to)
            || known.is_ok_and(|at| (self.members[at].tile, self.members[at].at) == (from, to))
    }

    fn place(&mut self, number: usize, unit: &Unit, sighting: Sighting) -> Result<(), Error> {
        let walker = &self.walkers[unit.kind.index()];
        for tile in walker.body(sighting.tile) {
            if self.standing.get(tile).is_some_and(|other| other != number) {
                return Err(Error::SharedTile(walker.grid().pos(tile as usize)));
            }
            self.standing.set(tile, number);
        }
        if let Some(next) = sighting.stepping_to {
            walker.body(next).for_each(|tile| self.entering.set(tile, number));
        }
        Ok(())
    }

    /// Keeps the bookings whose tiles are still being left.
    fn confirm_bookings(&mut self) {
        let mut booked: Vec<_> =
            (0..self.members.len()).filter(|&unit| self.members[unit].booking.is_some()).collect();
        loop {
            let count = booked.len();
            booked.retain(|&unit| {
                self.members[unit].booking =
                    self.members[unit].booking.filter(|&to| self.is_due(unit, to));
                self.members[unit].booking.is_some()
            });
            if booked.len() == count {
                break;
            }
        }
        for unit in booked {
            let member = &mut self.members[unit];
            (member.at, member.today.stance) =
                (member.booking.unwrap_or(member.at), Stance::Booked);
            member.trip.stir();
        }
    }

    fn is_due(&self, unit: usize, to: Tile) -> bool {
        let is_leaving = |other: usize| {
            let Member { tile, at, booking, .. } = self.members[other];
            other == unit || at != tile || booking.is_some()
        };
        let will_be_free = |tile| {
            self.entering.get(tile).is_none() && self.standing.get(tile).is_none_or(is_leaving)
        };
        let walker = self.walker(unit);
        walker.has_step(self.members[unit].tile, to) && walker.body(to).all(will_be_free)
    }
}
