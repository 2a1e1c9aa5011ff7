//! Who goes where.

mod hungarian;
mod walks;

use alloc::{vec, vec::Vec};
use core::iter;

use crate::map::Walker;
use crate::{Error, Goal, NEVER, Unit};

/// The steps that a change of jobs must save.
const LOYALTY: i64 = 2;
/// Dearer than all real walks together, so that as many units as can be get a job.
const NO_WAY: i64 = 1 << 46;
/// The most pairs of a unit and a job.
const MOST_PAIRS: usize = 1 << 26;

/// A place to send units to: see [`Crowd::assign`](crate::Crowd::assign).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Job {
    goal: Goal,
    room: usize,
    surcharge: u32,
}

impl Job {
    /// A job for one unit.
    pub fn new(goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), room: 1, surcharge: 0 }
    }

    /// It takes up to so many units.
    pub const fn with_room(mut self, units: usize) -> Self {
        self.room = units;
        self
    }

    /// It counts as so much further away, for its danger or for the way home from it.
    pub const fn with_surcharge(mut self, cost: u32) -> Self {
        self.surcharge = cost;
        self
    }

    /// Where its units go.
    pub const fn goal(&self) -> &Goal {
        &self.goal
    }
}

/// The job of each unit. Their kinds and positions have been checked.
pub(crate) fn assign(
    walkers: &[Walker],
    units: &[Unit],
    jobs: &[Job],
) -> Result<Vec<Option<usize>>, Error> {
    jobs.iter().try_for_each(|job| job.goal.check(walkers[0].grid()))?;
    let seats = jobs.iter().map(|job| job.room.clamp(1, units.len().max(1))).sum::<usize>();
    if units.len().saturating_mul(seats) > MOST_PAIRS {
        return Err(Error::TooManyPairs(MOST_PAIRS));
    }
    let prices = prices(walkers, units, jobs);
    let seats = jobs.iter().enumerate();
    let seats: Vec<_> =
        seats.flat_map(|(at, job)| iter::repeat_n(at, job.room.min(units.len()))).collect();
    let price = |unit: usize, seat: usize| prices[unit * jobs.len() + seats[seat]];
    let pairs: Vec<_> = if units.len() <= seats.len() {
        hungarian::solve(units.len(), seats.len(), price).into_iter().enumerate().collect()
    } else {
        let takers = hungarian::solve(seats.len(), units.len(), |seat, unit| price(unit, seat));
        takers.into_iter().zip(0..).collect()
    };
    let mut assigned = vec![None; units.len()];
    for (unit, seat) in pairs {
        assigned[unit] = (price(unit, seat) < NO_WAY).then_some(seats[seat]);
    }
    Ok(assigned)
}

/// What each job costs each unit, unit by unit.
fn prices(walkers: &[Walker], units: &[Unit], jobs: &[Job]) -> Vec<i64> {
    let pairs = units.iter().flat_map(|unit| jobs.iter().map(move |job| (unit, job)));
    let price = |((unit, job), walk): ((&Unit, &Job), u32)| {
        let is_loyal = unit.goal.as_ref() == Some(&job.goal);
        let stride = i64::from(walkers[unit.kind.index()].terrain().stride());
        let rebate = if is_loyal { LOYALTY * stride } else { 0 };
        if walk == NEVER { NO_WAY } else { i64::from(walk) + i64::from(job.surcharge) - rebate }
    };
    pairs.zip(walks::measure(walkers, units, jobs)).map(price).collect()
}
