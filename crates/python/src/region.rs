//! Regions, passes, and what is joined to what.

use grid::Terrain;
use numpy::PyArray2;
use pyo3::prelude::*;
use regions::Detail;

use crate::arguments::{Int, Object, OrRaise};
use crate::arrays::array_of;
use crate::board::{self, Board, Keywords, StepCosts};
use crate::positions::{Pair, area, position};

/// A map divided at its narrows.
#[pyclass(frozen, get_all, module = "margrave")]
pub(crate) struct Regions {
    /// An `int32` map of each tile's region, with -1 on walls and in small sealed pockets.
    labels: Py<PyArray2<i32>>,
    /// For each region, a tile that is furthest from any wall.
    centres: Vec<Pair>,
    /// For each region, how many tiles it has.
    sizes: Vec<usize>,
    /// The ways from one region into another.
    passes: Vec<Pass>,
}

#[pymethods]
impl Regions {
    fn __repr__(&self) -> String {
        format!("<Regions: {}, passes: {}>", self.sizes.len(), self.passes.len())
    }
}

/// A chokepoint between two regions: a door, a ford or a link.
#[pyclass(frozen, get_all, module = "margrave")]
#[derive(Clone)]
pub(crate) struct Pass {
    /// The tile in its middle.
    at: Pair,
    /// How many units can cross abreast.
    width: u32,
    /// The two regions.
    between: (usize, usize),
    /// Whether it leads only from the first to the second.
    one_way: bool,
}

#[pymethods]
impl Pass {
    fn __repr__(&self) -> String {
        let (Self { at, width, between, .. }, way) = (self, ["False", "True"]);
        let one_way = way[usize::from(self.one_way)];
        format!("Pass(at={at:?}, width={width}, between={between:?}, one_way={one_way})")
    }
}

/// Divides a map into `Regions`, and finds the passes between them.
///
/// A gap is a pass if it is under `narrowing` percent as wide as the ground on either side. A
/// region of fewer than `fewest_tiles` is merged with a neighbour.
#[pyfunction(name = "regions")]
#[pyo3(
    signature = (costs, *, narrowing=Int(70), fewest_tiles=Int(0), **rules),
    text_signature = "(costs, *, narrowing=70, fewest_tiles=0, **rules)"
)]
pub(crate) fn find_regions(
    costs: &Object,
    narrowing: Int,
    fewest_tiles: Int,
    rules: Option<&Keywords>,
) -> PyResult<Regions> {
    let board = Board::new(costs, StepCosts::USUAL, rules)?;
    let (layout, grid) = (board.layout, board.layout.grid());
    let detail = Detail::new()
        .narrowing(narrowing.within("narrowing", 0..=100)?)
        .fewest_tiles(fewest_tiles.amount("fewest_tiles")?);
    let (found, labels) = board.with(|movement| {
        let found = regions::Regions::with_detail(grid, movement, detail).or_raise()?;
        let label = |tile| found.region_at(tile).map_or(-1, |region| region as i32);
        let labels = grid.tiles().map(label).collect();
        Ok((found, labels))
    })?;
    let pass = |pass: &regions::Pass| Pass {
        at: layout.column_row(pass.at),
        width: pass.width,
        between: pass.between.into(),
        one_way: pass.one_way,
    };
    Ok(Regions {
        labels: array_of(costs.py(), layout, labels)?.unbind(),
        centres: found.regions().iter().map(|region| layout.column_row(region.centre)).collect(),
        sizes: found.regions().iter().map(|region| region.tiles).collect(),
        passes: found.passes().iter().map(pass).collect(),
    })
}

/// Whether building on `area` would end every way between two tiles that are joined now.
#[pyfunction]
#[pyo3(signature = (costs, area, **rules))]
pub(crate) fn would_cut(costs: &Object, area: &Object, rules: Option<&Keywords>) -> PyResult<bool> {
    let board = Board::new(costs, StepCosts::USUAL, rules)?;
    let (grid, area) = (board.layout.grid(), self::area(board.layout, area)?);
    board.with(|movement| regions::would_cut(grid, movement, area).or_raise())
}

/// Knows without a search whether a unit can get from one tile to another, as the map changes.
#[pyclass(module = "margrave")]
pub(crate) struct Joins {
    terrain: Terrain,
    joins: regions::Joins,
}

#[pymethods]
impl Joins {
    #[new]
    #[pyo3(signature = (costs, **rules))]
    fn new(costs: &Object, rules: Option<&Keywords>) -> PyResult<Self> {
        let board = Board::new(costs, StepCosts::USUAL, rules)?;
        let grid = board.layout.grid();
        let joins = board.with(|movement| regions::Joins::new(grid, movement).or_raise())?;
        Ok(Self { terrain: board.into_terrain()?, joins })
    }

    /// Whether there is a way from `start` to `goal`. A barred tile is joined to nothing.
    fn reaches(&self, start: &Object, goal: &Object) -> PyResult<bool> {
        let layout = self.terrain.layout();
        Ok(self.joins.reaches(position(layout, start, "start")?, position(layout, goal, "goal")?))
    }

    /// Gives `cost` to `area`, which is `(x, y, width, height)` or one position.
    fn set_cost(&mut self, area: &Object, cost: Int) -> PyResult<()> {
        board::set_cost(&mut self.terrain, area, cost, |area, now| {
            self.joins.update(area, now.movement()).or_raise()
        })
    }

    /// Takes in the whole map anew, and mends what differs.
    fn update(&mut self, costs: &Object) -> PyResult<()> {
        board::update(&mut self.terrain, costs, |area, now| {
            self.joins.update(area, now.movement()).or_raise()
        })
    }
}
