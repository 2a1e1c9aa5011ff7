//! The first array of a call, with the keywords that give its shape and rules.

use grid::{Layout, Link, Movement, Rect, Rules, Terrain, Topology, Wrap};
use pyo3::exceptions::PyTypeError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{Int, Object, OrRaise, each, wrong_type};
use crate::arrays::{Map, Unread};
use crate::positions::{area, integers, position};

/// The keywords that a function does not name itself.
pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

const SHAPE: [&str; 2] = ["topology", "wrap"];
const RULES: [&str; 6] = ["topology", "wrap", "step_costs", "corners", "unit_size", "links"];

/// On a smaller map a call is over sooner than the interpreter's lock may take to come back.
const LONG_CALL_TILES: usize = 128 * 128;

/// The costs of a straight and of a diagonal step.
#[derive(Clone, Copy)]
pub(crate) struct StepCosts(pub(crate) u16, pub(crate) u16);

impl StepCosts {
    pub(crate) const USUAL: Self = Self(10, 14);
}

impl FromPyObject<'_, '_> for StepCosts {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let costs = integers(&object, "step_costs", "two integers (straight, diagonal)")?;
        let [straight, diagonal] = costs.map(|cost| cost.within("a step's cost", 1..=u16::MAX));
        Ok(Self(straight?, diagonal?))
    }
}

pub(crate) struct Board<'py> {
    py: Python<'py>,
    pub(crate) layout: Layout,
    pub(crate) map: Map<'py>,
    pub(crate) rules: Rules,
}

impl<'py> Board<'py> {
    /// A map on which nothing moves.
    pub(crate) fn shaped(
        map: &Object<'py>,
        name: &'static str,
        shape: Option<&Keywords>,
    ) -> PyResult<Self> {
        check_names(shape, &SHAPE)?;
        Self::read(map, name, shape)
    }

    /// A map of costs.
    pub(crate) fn new(
        costs: &Object<'py>,
        steps: StepCosts,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        Self::ruled(costs, "costs", steps, rules)
    }

    pub(crate) fn ruled(
        map: &Object<'py>,
        name: &'static str,
        steps: StepCosts,
        keywords: Option<&Keywords>,
    ) -> PyResult<Self> {
        check_names(keywords, &RULES)?;
        let mut board = Self::read(map, name, keywords)?;
        let (layout, rules) = (board.layout, &mut board.rules);
        let steps = get(keywords, "step_costs")?.map_or(Ok(steps), |costs| costs.extract())?;
        rules.step_costs = (steps.0, steps.1);
        rules.corners = word(keywords, "corners")?.unwrap_or_default();
        if let Some(side) = get(keywords, "unit_size")? {
            rules.unit_size = side.extract::<Int>()?.within("unit_size", 1..=u16::MAX.into())?;
        }
        if let Some(links) = get(keywords, "links")? {
            rules.links = each(&links, "links", |item| link(layout, item))?;
        }
        rules.check(layout).or_raise()?;
        Ok(board)
    }

    fn read(map: &Object<'py>, name: &'static str, shape: Option<&Keywords>) -> PyResult<Self> {
        let tiling: grid::Tiling = word(shape, "topology")?.unwrap_or(Topology::Square8.into());
        let wrap = word(shape, "wrap")?.unwrap_or(Wrap::None);
        let unread = Unread::new(map, name)?;
        let (columns, rows) = unread.size();
        let layout = Layout::new(columns, rows, tiling, wrap).or_raise()?;
        Ok(Self { py: map.py(), layout, map: unread.read(layout)?, rules: Rules::default() })
    }

    /// Lends `work` the movement over the caller's own array.
    pub(crate) fn with<T: Send>(
        &self,
        work: impl Send + FnOnce(Movement) -> PyResult<T>,
    ) -> PyResult<T> {
        let (cells, rules) = (self.map.cells()?, &self.rules);
        unlocked(self.py, self.layout, || work(rules.movement(&cells.costs()?)))
    }

    /// A copy for an object to keep.
    pub(crate) fn into_terrain(self) -> PyResult<Terrain> {
        let costs = self.map.cells()?.words()?.into_owned();
        Terrain::new(self.layout, costs, self.rules).or_raise()
    }
}

/// Does `work`, and lets other threads run meanwhile unless the map is small.
pub(crate) fn unlocked<T: Ungil>(
    py: Python,
    layout: Layout,
    work: impl Ungil + FnOnce() -> T,
) -> T {
    if layout.grid().area() < LONG_CALL_TILES { work() } else { py.detach(work) }
}

/// Sets the cost of `tiles`, and has `follow` take in the edit.
pub(crate) fn set_cost(
    terrain: &mut Terrain,
    tiles: &Object,
    cost: Int,
    follow: impl FnOnce(Rect, &Terrain) -> PyResult<()>,
) -> PyResult<()> {
    let area = area(terrain.layout(), tiles)?;
    terrain.set_cost(area, cost.cost()?);
    follow(area, terrain)
}

/// Takes in a new array of costs, and has `follow` take in each area that differs.
pub(crate) fn update(
    terrain: &mut Terrain,
    costs: &Object,
    mut follow: impl Send + FnMut(Rect, &Terrain) -> PyResult<()>,
) -> PyResult<()> {
    let map = Map::new(costs, "costs", terrain.layout())?;
    let cells = map.cells()?;
    unlocked(costs.py(), terrain.layout(), || {
        let areas = terrain.replace(&cells.words()?).or_raise()?;
        areas.into_iter().try_for_each(|area| follow(area, terrain))
    })
}

fn check_names(keywords: Option<&Keywords>, known: &[&str]) -> PyResult<()> {
    for (name, _) in keywords.into_iter().flatten() {
        let name = name.cast::<PyString>()?.to_str()?;
        if !known.contains(&name) {
            return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
        }
    }
    Ok(())
}

fn get<'py>(keywords: Option<&Keywords<'py>>, name: &str) -> PyResult<Option<Object<'py>>> {
    keywords.map_or(Ok(None), |keywords| keywords.get_item(name))
}

fn word<T>(keywords: Option<&Keywords>, name: &str) -> PyResult<Option<T>>
where
    T: std::str::FromStr<Err = grid::UnknownName>,
{
    let Some(word) = get(keywords, name)? else { return Ok(None) };
    let text = word.cast::<PyString>().map_err(|_| wrong_type(name, "a string", &word))?;
    text.to_str()?.parse().map(Some).or_raise()
}

fn link(layout: Layout, link: &Object) -> PyResult<Link> {
    let parts: Result<[Object; 3], _> = link.extract();
    let [from, to, cost] = parts.map_err(|_| wrong_type("a link", "(start, end, cost)", link))?;
    let end = |pos| position(layout, pos, "an end of a link");
    Ok(Link::one_way(end(&from)?, end(&to)?, cost.extract::<Int>()?.amount("a link's cost")?))
}
