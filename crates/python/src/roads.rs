//! Road networks.

use grid::{TileSet, choose};
use pyo3::prelude::*;
use roadnet::{Objective, Planner, Roadbed, Survey};

use crate::arguments::{Int, Object, OrRaise};
use crate::board::{Board, Keywords};
use crate::positions::{Pair, pairs, positions};

const OBJECTIVES: [(&str, Objective); 3] =
    [("tiles", Objective::Tiles), ("length", Objective::Length), ("time", Objective::Time)];

/// A plan for a road network.
#[pyclass(frozen, get_all, module = "margrave")]
pub(crate) struct Roads {
    /// The tiles to build on, the most useful links first.
    tiles: Vec<Pair>,
    /// The turns that they take in all.
    build_time: u64,
    /// How many separate networks there are once all is built.
    networks: usize,
}

#[pymethods]
impl Roads {
    fn __repr__(&self) -> String {
        let Self { tiles, build_time, networks } = self;
        format!("Roads(tiles={tiles:?}, build_time={build_time}, networks={networks})")
    }
}

/// The cheapest, or nearly cheapest, `Roads` that join `cities`.
///
/// `build_times` has the turns that a road takes on each tile, and 0 where none can run. `built` has
/// the roads that exist, as positions or a boolean map. The `objective` is the fewest new "tiles",
/// the least "length" or the least "time". `max_detour` adds shortcuts until no trip takes more than
/// so many percent of the direct one, and a bend costs `bend_price` percent of a tile.
#[pyfunction(name = "roads")]
#[pyo3(
    signature = (build_times, cities, *, built=None, objective="tiles", max_detour=None, bend_price=Int(0), **shape),
    text_signature = "(build_times, cities, *, built=None, objective='tiles', max_detour=None, bend_price=0, **shape)"
)]
pub(crate) fn plan_roads(
    build_times: &Object,
    cities: &Object,
    built: Option<&Object>,
    objective: &str,
    max_detour: Option<Int>,
    bend_price: Int,
    shape: Option<&Keywords>,
) -> PyResult<Roads> {
    let Board { layout, map, .. } = Board::shaped(build_times, "build_times", shape)?;
    let (grid, times) = (layout.grid(), map.cells()?.words()?);
    let cities = positions(layout, cities, "cities")?;
    let built = built.map_or(Ok(Vec::new()), |tiles| positions(layout, tiles, "built"))?;
    let built = TileSet::from_tiles(grid, built);
    let mut planner = Planner::new()
        .objective(choose("objective", objective, &OBJECTIVES).or_raise()?)
        .bend_price(bend_price.amount("bend_price")?);
    if let Some(percent) = max_detour {
        planner = planner.max_detour(percent.within("max_detour", 100..=u32::MAX)?);
    }
    let roadbed = |tile| match grid.index(tile).map_or(0, |index| times[index]) {
        _ if built.contains(tile) => Roadbed::Built,
        0 => Roadbed::Blocked,
        turns => Roadbed::Open(turns),
    };
    let plan = build_times.py().detach(|| planner.plan(&Survey::new(grid, &cities, roadbed)?));
    let plan = plan.or_raise()?;

    Ok(Roads {
        tiles: pairs(layout, plan.new_tiles()),
        build_time: plan.build_time(),
        networks: plan.networks(),
    })
}
