//! The steps from a survey to the links of a plan.

use crate::bends::Straightener;
use crate::costs::TileCosts;
use crate::order::Layout;
use crate::steiner::{self, Node};
use crate::{Method, Planner, Survey, shortcuts};

/// One planner's work on one survey, all of whose places are to be joined.
pub(crate) struct Draft<'a> {
    planner: Planner,
    survey: &'a Survey,
    previous: &'a [Node],
    costs: TileCosts<'a>,
    terminals: Vec<Node>,
}

/// A network, with what it costs: hundredths of the objective, and its tie-breaker.
struct Candidate {
    layout: Layout,
    price: (u128, u64),
}

impl<'a> Draft<'a> {
    pub(crate) fn new(planner: Planner, survey: &'a Survey, previous: &'a [Node]) -> Self {
        let costs = TileCosts::new(survey, planner.objective, previous);
        Self { planner, survey, previous, costs, terminals: survey.terminals() }
    }

    /// The cheapest network that it finds within the budget. `fallback` is one that keeps to that.
    pub(crate) fn layout(&self, fallback: Option<&[Node]>) -> Layout {
        let Self { planner, survey, previous, ref costs, ref terminals } = *self;
        let kept = (!previous.is_empty()).then(|| {
            Layout::trace(survey, &steiner::greedy(&costs.clone().free(previous), terminals))
        });
        let fallback = fallback.map(|network| Layout::trace(survey, network));
        let mut fresh = Layout::trace(survey, &planner.construct(costs, terminals));
        if planner.approach.method == Method::Best {
            let starts = kept.iter().chain(&fallback).chain([&fresh]);
            let start = starts.min_by_key(|layout| self.ranks(layout)).unwrap_or(&fresh);
            fresh =
                Layout::trace(survey, &planner.improve(costs, terminals, start.tiles().collect()));
        }
        let fresh = self.finish(fresh, &[]);
        let others =
            [kept.map(|it| self.finish(it, previous)), fallback.map(|it| self.finish(it, &[]))];
        // Of equals, the one that was kept comes first.
        let rank =
            |candidate: &Candidate| (!self.is_affordable(&candidate.layout), candidate.price);
        let better = |best, other| std::cmp::min_by_key(other, best, rank);
        others.into_iter().rev().flatten().fold(fresh, better).layout
    }

    fn ranks(&self, layout: &Layout) -> (u64, u64) {
        self.planner.objective.total(layout.tiles().map(|tile| self.survey.tile(tile)))
    }

    fn is_affordable(&self, layout: &Layout) -> bool {
        let tiles = layout.tiles().map(|tile| self.survey.tile(tile));
        self.planner.approach.budget.is_none_or(|budget| budget.spent_on(tiles) <= budget.limit())
    }

    /// Straightens a tree and adds shortcuts, as far as they are asked for and can be afforded.
    fn finish(&self, mut layout: Layout, offered: &[Node]) -> Candidate {
        let (survey, percent) = (self.survey, self.planner.approach.bend_price);
        let mut straightener =
            (percent > 0).then(|| Straightener::new(survey, &self.costs, percent));
        let mut bends = 0;
        if let Some(straightener) = &mut straightener {
            let straight = Layout::trace(survey, &straightener.tree(&layout.links.concat()));
            if self.is_affordable(&straight) {
                layout = straight;
            }
            bends = straightener.surcharge(&layout.links.concat());
        }
        if let Some(detour) = self.planner.max_detour {
            let tree = layout.links.len();
            layout.links.extend(shortcuts::find(survey, &self.costs, &layout, offered, detour));
            if let Some(straightener) = &mut straightener {
                let mut roads = survey.roads_with(layout.tiles());
                for link in &mut layout.links[tree..] {
                    *link = straightener.shortcut(link, &mut roads);
                }
            }
            while layout.links.len() > tree && !self.is_affordable(&layout) {
                layout.links.pop();
            }
        }
        let (first, second) = self.ranks(&layout);
        Candidate { layout, price: (100 * u128::from(first) + bends, second) }
    }
}
