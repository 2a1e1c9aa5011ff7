//! Road planning.

use roadnet::{
    Budget, Error, Grid, LeftOut, Method, Objective, Plan, Planner, Pos, Roadbed, Survey,
};

use crate::code::decodes;
use crate::raw::{self, POINTER, records};
use crate::shape::{MargraveGrid, MargravePos, check_area, positions};
use crate::status::{Failure, MargraveStatus, Result, boundary, invalid};

/// The build time of a tile that already has a road.
pub const MARGRAVE_ROAD_BUILT: u16 = 0;
/// The build time of a tile that can take no road.
pub const MARGRAVE_ROAD_BLOCKED: u16 = 0xFFFF;

/// A road network, and the work that it still needs.
#[derive(Debug)]
pub struct MargraveRoadPlan {
    plan: Plan,
    lists: Lists,
}

/// What a summary points to.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    new_tiles: Vec<MargravePos>,
    left_out: Vec<MargraveRoadLeftOut>,
}

/// What a budget counts.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveBudgetUnit {
    /// There is no budget.
    None = 0,
    /// New tiles.
    Tiles = 1,
    /// Turns of work.
    Turns = 2,
}

/// What it is worth to join a place. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadWorth {
    /// A city, or else a resource that needs its own road.
    pub pos: MargravePos,
    /// In what the objective counts.
    pub worth: u32,
}

/// Why a place is left out of a plan.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveLeftOut {
    /// Its road would cost as much as it is worth, or more.
    NotWorthIt = 0,
    /// The budget gains more elsewhere, or does not reach.
    OverBudget = 1,
}

/// A place that roads could join, and that a plan leaves out. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadLeftOut {
    /// Its tile.
    pub pos: MargravePos,
    /// A `MargraveLeftOut`.
    pub reason: u32,
}

/// How a network is searched for.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveMethod {
    /// Usually optimal.
    Best = 0,
    /// Grows from the first city, always to the nearest one not yet joined. Quickest.
    Greedy = 1,
    /// A minimum spanning tree over the distances between cities.
    Spanning = 2,
}
decodes!(MargraveMethod as "method" => Method { Best, Greedy, Spanning });

/// What makes one network better than another.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveObjective {
    /// The fewest new tiles, then the least build time.
    Tiles = 0,
    /// The fewest tiles, old or new, then the least build time.
    Length = 1,
    /// The least build time, then the fewest new tiles.
    Time = 2,
}
decodes!(MargraveObjective as "objective" => Objective { Tiles, Length, Time });

/// A map, the places to join, and how to choose.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadInputs {
    /// For each tile: the turns that a road takes, `MARGRAVE_ROAD_BUILT` or `MARGRAVE_ROAD_BLOCKED`.
    pub build_times: *const u16,
    /// The length of `build_times`: at most 2,048 squared.
    pub tile_count: usize,
    /// The cities, whose tiles count as built.
    pub cities: *const MargravePos,
    /// How many cities: with the marks, at most 65,536.
    pub city_count: usize,
    /// Further tiles to join, such as mines, which need their own road.
    pub marks: *const MargravePos,
    /// How many marks.
    pub mark_count: usize,
    /// An earlier plan's new tiles, kept unless another route is strictly better.
    pub previous: *const MargravePos,
    /// How many earlier tiles.
    pub previous_count: usize,
    /// Unless zero, shortcuts are added until no trip between cities takes more than this percentage
    /// (100 or more) of the direct one. At most 2,048 cities.
    pub max_detour: u32,
    /// A `MargraveMethod`.
    pub method: u8,
    /// A `MargraveObjective`.
    pub objective: u8,
    /// A `MargraveBudgetUnit`.
    pub budget_unit: u8,
    /// Zero.
    pub spare: [u8; 1],
    /// The places that are joined only if it pays. Those that are not listed always are.
    pub worths: *const MargraveRoadWorth,
    /// How many worths.
    pub worth_count: usize,
    /// The most that the plan may ask for.
    pub budget: u32,
    /// What a bend costs, in percent of a tile, or of a turn if those are the objective.
    pub bend_price: u32,
}

/// What a plan asks for. Its arrays last as long as the plan.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRoadSummary {
    /// The turns that one worker needs for all new tiles, not counting travel.
    pub build_time: u64,
    /// The tiles to build on, in build order.
    pub new_tiles: *const MargravePos,
    /// How many new tiles.
    pub new_tile_count: usize,
    /// For each city, the number of its network, from 0.
    pub city_networks: *const u32,
    /// The number of separate networks once all is built.
    pub network_count: usize,
    /// The places that are left out for their worth or the budget.
    pub left_out: *const MargraveRoadLeftOut,
    /// How many are left out.
    pub left_out_count: usize,
}

records!(MargraveRoadInputs: spare = 8 * POINTER + 8, MargraveRoadSummary = 4 * POINTER + 8);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::TooManyTiles(_)
            | Error::TooManyCities(_)
            | Error::TooManyForShortcuts(_)
            | Error::TooManyLinks(_) => MargraveStatus::Size.because(error),
            _ => invalid(error),
        }
    }
}

pub(crate) fn planner(method: u8, objective: u8, max_detour: u32) -> Result<Planner> {
    let planner = Planner::new()
        .method(MargraveMethod::decode(method)?)
        .objective(MargraveObjective::decode(objective)?);
    Ok(if max_detour == 0 { planner } else { planner.max_detour(max_detour) })
}

