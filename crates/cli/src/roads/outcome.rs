//! One player's plan, with what the report and the picture say of it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use freeciv::roadnet::{LeftOut, Plan};
use freeciv::{City, Grid, Obstacle, Pos, Works};
use grid::search::flood;

/// How many links are spelt out.
const FIRST_STEPS: usize = 3;

pub(super) struct Outcome<'a> {
    pub(super) works: Works<'a>,
    pub(super) plan: Plan,
    /// The networks that cannot be joined to the largest.
    pub(super) cut_off: Vec<(Vec<&'a City>, Obstacle)>,
    /// The places that the plan does not want, with the names of those that are cities.
    pub(super) left_out: Vec<(Pos, Option<&'a str>, LeftOut)>,
    pub(super) first_steps: Vec<Step<'a>>,
}

/// A link of the plan.
pub(super) struct Step<'a> {
    pub(super) tiles: Vec<Pos>,
    /// The nearest city on each side; only one for a shortcut, or a road to a marked tile.
    pub(super) cities: Vec<&'a City>,
}

impl<'a> Outcome<'a> {
    pub(super) fn new(works: Works<'a>, plan: Plan, grid: Grid) -> Result<Self> {
        let cities = &works.player().cities;
        let named = |(indices, obstacle): (Vec<usize>, _)| {
            (indices.into_iter().map(|city| &cities[city]).collect(), obstacle)
        };
        let cut_off = works.cut_off(&plan)?.into_iter().map(named).collect();
        let by_tile: BTreeMap<_, _> = cities.iter().map(|city| (city.pos, &*city.name)).collect();
        let named = |(pos, reason)| (pos, by_tile.get(&pos).copied(), reason);
        let left_out = plan.left_out().into_iter().map(named).collect();
        Ok(Self { first_steps: first_steps(grid, cities, &plan), works, plan, cut_off, left_out })
    }
}

impl Step<'_> {
    /// Where the link lies, in words.
    pub(super) fn place(&self) -> String {
        match self.cities.as_slice() {
            [from, to] => format!("{} to {}", from.name, to.name),
            [city] => format!("near {}", city.name),
            _ => "between marked tiles".into(),
        }
    }
}

fn first_steps<'a>(grid: Grid, cities: &'a [City], plan: &Plan) -> Vec<Step<'a>> {
    let cities: BTreeMap<Pos, &City> = cities.iter().map(|city| (city.pos, city)).collect();
    let mut unbuilt: BTreeSet<Pos> = plan.new_tiles().iter().copied().collect();
    let step = |link: &[Pos]| {
        let reach =
            |from: &[Pos]| walk(grid, from, |pos| plan.contains(pos) && !unbuilt.contains(&pos));
        let mut around = reach(link).into_iter().filter_map(|pos| cities.get(&pos).copied());
        let first = around.next();
        let joined_already =
            BTreeSet::from_iter(reach(&Vec::from_iter(first.map(|city| city.pos))));
        let second = around.find(|city| !joined_already.contains(&city.pos));
        for pos in link {
            _ = unbuilt.remove(pos);
        }
        Step { tiles: link.into(), cities: first.into_iter().chain(second).collect() }
    };
    plan.links().take(FIRST_STEPS).map(step).collect()
}

/// The tiles that roads lead to `from` some, nearest first.
pub(super) fn walk(grid: Grid, from: &[Pos], is_road: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let (mut seen, mut reached): (BTreeSet<Pos>, _) =
        (from.iter().copied().collect(), from.to_vec());
    flood(&mut reached, |pos, reached| {
        reached.extend(grid.neighbours(pos).filter(|&next| is_road(next) && seen.insert(next)));
    });
    reached
}
