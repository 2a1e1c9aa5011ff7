//! Crowds, tick by tick and planned ahead.

use std::collections::BTreeMap;

use crowds::{Following, Goal, Job, Planner, Progress, Status, Unit};
use grid::{Layout, Pos, Terrain, choose};
use numpy::IntoPyArray;
use numpy::ndarray::Array2;
use pyo3::prelude::*;

use crate::arguments::{Int, Object, OrRaise, each, wrong_value};
use crate::arrays::Array;
use crate::board::{self, Board, Keywords, StepCosts, unlocked};
use crate::positions::{Pair, pairs, positions};

/// The planner's work between two looks for Ctrl-C: some hundredths of a second.
const SLICE: u64 = 100_000;

type Arrival = fn(Vec<Pos>) -> Goal;

const ARRIVALS: [(&str, Arrival); 3] = [
    (
        "around",
        |tiles| if let [tile] = tiles[..] { Goal::around(tile) } else { Goal::any_of(tiles) },
    ),
    ("on", Goal::any_of),
    ("beside", |tiles| Goal::any_of(tiles).beside()),
];

/// Steers many units on one map, so that none collide or swap and doors do not jam.
///
/// Your game owns the positions. Give orders with `send`, and call `tick` for each step. With
/// `following=False`, no unit steps onto a tile in the tick in which another leaves it.
#[pyclass(module = "margrave")]
pub(crate) struct Crowd {
    terrain: Terrain,
    crowd: crowds::Crowd,
    goals: BTreeMap<u64, Goal>,
    /// As of the last tick, sorted by id.
    statuses: Vec<(u64, Status)>,
}

#[pymethods]
impl Crowd {
    #[new]
    #[pyo3(
        signature = (costs, step_costs=StepCosts::USUAL, *, following=true, **rules),
        text_signature = "(costs, step_costs=(10, 14), *, following=True, **rules)"
    )]
    fn new(
        costs: &Object,
        step_costs: StepCosts,
        following: bool,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        let board = Board::new(costs, step_costs, rules)?;
        let grid = board.layout.grid();
        let crowd = board.with(|movement| crowds::Crowd::new(grid, movement).or_raise())?;
        let crowd =
            crowd.with_following(if following { Following::Allowed } else { Following::Forbidden });
        let terrain = board.into_terrain()?;
        Ok(Self { terrain, crowd, goals: BTreeMap::new(), statuses: Vec::new() })
    }

    /// Orders the units `ids`, one or several, to `goal`: a position, or the nearest of several.
    ///
    /// They arrive "around" one position as closely as they can, "on" the goal's own tiles, or
    /// "beside" them, which may be barred as a building is. For several, "around" is "on".
    #[pyo3(signature = (ids, goal, *, arrive="around"))]
    fn send(&mut self, ids: &Object, goal: &Object, arrive: &str) -> PyResult<()> {
        let tiles = positions(self.terrain.layout(), goal, "goal")?;
        let goal = choose("arrive", arrive, &ARRIVALS).or_raise()?(tiles);
        self.goals.extend(ids_of(ids, "ids")?.into_iter().map(|id| (id, goal.clone())));
        Ok(())
    }

    /// Takes back the orders of the units `ids`. Idle units make way for others, and come back.
    fn stop(&mut self, ids: &Object) -> PyResult<()> {
        for id in ids_of(ids, "ids")? {
            self.goals.remove(&id);
        }
        Ok(())
    }

    /// Where each unit is to be after this tick, as an `int32` array with a row `(x, y)` for each.
    ///
    /// Show it all your units in every tick: one that is left out is forgotten, with its orders. A
    /// unit's id is its index, unless `ids` are given. Those whose ids are in `holding` do not
    /// budge, and `foreign` has the positions of units that you do not command.
    #[pyo3(signature = (positions, ids=None, *, holding=None, foreign=None))]
    fn tick<'py>(
        &mut self,
        positions: &Object<'py>,
        ids: Option<&Object>,
        holding: Option<&Object>,
        foreign: Option<&Object>,
    ) -> PyResult<Array<'py, i32>> {
        let (py, layout) = (positions.py(), self.terrain.layout());
        let mut units = self.units(positions, ids, holding)?;
        let count = units.len();
        if let Some(foreign) = foreign {
            units.extend(
                self::positions(layout, foreign, "foreign")?.into_iter().map(Unit::foreign),
            );
        }
        let steps = unlocked(py, layout, || self.crowd.tick(&units));
        let steps = units.iter().zip(steps.map_err(|error| refusal(layout, error))?).take(count);

        self.statuses =
            steps.clone().filter_map(|(unit, step)| Some((unit.id?, step.status))).collect();
        self.statuses.sort_unstable_by_key(|&(id, _)| id);
        self.goals.retain(|id, _| self.statuses.binary_search_by_key(id, |it| it.0).is_ok());
        let next = steps.map(|(unit, step)| layout.column_row(step.to.unwrap_or(unit.pos)).into());
        Ok(Array2::from(next.collect::<Vec<[i32; 2]>>()).into_pyarray(py))
    }

    /// How the unit `id` was doing where the last tick was shown it.
    ///
    /// That is "idle", "moving", "arrived", "blocked", "unreachable", "goal-barred" or "holding".
    fn status(&self, id: Int) -> PyResult<&'static str> {
        let at = self.statuses.binary_search_by_key(&id.id(), |it| it.0);
        let at = at.map_err(|_| wrong_value(format!("the last tick had no unit {}", id.0)))?;
        Ok(match self.statuses[at].1 {
            Status::Moving => "moving",
            Status::Arrived => "arrived",
            Status::Blocked => "blocked",
            Status::Unreachable => "unreachable",
            Status::GoalBarred => "goal-barred",
            Status::Holding => "holding",
            _ => "idle",
        })
    }

    /// Who goes where: for each of `positions`, its index in the positions `jobs`, or `None`.
    ///
    /// As many get a job as can, and their walks cost the least in all.
    fn assign(&self, positions: &Object, jobs: &Object) -> PyResult<Vec<Option<usize>>> {
        let (py, layout) = (positions.py(), self.terrain.layout());
        let units = (0..).zip(self::positions(layout, positions, "positions")?);
        let units: Vec<_> = units.map(|(id, pos)| Unit::new(id, pos)).collect();
        let jobs: Vec<_> =
            self::positions(layout, jobs, "jobs")?.into_iter().map(Job::new).collect();
        py.detach(|| self.crowd.assign(&units, &jobs)).map_err(|error| refusal(layout, error))
    }

    /// Gives `cost` to `area`, which is `(x, y, width, height)` or one position.
    fn set_cost(&mut self, area: &Object, cost: Int) -> PyResult<()> {
        board::set_cost(&mut self.terrain, area, cost, |area, now| {
            self.crowd.update(area, now.movement()).or_raise()
        })
    }

    /// Takes in the whole map anew, and mends what differs.
    fn update(&mut self, costs: &Object) -> PyResult<()> {
        board::update(&mut self.terrain, costs, |area, now| {
            self.crowd.update(area, now.movement()).or_raise()
        })
    }
}

