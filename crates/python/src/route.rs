//! Routes, for one call and from a finder.

use grid::{Layout, Movement, Pos, Terrain};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList};
use routes::{Reach, Trip};

use crate::arguments::{Int, Object, OrRaise};
use crate::board::{self, Board, Keywords, StepCosts, unlocked};
use crate::positions::{Pair, pairs, position, positions};

/// A cheapest way from a start to a goal.
#[pyclass(frozen, module = "margrave")]
pub(crate) struct Route {
    layout: Layout,
    route: routes::Route,
    tiles: PyOnceLock<Py<PyList>>,
}

#[pymethods]
impl Route {
    /// The positions `(x, y)` along it, both ends included.
    #[getter]
    fn tiles(&self, py: Python) -> PyResult<&Py<PyList>> {
        let tiles = self.route.tiles().iter().map(|&tile| self.layout.column_row(tile));
        self.tiles.get_or_try_init(py, || PyList::new(py, tiles).map(Bound::unbind))
    }

    /// The sum of its steps.
    #[getter]
    const fn cost(&self) -> u32 {
        self.route.cost()
    }

    /// Whether it reaches a goal. Only with `or_nearest` may it not.
    #[getter]
    const fn arrives(&self) -> bool {
        self.route.arrives()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (tiles, arrives) = (self.tiles(py)?, if self.arrives() { "True" } else { "False" });
        Ok(format!("Route(tiles={tiles}, cost={}, arrives={arrives})", self.cost()))
    }
}

impl Route {
    const fn new(layout: Layout, route: routes::Route) -> Self {
        Self { layout, route, tiles: PyOnceLock::new() }
    }
}

/// A [`Trip`] that owns its lists.
struct Errand {
    start: Pos,
    goals: Vec<Pos>,
    budget: Option<u32>,
    or_nearest: bool,
    avoid: Vec<Pos>,
    bend_cost: u32,
}

impl Errand {
    fn new(
        layout: Layout,
        start: &Object,
        goal: &Object,
        budget: Option<Int>,
        or_nearest: bool,
        avoid: Option<&Object>,
        bend_cost: Int,
    ) -> PyResult<Self> {
        Ok(Self {
            start: position(layout, start, "start")?,
            goals: positions(layout, goal, "goal")?,
            budget: budget.map(|budget| budget.amount("budget")).transpose()?,
            or_nearest,
            avoid: avoid.map_or(Ok(Vec::new()), |tiles| positions(layout, tiles, "avoid"))?,
            bend_cost: bend_cost.amount("bend_cost")?,
        })
    }

    fn trip(&self) -> Trip<'_> {
        let trip = Trip::to_any(self.start, &self.goals).avoiding(&self.avoid);
        let trip = self.budget.map_or(trip, |budget| trip.budget(budget)).bend_cost(self.bend_cost);
        if self.or_nearest { trip.or_nearest() } else { trip }
    }
}

/// The cheapest `Route` from `start` to `goal`, or `None` if there is no way.
///
/// `goal` is a position `(x, y)`, or several, of which the cheapest is taken. Either end may be
/// barred. `budget` rules out dearer routes, `or_nearest` goes as near as can be, `avoid` bars
/// further tiles, and `bend_cost` is added for each change of direction. For many routes on one
/// map, a `Finder` is much quicker.
///
/// A barred goal is entered as a tile of cost 1, and a goal among `avoid` is still entered.
#[pyfunction(name = "route")]
#[pyo3(
    signature = (costs, start, goal, step_costs=StepCosts::USUAL, *, budget=None, or_nearest=false, avoid=None, bend_cost=Int(0), **rules),
    text_signature = "(costs, start, goal, step_costs=(10, 14), *, budget=None, or_nearest=False, avoid=None, bend_cost=0, **rules)"
)]
pub(crate) fn find_route(
    costs: &Object,
    start: &Object,
    goal: &Object,
    step_costs: StepCosts,
    budget: Option<Int>,
    or_nearest: bool,
    avoid: Option<&Object>,
    bend_cost: Int,
    rules: Option<&Keywords>,
) -> PyResult<Option<Route>> {
    let board = Board::new(costs, step_costs, rules)?;
    let layout = board.layout;
    let errand = Errand::new(layout, start, goal, budget, or_nearest, avoid, bend_cost)?;
    let found =
        board.with(|moving| routes::find(layout.grid(), moving, errand.trip()).or_raise())?;
    Ok(found.map(|route| Route::new(layout, route)))
}

/// Every position that a unit at `start` can get to for `budget` or less, with what it costs.
#[pyfunction]
#[pyo3(
    signature = (costs, start, budget, step_costs=StepCosts::USUAL, **rules),
    text_signature = "(costs, start, budget, step_costs=(10, 14), **rules)"
)]
pub(crate) fn reach<'py>(
    costs: &Object<'py>,
    start: &Object,
    budget: Int,
    step_costs: StepCosts,
    rules: Option<&Keywords>,
) -> PyResult<Bound<'py, PyDict>> {
    let board = Board::new(costs, step_costs, rules)?;
    let (layout, budget) = (board.layout, budget.amount("budget")?);
    let start = position(layout, start, "start")?;
    let reach =
        board.with(|moving| routes::reach(layout.grid(), moving, start, budget).or_raise())?;
    costs_by_position(costs.py(), layout, &reach)
}

