//! Sees a sliced search to its end while the map is edited.
//!
//! The first edits have it begin again. After those it goes on, and its route is then walked on the
//! map as it is, with a short way round whatever now bars it. If that fails, it begins again with
//! work to spend at once. That doubles each time, so no run of edits keeps it from ending.

use alloc::vec::Vec;

use grid::Pos;

use crate::aids::Aids;
use crate::map::{Changes, Chart, Ground};
use crate::route::Route;
use crate::search::{Phase, Request, Search};
use crate::turns::Halts;

/// So many times, an edit may undo work.
const RESTARTS: u32 = 2;
/// The work that the first repair may take.
const ALLOWANCE: u64 = 2048;
/// A longer way round is left to a new search, which does not walk up to the obstacle first.
const LONGEST_BYPASS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Vigil {
    restarts: u32,
    failures: u32,
    /// Whether the search has done any work since it last began.
    pub(crate) has_worked: bool,
    /// The tiles that have changed since then.
    edited: Vec<Pos>,
    request: Request,
    route: Route,
}

impl Vigil {
    #[inline]
    pub(crate) const fn start(&mut self) {
        (self.restarts, self.failures, self.has_worked) = (0, 0, false);
    }

    /// Says whether the search is to begin again for an edit. If not, it has become stale.
    pub(crate) fn restarts_for(&mut self, changes: &Changes, search: &mut Search) -> bool {
        self.restarts += u32::from(self.has_worked);
        if !self.has_worked || self.restarts <= RESTARTS {
            self.has_worked = false;
            return true;
        }
        if !core::mem::replace(&mut search.is_stale, true) {
            self.edited.clear();
        }
        if !search.request.is_plain() {
            self.edited.extend(&changes.tiles);
        }
        false
    }

    /// Makes the answer of a stale search hold, or has it begin again.
    pub(crate) fn settle(
        &mut self,
        search: &mut Search,
        chart: &Chart,
        aids: &Aids,
        halts: &Halts,
    ) {
        let mut allowance = ALLOWANCE << self.failures.min(40);
        let holds = match search.phase {
            Phase::Found if search.request.is_plain() => self.mend(search, chart, aids, allowance),
            Phase::Found => self.is_untouched(chart, &search.route),
            _ => false,
        };
        search.is_stale = false;
        if !holds {
            self.failures += 1;
            search.restart(chart, aids);
            _ = search.advance(chart, aids, halts, &mut allowance);
        }
    }

    /// Whether no edit has come within a step of `route`.
    fn is_untouched(&mut self, chart: &Chart, route: &Route) -> bool {
        self.edited.sort_unstable();
        let mut near =
            route.tiles.iter().flat_map(|&pos| chart.lattice().grid.neighbours(pos).chain([pos]));
        near.all(|pos| self.edited.binary_search(&pos).is_err())
    }

    /// Prices the route anew, and leads it round what is in its way. Says whether that has worked.
    fn mend(&mut self, search: &mut Search, chart: &Chart, aids: &Aids, mut work: u64) -> bool {
        self.swap(search);
        let cost = self.walk(search, chart, aids, &mut work);
        self.swap(search);
        let mut arrivals = Vec::new();
        search.request.goals.iter().for_each(|&goal| chart.arrivals(goal, &mut arrivals));
        let (end, most) = (search.route.end(), search.request.budget.min(u32::MAX - 1));
        let may_end = if search.route.arrives {
            arrivals.contains(&end)
        } else {
            chart.fits(end) || end == search.request.start
        };
        let Some(cost) = cost.filter(|&cost| may_end && cost <= most) else { return false };
        (search.route.cost, search.phase) = (cost, Phase::Found);
        true
    }

    /// The cost of the kept route, once `search` has found its bypasses.
    fn walk(
        &mut self,
        search: &mut Search,
        chart: &Chart,
        aids: &Aids,
        work: &mut u64,
    ) -> Option<u32> {
        let (tiles, mut cost, mut at) = (&mut self.route.tiles, 0_u32, 0);
        while let &[from, to, ref rest @ ..] = &tiles[at..] {
            if let Some(price) =
                chart.least_price(from, to).filter(|_| rest.is_empty() || chart.fits(to))
            {
                (cost, at) = (cost.saturating_add(price), at + 1);
                continue;
            }
            let (ahead, end) = (&tiles[at + 1..], tiles[tiles.len() - 1]);
            let goals = ahead.iter().copied().filter(|&pos| pos == end || chart.fits(pos));
            search.request = Request {
                start: from,
                goals: goals.take(LONGEST_BYPASS).collect(),
                budget: u32::MAX,
                ..Request::default()
            };
            search.restart(chart, aids);
            search.advance(chart, aids, &Halts::default(), work).ok()?.filter(|&found| found)?;
            let bypass = Some(&search.route.tiles[1..]).filter(|it| it.len() <= LONGEST_BYPASS)?;
            let rejoined = at + 1 + ahead.iter().rposition(|&pos| pos == search.route.end())?;
            tiles.splice(at + 1..=rejoined, bypass.iter().copied());
            (cost, at) = (cost.saturating_add(search.route.cost), at + bypass.len());
        }
        Some(cost)
    }

    const fn swap(&mut self, search: &mut Search) {
        core::mem::swap(&mut self.request, &mut search.request);
        core::mem::swap(&mut self.route, &mut search.route);
    }
}
