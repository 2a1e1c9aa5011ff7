//! The search for a cheapest route, by jump points or cells where they suit, and else by tiles.

use super::frontier::{DEAREST, Scene};
use super::{Outcome, Phase, STINT, Search, end_at};
use crate::aids::Aids;
use crate::cells::Cells;
use crate::jumps::Jumps;
use crate::map::{Flow, Ground};

/// The parts of a search that its frontier looks at.
macro_rules! scene {
    ($search:ident, $ground:ident, $aids:ident) => {
        &Scene {
            ground: $ground,
            aids: $aids,
            estimate: &$search.estimate,
            outsets: &$search.ends.outsets,
        }
    };
}

impl Search {
    #[inline]
    pub(super) fn head_for_goals(&mut self, ground: &impl Ground, aids: &Aids) {
        self.sheet.clear();
        self.probe.clear();
        self.arrivals.clear();
        self.shortlist.arrivals(ground, &self.request.goals, &mut self.arrivals);
        self.head_for_arrivals(ground, aids);
    }

    #[inline]
    pub(super) fn head_for_arrivals(&mut self, ground: &impl Ground, aids: &Aids) {
        self.ends.list(ground, aids, self.request.start, &self.arrivals);
        let Some(budget) = self.budget().filter(|_| !self.ends.finishes.is_empty()) else {
            return self.conclude(ground, aids, Outcome::Exhausted { is_cut: false });
        };
        self.estimate.take_bearings(
            ground,
            aids,
            Flow::Backwards,
            self.ends.outsets.iter().copied(),
        );
        if let Some(chart) = ground.chart().filter(|chart| Jumps::suit(chart)) {
            self.jumps.start(scene!(self, chart, aids), &self.ends.finishes, budget);
            self.phase = Phase::Leaping;
        } else if let Some((cells, chart)) = self.cells.as_mut().zip(ground.chart())
            && Cells::suit_trip(chart, self.request.start, &self.ends.finishes)
        {
            cells.start(&self.ends.outsets, &self.ends.finishes, budget);
            self.phase = Phase::Crossing;
        } else {
            self.begin_seeking(ground, aids);
        }
    }

    #[inline]
    pub(super) fn leap(&mut self, ground: &impl Ground, aids: &Aids, work: &mut u64) {
        let Some(chart) = ground.chart() else { return self.begin_seeking(ground, aids) };
        match self.jumps.advance(scene!(self, chart, aids), work) {
            Outcome::Paused => {}
            // Only a search by tiles shows what is too dear to count, or what is shut in.
            Outcome::Exhausted { is_cut: true } if self.budget() == Some(u32::MAX) => {
                self.begin_seeking(ground, aids);
            }
            Outcome::Exhausted { is_cut: false } if self.request.or_nearest => {
                self.begin_seeking(ground, aids);
            }
            outcome => self.conclude(ground, aids, outcome),
        }
    }

    pub(super) fn cross(&mut self, ground: &impl Ground, aids: &Aids, work: &mut u64) {
        // Cells make sense only of one map, and do not say why there is no way.
        let Some((cells, chart)) =
            self.cells.as_mut().zip(ground.chart()).filter(|_| !self.is_stale)
        else {
            return self.begin_seeking(ground, aids);
        };
        let share = STINT.min(*work);
        let mut left = share;
        let outcome = cells.advance(scene!(self, chart, aids), &mut left);
        *work -= share - left;
        match outcome {
            Outcome::Found(_) => self.conclude(ground, aids, outcome),
            Outcome::Exhausted { .. } => self.begin_seeking(ground, aids),
            Outcome::Paused if self.is_parted(ground, aids, share) => {
                self.conclude(ground, aids, Outcome::Exhausted { is_cut: false });
            }
            Outcome::Paused => {}
        }
    }

    pub(super) fn seek(&mut self, ground: &impl Ground, aids: &Aids, work: &mut u64) {
        let share = (STINT - self.stint).min(*work);
        let mut left = share;
        let outcome = self.frontier.advance(scene!(self, ground, aids), &mut self.sheet, &mut left);
        *work -= share - left;
        if outcome != Outcome::Paused {
            self.conclude(ground, aids, outcome);
        } else if self.is_parted(ground, aids, share) {
            self.conclude(ground, aids, Outcome::Exhausted { is_cut: false });
        }
    }

