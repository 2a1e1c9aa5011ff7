//! The search for the nearest places, where no goal can be reached.

use super::march::Pace;
use super::{Phase, Search, exact_chart};
use crate::aids::Aids;
use crate::map::{Flow, Ground};
use crate::turns::Halts;

/// So many sets of near places are tried, before all that is in reach is flooded.
const MOST_DETOURS: u32 = 8;
/// The count of detours once the places are known to be in reach.
const SURE: u32 = u32::MAX;

impl Search {
    /// No arrival can be reached, or if the search `is_cut` none within the budget.
    pub(super) fn take_detour(&mut self, ground: &impl Ground, aids: &Aids, is_cut: bool) {
        if !self.request.or_nearest || self.request.goals.is_empty() || self.detours == SURE {
            self.phase = Phase::NoWay;
            return;
        }
        if self.detours == 0 {
            self.list_targets(ground);
        }
        self.detours += 1;
        // Looking gives up once it has taken about as long as the sure way does.
        let share = if exact_chart(ground, aids).is_some() { 16 } else { 2 };
        let allowance = ground.lattice().grid.area() / share;
        self.nearest.start(if self.detours > MOST_DETOURS { 0 } else { allowance });
        self.phase = Phase::Looking;
        if is_cut {
            self.march.start(ground, &mut self.sheet, &self.request);
            self.phase = Phase::Flooding(0);
        }
    }

    /// Looks around the targets while the probe floods from the start, until either is done.
    pub(super) fn look(&mut self, ground: &impl Ground, aids: &Aids, work: &mut u64) {
        let (sheet, start) = (&self.sheet, self.request.start);
        // A search that has run out has seen only what is out of reach.
        let is_open = |pos| {
            ground.fits(pos)
                && self.ends.may_reach(aids, pos)
                && !sheet.find(pos).is_some_and(|it| sheet.is_seen(it))
        };
        let Some(looked) =
            self.nearest.look_around(ground.lattice(), |pos| pos == start || is_open(pos))
        else {
            return self.head_for_places(ground, aids);
        };
        if looked == 0 && exact_chart(ground, aids).is_some() {
            return self.choose_anew(ground, Phase::Combing(0));
        }
        let count = if looked == 0 { (*work).min(1024) } else { looked as u64 / 8 };
        *work = work.saturating_sub(count.max(1));
        if self.probe.advance(ground, &mut self.sheet, (&self.ends.outsets, Flow::Forwards), count)
        {
            self.choose_anew(ground, Phase::Sifting(0));
        }
    }

    fn choose_anew(&mut self, ground: &impl Ground, phase: Phase) {
        self.nearest.start(0);
        self.nearest.consider(ground.lattice(), self.request.start);
        self.phase = phase;
    }

    /// From any tile that is not on the shore, a step leads nearer.
    pub(super) fn comb(&mut self, ground: &impl Ground, aids: &Aids, row: i32, work: &mut u64) {
        let grid = ground.lattice().grid;
        let Some(chart) = ground.chart().filter(|_| row < grid.height() as i32) else {
            return self.head_for_places(ground, aids);
        };
        *work = work.saturating_sub(grid.width().div_ceil(64).into());
        for pos in chart.shore(row).filter(|&pos| self.ends.may_reach(aids, pos)) {
            *work = work.saturating_sub(1);
            self.nearest.consider(chart.lattice(), pos);
        }
        self.phase = Phase::Combing(row + 1);
    }

    pub(super) fn sift(&mut self, ground: &impl Ground, aids: &Aids, next: usize, work: &mut u64) {
        *work -= 1;
        if let Some(&pos) = self.probe.shore.get(next) {
            self.nearest.consider(ground.lattice(), pos);
            self.phase = Phase::Sifting(next + 1);
        } else {
            self.head_for_places(ground, aids);
        }
    }

    pub(super) fn flood(
        &mut self,
        ground: &impl Ground,
        aids: &Aids,
        halts: &Halts,
        best: usize,
        work: &mut u64,
    ) {
        *work -= 1;
        match self.march.advance(ground, &mut self.sheet, halts) {
            Pace::Stop(label)
                if self.nearest.consider(ground.lattice(), self.march.visits[label].pos) =>
            {
                self.phase = Phase::Flooding(label);
            }
            Pace::Stop(_) | Pace::Passing => {}
            Pace::Ended if self.request.is_plain() => {
                self.sheet.clear();
                self.probe.clear();
                self.detours = SURE;
                self.head_for_places(ground, aids);
            }
            Pace::Ended => self.write_march(best),
        }
    }

    fn head_for_places(&mut self, ground: &impl Ground, aids: &Aids) {
        // Only an edit can keep such a place from being reached, and then there must be an end.
        if matches!(self.phase, Phase::Combing(_) | Phase::Sifting(_)) && self.is_stale {
            self.detours = SURE;
        }
        self.arrivals.clone_from(&self.nearest.places);
        self.head_for_arrivals(ground, aids);
    }

    /// The positions to come near to: where the unit would arrive, or else the goal itself.
    fn list_targets(&mut self, ground: &impl Ground) {
        self.shortlist.close();
        self.nearest.clear();
        for &goal in &self.request.goals {
            let before = self.nearest.targets.len();
            ground.arrivals(goal, &mut self.nearest.targets);
            if self.nearest.targets.len() == before {
                self.nearest.targets.push(goal);
            }
        }
    }
}
