//! One player's plan, kept from turn to turn.

use grid::Pos;

use crate::repair::Snapshot;
use crate::{Budget, Error, Plan, Planner, Survey};

/// Something that happened in the game and may outdate a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A road was finished. On the network this only ends the tile's bonus.
    RoadBuilt(Pos),
    /// A road was destroyed.
    RoadPillaged,
    /// The player founded a city. The next update replans, so that its road can start at once.
    CityFounded,
    /// The player gained or lost a city, which in a war may soon be undone.
    CityChangedHands,
    /// Terrain, borders or technology changed where roads can go.
    MapChanged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Age {
    Fresh,
    Stale,
    Urgent,
}

/// How outdated the plan is, and what it was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "StoredState", into = "StoredState"))]
struct State {
    age: Age,
    snapshot: Option<Snapshot>,
}

/// The first release stored only an [`Age`]. Unlike a new field, a new variant leaves that readable
/// in every format.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Age")]
enum StoredState {
    Fresh,
    Stale,
    Urgent,
    Planned(Age, Snapshot),
}

#[cfg(feature = "serde")]
impl From<StoredState> for State {
    fn from(stored: StoredState) -> Self {
        let (age, snapshot) = match stored {
            StoredState::Fresh => (Age::Fresh, None),
            StoredState::Stale => (Age::Stale, None),
            StoredState::Urgent => (Age::Urgent, None),
            StoredState::Planned(age, snapshot) => (age, Some(snapshot)),
        };
        Self { age, snapshot }
    }
}

#[cfg(feature = "serde")]
impl From<State> for StoredState {
    fn from(state: State) -> Self {
        match (state.age, state.snapshot) {
            (Age::Fresh, None) => Self::Fresh,
            (Age::Stale, None) => Self::Stale,
            (Age::Urgent, None) => Self::Urgent,
            (age, Some(snapshot)) => Self::Planned(age, snapshot),
        }
    }
}

/// One player's road network: a plan that all workers share, remade only when events outdate it.
/// With [`Method::Best`](crate::Method::Best) and no shortcuts, worths, budget or price on bends, it
/// is then improved only around what has changed, which on a large map is far quicker than planning afresh.
///
/// Its planner's [budget](Planner::budget) is for the whole game: what is built of a plan is spent.
///
/// ```
/// # use roadnet::*;
/// # let grid = Grid::new(5, 1, Topology::Square4, Wrap::None)?;
/// let survey = || Survey::new(grid, &[Pos::new(0, 0), Pos::new(4, 0)], |_| Roadbed::Open(2));
/// let mut roads = Network::new(Planner::new());
/// assert!(roads.update(1, survey)?);
/// assert_eq!(roads.bonus(Pos::new(2, 0)), 100);
///
/// roads.notify(Event::RoadBuilt(Pos::new(2, 0)));
/// assert_eq!(roads.bonus(Pos::new(2, 0)), 0);
/// assert!(!roads.update(2, survey)?); // all is going to plan
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Network {
    planner: Planner,
    interval: u32,
    enabled: bool,
    #[cfg_attr(feature = "serde", serde(rename = "age"))]
    state: State,
    planned_in: u32,
    plan: Option<Plan>,
}

impl Network {
    /// A network that is switched on and has no plan yet.
    pub const fn new(planner: Planner) -> Self {
        let state = State { age: Age::Urgent, snapshot: None };
        Self { planner, interval: 1, enabled: true, state, planned_in: 0, plan: None }
    }

    /// Lets an outdated plan serve until it is `turns` old (1 by default).
    #[must_use]
    pub const fn replan_every(mut self, turns: u32) -> Self {
        self.interval = turns;
        self
    }

    /// Switches planning on or off, for players who lay their own roads. While it is off there is
    /// no plan and no bonus.
    pub fn set_enabled(&mut self, enabled: bool) {
        if enabled && !self.enabled {
            self.state.age = Age::Urgent;
        }
        self.enabled = enabled;
    }

    /// What is left of the budget, if there is one. A road is paid for at its [`Event::RoadBuilt`], or
    /// else when a survey shows it.
    pub const fn budget(&self) -> Option<Budget> {
        self.planner.approach.budget
    }

    /// Replaces [what is left](Self::budget). The next update replans.
    pub const fn set_budget(&mut self, budget: Option<Budget>) {
        (self.planner.approach.budget, self.state.age) = (budget, Age::Urgent);
    }

    /// Whether planning is switched on.
    pub const fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Takes note of `event`.
    pub fn notify(&mut self, event: Event) {
        let age = match event {
            Event::RoadBuilt(pos)
                if let Some(tile) = self.plan.as_mut().and_then(|plan| plan.mark_built(pos)) =>
            {
                let bed = self.state.snapshot.as_mut().and_then(|then| then.build(tile));
                let spent = bed.into_iter().filter(|bed| bed.is_open());
                self.planner.approach.budget = self.budget().map(|budget| budget.after(spent));
                Age::Fresh
            }
            Event::CityFounded => Age::Urgent,
            _ => Age::Stale,
        };
        self.state.age = self.state.age.max(age);
    }

    /// Whether [`Self::update`] would replan in `turn`.
    pub const fn is_due(&self, turn: u32) -> bool {
        self.enabled
            && match self.state.age {
                Age::Fresh => false,
                Age::Stale => turn.abs_diff(self.planned_in) >= self.interval,
                Age::Urgent => true,
            }
    }

    /// Replans if that is due in `turn`, and says whether it did. Only then is `survey` called.
    ///
    /// # Errors
    /// Those of `survey` and of [`Planner::plan`]. The old plan then stays.
    pub fn update(
        &mut self,
        turn: u32,
        survey: impl FnOnce() -> Result<Survey, Error>,
    ) -> Result<bool, Error> {
        if !self.is_due(turn) {
            return Ok(false);
        }
        let survey = survey()?;
        let snapshot = Snapshot::of(&survey);
        let mut planner = self.planner;
        self.plan = Some(match &self.plan {
            Some(old) => {
                let then = self.state.snapshot.as_ref();
                let built = then.into_iter().flat_map(|then| then.built_since(old, &survey));
                planner.approach.budget = self.budget().map(|budget| budget.after(built));
                planner.repair(&survey, old, then.and_then(|then| then.changes(&snapshot, old)))?
            }
            None => planner.plan(&survey)?,
        });
        self.planner = planner;
        (self.state, self.planned_in) = (State { age: Age::Fresh, snapshot: Some(snapshot) }, turn);
        Ok(true)
    }

    /// The latest plan. Its list of new tiles is as of the turn in which it was made.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.enabled)
    }

    /// The [`Plan::bonus`] of `pos`, or 0 without a plan.
    #[inline]
    pub fn bonus(&self, pos: Pos) -> u8 {
        self.plan().map_or(0, |plan| plan.bonus(pos))
    }
}
