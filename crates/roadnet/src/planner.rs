//! The choices that shape a plan, and the steps from a survey to one.

use grid::Pos;

use crate::costs::TileCosts;
use crate::order::Layout;
use crate::repair::repair;
use crate::steiner::{self, Graph, Node};
use crate::{Error, Objective, Plan, Survey, limits, shortcuts};

/// How a network is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Method {
    /// Improves the greedy network by solving pieces of it exactly. Usually optimal.
    #[default]
    Best,
    /// Grows from the first city, always to the nearest one not yet joined. Quickest.
    Greedy,
    /// A minimum spanning tree over the distances between cities.
    Spanning,
}

/// Plans road networks.
///
/// ```
/// # use roadnet::*;
/// let grid = Grid::new(4, 2, Topology::Square8, Wrap::None)?;
/// let hills_above = |pos: Pos| Roadbed::Open(if pos.y == 0 { 4 } else { 2 });
/// let survey = Survey::new(grid, &[Pos::new(0, 0), Pos::new(3, 0)], hills_above)?;
///
/// let planner = Planner::new().method(Method::Greedy).objective(Objective::Time).max_detour(150);
/// assert_eq!(planner.plan(&survey)?.build_time(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planner {
    method: Method,
    objective: Objective,
    max_detour: Option<u32>,
    effort: u32,
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl Planner {
    /// The most cities for which [`Self::max_detour`] works: it looks at every pair.
    pub const MAX_SHORTCUT_CITIES: usize = limits::MAX_SHORTCUT_CITIES;

    /// [`Method::Best`] and [`Objective::Tiles`], without shortcuts.
    pub const fn new() -> Self {
        Self { method: Method::Best, objective: Objective::Tiles, max_detour: None, effort: 50_000 }
    }

    /// Sets how the network is searched for.
    #[must_use]
    pub const fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets what makes a network better.
    #[must_use]
    pub const fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Adds shortcuts until no trip between cities, in steps along roads, takes more than `percent`
    /// (100 or more) of what it would with roads everywhere.
    #[must_use]
    pub const fn max_detour(self, percent: u32) -> Self {
        Self { max_detour: Some(percent), ..self }
    }

    /// Sets how many search steps [`Method::Best`] may spend for each city: 50,000 by default, which
    /// is under half a millisecond.
    #[must_use]
    pub const fn effort(self, steps: u32) -> Self {
        Self { effort: steps, ..self }
    }

    /// Joins every two places of `survey` that can be joined.
    ///
    /// # Errors
    /// If the detour allowed is below 100 percent, or there are too many cities for shortcuts.
    pub fn plan(&self, survey: &Survey) -> Result<Plan, Error> {
        self.replan(survey, &[])
    }

    /// Like [`Self::plan`], but keeps to the `previous` plan's new tiles unless another route is
    /// strictly better, so that half-built roads get finished.
    ///
    /// # Errors
    /// As [`Self::plan`].
    pub fn replan(&self, survey: &Survey, previous: &[Pos]) -> Result<Plan, Error> {
        self.check(survey)?;
        let previous = survey.open_tiles(&[previous, &survey.under_way].concat());
        let terminals = survey.terminals();
        let costs = TileCosts::new(survey, self.objective, &previous);
        let price =
            |layout: &Layout| self.objective.total(layout.tiles().map(|at| survey.tile(at)));

        let kept = (!previous.is_empty()).then(|| {
            Layout::trace(survey, &steiner::greedy(&costs.clone().free(&previous), &terminals))
        });
        let mut fresh = Layout::trace(survey, &self.construct(&costs, &terminals));
        if self.method == Method::Best {
            let start = kept.as_ref().filter(|kept| price(kept) <= price(&fresh)).unwrap_or(&fresh);
            fresh =
                Layout::trace(survey, &self.improve(&costs, &terminals, start.tiles().collect()));
        }

        let finish = |mut layout: Layout, offered: &[Node]| {
            if let Some(percent) = self.max_detour {
                layout.links.extend(shortcuts::find(survey, &costs, &layout, offered, percent));
            }
            layout
        };
        let fresh = finish(fresh, &[]);
        let kept = kept.map(|kept| finish(kept, &previous));
        Ok(Plan::new(survey, &kept.filter(|kept| price(kept) <= price(&fresh)).unwrap_or(fresh)))
    }

    /// Like [`Self::replan`], but where searching is slow, it searches only around the `changes`.
    pub(crate) fn repair(
        &self,
        survey: &Survey,
        old: &Plan,
        changes: Option<Vec<Node>>,
    ) -> Result<Plan, Error> {
        let is_local =
            self.method == Method::Best && self.max_detour.is_none() && old.grid() == survey.grid;
        let local = |changes| repair(survey, old, changes, self.objective, self.effort);
        changes
            .filter(|_| is_local)
            .and_then(local)
            .map_or_else(|| self.replan(survey, old.new_tiles()), Ok)
    }

    /// The nodes of a first network.
    pub(crate) fn construct(&self, graph: &impl Graph, terminals: &[Node]) -> Vec<Node> {
        match self.method {
            Method::Best | Method::Greedy => steiner::greedy(graph, terminals),
            Method::Spanning => steiner::spanning(graph, terminals).concat(),
        }
    }

    /// The nodes of a network that is no worse than `start`.
    pub(crate) fn improve(
        &self,
        graph: &impl Graph,
        terminals: &[Node],
        start: Vec<Node>,
    ) -> Vec<Node> {
        match self.method {
            Method::Best => steiner::best(graph, terminals, &start, self.effort),
            Method::Greedy | Method::Spanning => start,
        }
    }

    fn check(&self, survey: &Survey) -> Result<(), Error> {
        match self.max_detour {
            Some(percent @ ..100) => Err(Error::Detour(percent)),
            Some(_) if survey.cities.len() > Self::MAX_SHORTCUT_CITIES => {
                Err(Error::TooManyForShortcuts(survey.cities.len()))
            }
            _ => Ok(()),
        }
    }
}
