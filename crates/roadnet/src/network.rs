//! One player's plan, kept from turn to turn.

use grid::Pos;

use crate::{Error, Plan, Planner, Survey};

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

/// One player's road network: a plan that all workers share, remade only when events outdate it.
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
    age: Age,
    planned_in: u32,
    plan: Option<Plan>,
}

impl Network {
    /// A network that is switched on and has no plan yet.
    pub const fn new(planner: Planner) -> Self {
        Self { planner, interval: 1, enabled: true, age: Age::Urgent, planned_in: 0, plan: None }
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
            self.age = Age::Urgent;
        }
        self.enabled = enabled;
    }

    /// Whether planning is switched on.
    pub const fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Takes note of `event`.
    pub fn notify(&mut self, event: Event) {
        let age = match event {
            Event::RoadBuilt(pos)
                if self.plan.as_mut().is_some_and(|plan| plan.mark_built(pos)) =>
            {
                Age::Fresh
            }
            Event::CityFounded => Age::Urgent,
            _ => Age::Stale,
        };
        self.age = self.age.max(age);
    }

    /// Whether [`Self::update`] would replan in `turn`.
    pub const fn is_due(&self, turn: u32) -> bool {
        self.enabled
            && match self.age {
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
        let previous = self.plan.as_ref().map_or(&[][..], Plan::new_tiles);
        self.plan = Some(self.planner.replan(&survey()?, previous)?);
        (self.age, self.planned_in) = (Age::Fresh, turn);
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
