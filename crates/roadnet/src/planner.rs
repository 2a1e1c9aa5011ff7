//! The choices that shape a plan.

use grid::Pos;

use crate::draft::Draft;
use crate::repair::repair;
use crate::steiner::{self, Graph, Node};
use crate::worth::Market;
use crate::{Budget, Error, Objective, Plan, Survey, limits};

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
    #[cfg_attr(feature = "serde", serde(rename = "method"))]
    pub(crate) approach: Approach,
    pub(crate) objective: Objective,
    pub(crate) max_detour: Option<u32>,
    effort: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "StoredApproach", into = "StoredApproach"))]
pub(crate) struct Approach {
    pub(crate) method: Method,
    pub(crate) budget: Option<Budget>,
    pub(crate) bend_price: u32,
}

impl Approach {
    const fn plain(method: Method) -> Self {
        Self { method, budget: None, bend_price: 0 }
    }
}

/// The first release stored only a [`Method`]. Unlike a new field, a new variant leaves that
/// readable in every format.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Method")]
enum StoredApproach {
    Best,
    Greedy,
    Spanning,
    Priced(Method, Option<Budget>, u32),
}

#[cfg(feature = "serde")]
impl From<StoredApproach> for Approach {
    fn from(stored: StoredApproach) -> Self {
        match stored {
            StoredApproach::Best => Self::plain(Method::Best),
            StoredApproach::Greedy => Self::plain(Method::Greedy),
            StoredApproach::Spanning => Self::plain(Method::Spanning),
            StoredApproach::Priced(method, budget, bend_price) => {
                Self { method, budget, bend_price }
            }
        }
    }
}

#[cfg(feature = "serde")]
impl From<Approach> for StoredApproach {
    fn from(approach @ Approach { method, budget, bend_price }: Approach) -> Self {
        match method {
            _ if approach != Approach::plain(method) => Self::Priced(method, budget, bend_price),
            Method::Best => Self::Best,
            Method::Greedy => Self::Greedy,
            Method::Spanning => Self::Spanning,
        }
    }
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
        let approach = Approach::plain(Method::Best);
        Self { approach, objective: Objective::Tiles, max_detour: None, effort: 50_000 }
    }

    /// Sets how the network is searched for.
    #[must_use]
    pub const fn method(self, method: Method) -> Self {
        Self { approach: Approach { method, ..self.approach }, ..self }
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

    /// Keeps plans within `budget`. They join the places that are [worth](Survey::worth) the most
    /// beyond their roads, or without worths as many as they can, in one network for each landmass.
    /// Shortcuts get what is left.
    #[must_use]
    pub const fn budget(self, budget: Budget) -> Self {
        Self { approach: Approach { budget: Some(budget), ..self.approach }, ..self }
    }

    /// Makes each bend cost `percent` of a tile, or with [`Objective::Time`] of a turn. A low price
    /// only picks the straightest of the cheapest roads. A road bends where it changes direction on a
    /// new tile that is no place or junction.
    #[must_use]
    pub const fn bend_price(self, percent: u32) -> Self {
        Self { approach: Approach { bend_price: percent, ..self.approach }, ..self }
    }

    /// Sets how many search steps [`Method::Best`] may spend for each city: 50,000 by default, which
    /// is under half a millisecond.
    #[must_use]
    pub const fn effort(self, steps: u32) -> Self {
        Self { effort: steps, ..self }
    }

    /// Joins every two places of `survey` that can be joined, unless worths or a budget speak
    /// against it.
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
        if !self.is_selective(survey) {
            return Ok(Plan::new(survey, &Draft::new(*self, survey, &previous).layout(None)));
        }
        let Self { objective, effort, approach: Approach { budget, .. }, .. } = *self;
        let market = Market { survey, objective, budget, previous: &previous, effort };
        let selection = market.select();
        let narrowed = survey.narrowed(&selection.places);
        let mut layout = Draft::new(*self, &narrowed, &previous).layout(Some(&selection.network));
        let left_out = layout.widen(survey, &selection.places);
        let mut plan = Plan::new(survey, &layout);
        for (place, reason) in market.reasons(left_out) {
            plan.leave_out(place, reason);
        }
        Ok(plan)
    }

    fn is_selective(&self, survey: &Survey) -> bool {
        self.approach.budget.is_some() || !survey.worths.is_empty()
    }

    /// Like [`Self::replan`], but where searching is slow, it searches only around the `changes`.
    pub(crate) fn repair(
        &self,
        survey: &Survey,
        old: &Plan,
        changes: Option<Vec<Node>>,
    ) -> Result<Plan, Error> {
        let is_local = self.approach == Approach::plain(Method::Best)
            && self.max_detour.is_none()
            && !self.is_selective(survey)
            && old.left_out().is_empty()
            && old.grid() == survey.grid;
        let local = |changes| repair(survey, old, changes, self.objective, self.effort);
        changes
            .filter(|_| is_local)
            .and_then(local)
            .map_or_else(|| self.replan(survey, old.new_tiles()), Ok)
    }

    /// The nodes of a first network.
    pub(crate) fn construct(&self, graph: &impl Graph, terminals: &[Node]) -> Vec<Node> {
        match self.approach.method {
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
        match self.approach.method {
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