pub(crate) fn survey(grid: Grid, times: &[u16], cities: &[Pos]) -> Result<Survey> {
    Ok(Survey::new(grid, cities, |pos| match grid.index(pos).map(|at| times[at]) {
        Some(MARGRAVE_ROAD_BUILT) => Roadbed::Built,
        Some(MARGRAVE_ROAD_BLOCKED) | None => Roadbed::Blocked,
        Some(turns) => Roadbed::Open(turns),
    })?)
}

pub(crate) fn budget(amount: u32, unit: u8) -> Result<Option<Budget>> {
    const NONE: u8 = MargraveBudgetUnit::None as u8;
    match unit {
        NONE if amount == 0 => Ok(None),
        NONE => Err(invalid("a budget needs its budget_unit")),
        unit if unit == MargraveBudgetUnit::Tiles as u8 => Ok(Some(Budget::Tiles(amount))),
        unit if unit == MargraveBudgetUnit::Turns as u8 => Ok(Some(Budget::Turns(amount))),
        _ => Err(crate::code::unknown("budget unit", unit)),
    }
}

pub(crate) unsafe fn with_worths(
    survey: Survey,
    worths: *const MargraveRoadWorth,
    count: usize,
) -> Result<Survey> {
    let worths = unsafe { raw::slice(worths, count, "worths") }?;
    Ok(survey.worth(worths.iter().map(|place| (place.pos.into(), place.worth)))?)
}

impl Lists {
    pub(crate) fn of(plan: &Plan) -> Self {
        let left_out = |(pos, reason): (Pos, _)| {
            let reason = if reason == LeftOut::OverBudget {
                MargraveLeftOut::OverBudget
            } else {
                MargraveLeftOut::NotWorthIt
            };
            MargraveRoadLeftOut { pos: pos.into(), reason: reason as u32 }
        };
        Self {
            new_tiles: plan.new_tiles().iter().map(|&pos| pos.into()).collect(),
            left_out: plan.left_out().into_iter().map(left_out).collect(),
        }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.new_tiles.is_empty() && self.left_out.is_empty()
    }

    pub(crate) fn summarise(&self, plan: &Plan) -> MargraveRoadSummary {
        MargraveRoadSummary {
            build_time: plan.build_time(),
            new_tiles: self.new_tiles.as_ptr(),
            new_tile_count: self.new_tiles.len(),
            city_networks: plan.city_networks().as_ptr(),
            network_count: plan.networks(),
            left_out: self.left_out.as_ptr(),
            left_out_count: self.left_out.len(),
        }
    }
}

/// Plans roads that join every two places that can be joined, unless worths or a budget speak against it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_roads_plan(
    grid: MargraveGrid,
    inputs: *const MargraveRoadInputs,
    inputs_size: usize,
    plan: *mut *mut MargraveRoadPlan,
) -> MargraveStatus {
    boundary(|| {
        let inputs = unsafe { raw::record(inputs, inputs_size, "inputs") }?;
        let out = unsafe { raw::out(plan, "plan") }?;
        let grid = grid.decode()?;
        check_area(grid, inputs.tile_count, "tile_count")?;
        let times = unsafe { raw::slice(inputs.build_times, grid.area(), "build_times") }?;
        let cities = unsafe { positions(grid, inputs.cities, inputs.city_count, "cities") }?;
        let marks = unsafe { positions(grid, inputs.marks, inputs.mark_count, "marks") }?;
        let kept = unsafe { positions(grid, inputs.previous, inputs.previous_count, "previous") }?;
        let survey = survey(grid, times, &cities)?.must_join(&marks)?;
        let planner = planner(inputs.method, inputs.objective, inputs.max_detour)?;
        let planner =
            budget(inputs.budget, inputs.budget_unit)?.map_or(planner, |it| planner.budget(it));
        let survey = unsafe { with_worths(survey, inputs.worths, inputs.worth_count) }?;
        let plan = planner.bend_price(inputs.bend_price).replan(&survey, &kept)?;
        out.write(raw::into_handle(MargraveRoadPlan { lists: Lists::of(&plan), plan }));
        Ok(())
    })
}

/// Gives a plan's new tiles, build time and networks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_roads_summary(
    plan: *const MargraveRoadPlan,
    summary: *mut MargraveRoadSummary,
    summary_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRoadPlan { plan, lists } = unsafe { raw::shared(plan, "plan") }?;
        let answer = unsafe { raw::record_out(summary, summary_size, "summary") }?;
        answer(lists.summarise(plan));
        Ok(())
    })
}

/// Gives what to add, suitably scaled, to the game's own score for building a road at `pos`: from 100
/// on the first link down to 50 on the last, and 0 on any other tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_roads_bonus(
    plan: *const MargraveRoadPlan,
    pos: MargravePos,
    bonus: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let plan = &unsafe { raw::shared(plan, "plan") }?.plan;
        unsafe { raw::out(bonus, "bonus") }?.write(plan.bonus(pos.into()));
        Ok(())
    })
}

/// Frees a plan, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_roads_free(plan: *mut MargraveRoadPlan) {
    unsafe { raw::free(plan) }
}