    pub(super) fn retrace(
        &mut self,
        ground: &impl Ground,
        aids: &Aids,
        total: u32,
        work: &mut u64,
    ) {
        let scene = scene!(self, ground, aids);
        while *work > 0 {
            *work -= 1;
            if self.is_stale
                || self.trace.advance(scene, &mut self.sheet, &self.ends.finishes, &mut self.stops)
            {
                if self.is_stale || self.stops.is_empty() {
                    self.stops.clear();
                    self.frontier.follow(ground, &self.sheet, &mut self.stops);
                }
                return self.write(ground, total);
            }
        }
    }

    /// The most that a route may cost to be worth a search.
    #[inline]
    fn budget(&self) -> Option<u32> {
        let direct = self.ends.direct.map_or(Some(u32::MAX), |step| step.surcharge.checked_sub(1));
        direct.map(|most| most.min(self.request.budget))
    }

    fn begin_seeking(&mut self, ground: &impl Ground, aids: &Aids) {
        let budget = self.budget().unwrap_or(0);
        self.frontier.start(
            scene!(self, ground, aids),
            &mut self.sheet,
            &self.ends.finishes,
            budget,
        );
        self.phase = Phase::Seeking;
    }

    /// Acts on the end of a search.
    fn conclude(&mut self, ground: &impl Ground, aids: &Aids, outcome: Outcome) {
        let direct = self.ends.direct.filter(|step| step.surcharge <= self.request.budget);
        let found = if let Outcome::Found(total) = outcome { Some(total) } else { None };
        let most = found.or(direct.map(|step| step.surcharge)).unwrap_or(self.request.budget);
        if self.shortlist.widen(most) {
            return self.head_for_goals(ground, aids);
        }
        self.stops.clear();
        match (found, direct) {
            (Some(total), _) if self.phase == Phase::Leaping => {
                ground
                    .chart()
                    .inspect(|it| self.jumps.trace(it, &self.ends.outsets, &mut self.stops));
                self.write(ground, total);
            }
            (Some(total), _) if self.phase == Phase::Crossing => {
                if let Some((cells, chart)) = self.cells.as_ref().zip(ground.chart()) {
                    let (ends, goal) = (&self.ends, self.request.nearest_goal(chart.lattice()));
                    cells.unfold(
                        chart,
                        (&ends.outsets, &ends.finishes),
                        goal,
                        total,
                        &mut self.stops,
                    );
                }
                self.write(ground, total);
            }
            // A finder's route must owe nothing to its landmarks.
            (Some(total), _) if aids.islands.is_some() && total < DEAREST => {
                let goal = self.request.nearest_goal(ground.lattice());
                self.trace.start(scene!(self, ground, aids), &self.ends.finishes, goal, total);
                self.phase = Phase::Tracing(total);
            }
            (Some(total), _) => {
                self.frontier.follow(ground, &self.sheet, &mut self.stops);
                self.write(ground, total);
            }
            (None, Some(step)) => {
                self.route.tiles.extend(step.beyond);
                self.publish(step.surcharge.into());
            }
            (None, None) => {
                self.take_detour(ground, aids, outcome == Outcome::Exhausted { is_cut: true });
            }
        }
    }

    /// Turns the stops into the route.
    #[inline]
    fn write(&mut self, ground: &impl Ground, total: u32) {
        let (tiles, stops) = (&mut self.route.tiles, &self.stops);
        tiles.extend(
            stops.first().map(|outset| outset.pos).filter(|&pos| pos != self.request.start),
        );
        self.trail.write(ground, stops, tiles);
        let finish = stops.last().and_then(|last| end_at(&self.ends.finishes, last.pos));
        tiles.extend(finish.and_then(|finish| finish.beyond));
        let price = |&[from, to]: &[_; 2]| ground.least_price(from, to).map_or(0, u64::from);
        let cost =
            if total < DEAREST { total.into() } else { tiles.array_windows().map(price).sum() };
        self.publish(cost);
    }
}
