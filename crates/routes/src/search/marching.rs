//! Routes by turns or bends, and all that is in reach.

use super::march::Pace;
use super::{Phase, Search};
use crate::aids::Aids;
use crate::error::Error;
use crate::map::Ground;
use crate::reach::{Reach, write_route};
use crate::turns::Halts;

impl Search {
    /// Fills `reach` for the request, and ends any search that is under way.
    pub(crate) fn reach(
        &mut self,
        ground: &impl Ground,
        halts: &Halts,
        reach: &mut Reach,
    ) -> Result<(), Error> {
        self.phase = Phase::Idle;
        self.march.start(ground, &mut self.sheet, &self.request);
        reach.stops.clear();
        loop {
            match self.march.advance(ground, &mut self.sheet, halts) {
                Pace::Stop(label) if self.march.visits[label].overflows() => {
                    return Err(Error::Overflow);
                }
                Pace::Stop(label) => {
                    let tile = ground.lattice().tile(self.march.visits[label].pos);
                    reach.stops.push((tile as u32, label as u32));
                }
                Pace::Passing => {}
                Pace::Ended => break,
            }
        }
        reach.stops.sort_unstable_by_key(|&(tile, _)| tile);
        reach.visits.clone_from(&self.march.visits);
        reach.clock = self.request.clock;
        Ok(())
    }

    pub(super) fn begin_march(&mut self, ground: &impl Ground, aids: &Aids) {
        self.arrivals.clear();
        self.request.goals.iter().for_each(|&goal| ground.arrivals(goal, &mut self.arrivals));
        self.arrivals.sort_unstable();
        self.ends.list(ground, aids, self.request.start, &self.arrivals);
        if self.ends.finishes.is_empty() && self.ends.direct.is_none() {
            return self.take_detour(ground, aids, true);
        }
        self.probe.clear();
        self.march.start(ground, &mut self.sheet, &self.request);
        self.march.aim(ground, &self.arrivals, &self.ends.finishes);
        self.phase = Phase::Marching;
    }

    pub(super) fn march_on(
        &mut self,
        ground: &impl Ground,
        aids: &Aids,
        halts: &Halts,
        work: &mut u64,
    ) {
        *work -= 1;
        let may_end = |&pos: &_| pos == self.request.start || halts.may_stop(pos);
        if self.march.visits.len() == 1 && !self.arrivals.iter().any(may_end) {
            return self.take_detour(ground, aids, true);
        }
        match self.march.advance(ground, &mut self.sheet, halts) {
            Pace::Stop(label)
                if self.arrivals.binary_search(&self.march.visits[label].pos).is_ok() =>
            {
                self.write_march(label);
            }
            Pace::Stop(_) | Pace::Passing
                if self.ends.direct.is_some() || !self.is_parted(ground, aids, 1) => {}
            _ => self.take_detour(ground, aids, true),
        }
    }

    pub(super) fn write_march(&mut self, label: usize) {
        let visit = self.march.visits[label];
        write_route(&self.march.visits, label, self.request.clock, &mut self.route);
        self.publish(if visit.overflows() { u64::MAX } else { visit.cost.into() });
    }
}