fn costs_by_position<'py>(
    py: Python<'py>,
    layout: Layout,
    reach: &Reach,
) -> PyResult<Bound<'py, PyDict>> {
    reach.iter().map(|(pos, cost)| (layout.column_row(pos), cost)).into_py_dict(py)
}

/// Some of a route's `tiles`, with a straight way from each to the next.
///
/// They are waypoints for a unit that moves at any angle. Roads are kept to. Tiles that are no
/// route raise `ValueError`.
#[pyfunction]
#[pyo3(signature = (costs, tiles, **rules))]
pub(crate) fn smooth(
    costs: &Object,
    tiles: &Object,
    rules: Option<&Keywords>,
) -> PyResult<Vec<Pair>> {
    let board = Board::new(costs, StepCosts::USUAL, rules)?;
    let (layout, tiles) = (board.layout, positions(board.layout, tiles, "tiles")?);
    board.with(|movement| waypoints(layout, movement, &tiles))
}

fn waypoints(layout: Layout, movement: Movement, tiles: &[Pos]) -> PyResult<Vec<Pair>> {
    routes::check_route(layout.grid(), movement, tiles).or_raise()?;
    Ok(pairs(layout, &routes::smooth(layout.grid(), movement, tiles).or_raise()?))
}

/// Finds many routes on one map, of which it keeps a copy.
///
/// It is many times quicker than `route`, and knows without a search where there is no way.
/// `landmarks` says whether to `place_landmarks` at once. By default it does where they gain most,
/// as over terrain, unless the map has more than 1024 by 1024 tiles.
#[pyclass(module = "margrave")]
pub(crate) struct Finder {
    terrain: Terrain,
    finder: routes::Finder,
}

#[pymethods]
impl Finder {
    #[new]
    #[pyo3(
        signature = (costs, step_costs=StepCosts::USUAL, *, landmarks=None, **rules),
        text_signature = "(costs, step_costs=(10, 14), *, landmarks=None, **rules)"
    )]
    fn new(
        costs: &Object,
        step_costs: StepCosts,
        landmarks: Option<bool>,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        let board = Board::new(costs, step_costs, rules)?;
        let grid = board.layout.grid();
        let finder = board.with(|movement| {
            let mut finder = routes::Finder::new(grid, movement).or_raise()?;
            if landmarks.unwrap_or(finder.wants_landmarks()) {
                finder.place_landmarks();
            }
            Ok(finder)
        })?;
        Ok(Self { terrain: board.into_terrain()?, finder })
    }

    /// As the function `route`.
    #[pyo3(
        signature = (start, goal, *, budget=None, or_nearest=false, avoid=None, bend_cost=Int(0)),
        text_signature = "($self, start, goal, *, budget=None, or_nearest=False, avoid=None, bend_cost=0)"
    )]
    fn route(
        &mut self,
        start: &Object,
        goal: &Object,
        budget: Option<Int>,
        or_nearest: bool,
        avoid: Option<&Object>,
        bend_cost: Int,
    ) -> PyResult<Option<Route>> {
        let layout = self.terrain.layout();
        let errand = Errand::new(layout, start, goal, budget, or_nearest, avoid, bend_cost)?;
        let found = unlocked(start.py(), layout, || self.finder.find(errand.trip())).or_raise()?;
        Ok(found.map(|route| Route::new(layout, route.clone())))
    }

    /// As the function `reach`.
    fn reach<'py>(&mut self, start: &Object<'py>, budget: Int) -> PyResult<Bound<'py, PyDict>> {
        let (py, layout) = (start.py(), self.terrain.layout());
        let (start, budget) = (position(layout, start, "start")?, budget.amount("budget")?);
        let reach = unlocked(py, layout, || self.finder.reach(start, budget)).or_raise()?;
        costs_by_position(py, layout, reach)
    }

    /// As the function `smooth`.
    fn smooth(&self, tiles: &Object) -> PyResult<Vec<Pair>> {
        let (layout, movement) = (self.terrain.layout(), self.terrain.movement());
        let tiles = positions(layout, tiles, "tiles")?;
        waypoints(layout, movement, &tiles)
    }

    /// Studies the map, so that long trips get several times quicker. Every route stays the same.
    ///
    /// It takes up to a microsecond and 64 to 174 bytes a tile. Call it again after many
    /// edits.
    fn place_landmarks(&mut self, py: Python) {
        unlocked(py, self.terrain.layout(), || self.finder.place_landmarks());
    }

    /// Gives `cost` to `area`, which is `(x, y, width, height)` or one position.
    fn set_cost(&mut self, area: &Object, cost: Int) -> PyResult<()> {
        board::set_cost(&mut self.terrain, area, cost, |area, now| {
            self.finder.update(area, now.movement()).or_raise()
        })
    }

    /// Takes in the whole map anew, and mends what differs.
    fn update(&mut self, costs: &Object) -> PyResult<()> {
        board::update(&mut self.terrain, costs, |area, now| {
            self.finder.update(area, now.movement()).or_raise()
        })
    }
}