impl Crowd {
    fn units(
        &self,
        places: &Object,
        ids: Option<&Object>,
        holding: Option<&Object>,
    ) -> PyResult<Vec<Unit>> {
        let places = positions(self.terrain.layout(), places, "positions")?;
        let ids =
            ids.map_or_else(|| Ok((0..places.len() as u64).collect()), |it| ids_of(it, "ids"))?;
        if ids.len() != places.len() {
            let (places, ids) = (places.len(), ids.len());
            return Err(wrong_value(format!("there are {places} positions, but {ids} ids")));
        }
        let mut holding = holding.map_or(Ok(Vec::new()), |ids| ids_of(ids, "holding"))?;
        holding.sort_unstable();
        let unit = |(id, pos)| {
            let mut unit = Unit::new(id, pos);
            unit.goal = self.goals.get(&id).cloned();
            unit.holds = holding.binary_search(&id).is_ok();
            unit
        };
        Ok(ids.into_iter().zip(places).map(unit).collect())
    }
}

/// One id, or any iterable of them.
fn ids_of(ids: &Object, name: &str) -> PyResult<Vec<u64>> {
    let id = |id: &Object| id.extract().map(Int::id);
    if ids.try_iter().is_ok() { each(ids, name, id) } else { Ok(vec![id(ids)?]) }
}

fn refusal(layout: Layout, error: crowds::Error) -> PyErr {
    wrong_value(error.in_terms_of(layout))
}

/// Plans all trips ahead: for each unit, its position at every tick until it has arrived.
///
/// No two units collide or swap. `work` is spent on a first plan and then on shorter ones; a million
/// takes a few tenths of a second. The result is `None` if the units cannot get past each other, or
/// no plan was found within `work`.
#[pyfunction]
#[pyo3(
    signature = (costs, starts, goals, *, work=Int(1_000_000), **rules),
    text_signature = "(costs, starts, goals, *, work=1000000, **rules)"
)]
pub(crate) fn plan_trips(
    costs: &Object,
    starts: &Object,
    goals: &Object,
    work: Int,
    rules: Option<&Keywords>,
) -> PyResult<Option<Vec<Vec<Pair>>>> {
    let (py, board) = (costs.py(), Board::new(costs, StepCosts::USUAL, rules)?);
    let (layout, work) = (board.layout, work.within("work", 1..=i64::MAX as u64)?);
    let (starts, goals) =
        (positions(layout, starts, "starts")?, positions(layout, goals, "goals")?);
    if starts.len() != goals.len() {
        let (starts, goals) = (starts.len(), goals.len());
        return Err(wrong_value(format!("there are {starts} starts, but {goals} goals")));
    }
    let (trips, refusal) =
        (starts.into_iter().zip(goals).collect::<Vec<_>>(), |it| refusal(layout, it));
    let mut planner =
        board.with(|moving| Planner::new(layout.grid(), moving, &trips).map_err(refusal))?;
    for done in (0..work).step_by(SLICE as usize) {
        py.check_signals()?;
        let progress = py.detach(|| planner.advance(SLICE.min(work - done))).map_err(refusal)?;
        if matches!(progress, Progress::Perfect | Progress::Impossible) {
            break;
        }
    }
    Ok(planner.plan().map(|plan| plan.paths().iter().map(|path| pairs(layout, path)).collect()))
}
