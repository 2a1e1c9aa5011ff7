//! Many units at once: tick by tick, or planned ahead.

use std::collections::{BTreeMap, BTreeSet};

use crowds::{Following, Goal, Job, Planner, Status, Unit};
use grid::{Pos, Terrain};
use wasm_bindgen::prelude::*;

use crate::fault::{Fault, Result};
use crate::map::{Map, Settings, paint};
use crate::places::Places;

#[derive(Clone, Copy)]
enum Arrival {
    Around,
    On,
    Beside,
}

/// What is kept of a unit between ticks.
struct Member {
    goal: Option<Goal>,
    status: Status,
}

#[wasm_bindgen]
pub struct Crowd {
    terrain: Terrain,
    steering: crowds::Crowd,
    members: BTreeMap<u32, Member>,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, settings: &Settings, following: bool) -> Result<Self> {
        let terrain = map.terrain(settings)?;
        let following = if following { Following::Allowed } else { Following::Forbidden };
        let crowd = crowds::Crowd::new(terrain.grid(), terrain.movement())?;
        Ok(Self { terrain, steering: crowd.with_following(following), members: BTreeMap::new() })
    }

    pub fn send(&mut self, ids: &[u32], tiles: &[i32], arrive: &str) -> Result<()> {
        let choices =
            [("around", Arrival::Around), ("on", Arrival::On), ("beside", Arrival::Beside)];
        let tiles = self.terrain.layout().tiles(tiles)?;
        let goal = match (grid::choose("arrive", arrive, &choices)?, &tiles[..]) {
            (Arrival::Around, &[tile]) => Goal::around(tile),
            (Arrival::Beside, _) => Goal::any_of(tiles).beside(),
            _ => Goal::any_of(tiles),
        };
        let member = || Member { goal: Some(goal.clone()), status: Status::Moving };
        self.members.extend(ids.iter().map(|&id| (id, member())));
        Ok(())
    }

    pub fn stop(&mut self, ids: &[u32]) {
        self.members
            .extend(ids.iter().map(|&id| (id, Member { goal: None, status: Status::Idle })));
    }

    pub fn tick(
        &mut self,
        positions: &[i32],
        ids: &[u32],
        holding: &[u32],
        foreign: &[i32],
    ) -> Result<Vec<i32>> {
        let (layout, holding) = (self.terrain.layout(), BTreeSet::from_iter(holding));
        let show = |(id, pos): (&u32, Pos)| {
            let mut unit = Unit::new((*id).into(), pos);
            unit.goal = self.members.get(id).and_then(|member| member.goal.clone());
            unit.holds = holding.contains(id);
            unit
        };
        let mut units: Vec<_> = ids.iter().zip(layout.tiles(positions)?).map(show).collect();
        units.extend(layout.tiles(foreign)?.into_iter().map(Unit::foreign));
        let steps = self.steering.tick(&units).map_err(|error| error.in_terms_of(layout))?;

        let own_units = units.iter().zip(steps).take(ids.len());
        let next = layout.pairs(own_units.map(|(unit, step)| step.to.unwrap_or(unit.pos)));
        let members = units.into_iter().zip(steps);
        let members = members.map(|(unit, step)| Member { goal: unit.goal, status: step.status });
        self.members = ids.iter().copied().zip(members).collect();
        Ok(next)
    }

    #[wasm_bindgen(unchecked_return_type = "import('../js/crowds.js').Status")]
    pub fn status(&self, id: u32) -> Result<String> {
        let unknown = || Fault(format!("the crowd knows no unit with the id {id}"));
        let name = match self.members.get(&id).ok_or_else(unknown)?.status {
            Status::Moving => "moving",
            Status::Arrived => "arrived",
            Status::Blocked => "blocked",
            Status::Unreachable => "unreachable",
            Status::GoalBarred => "goal-barred",
            Status::Holding => "holding",
            _ => "idle",
        };
        Ok(name.into())
    }

    /// The index of each unit's job, or -1.
    pub fn assign(&self, positions: &[i32], jobs: &[i32]) -> Result<Vec<i32>> {
        let layout = self.terrain.layout();
        let units = (0..).zip(layout.tiles(positions)?).map(|(id, pos)| Unit::new(id, pos));
        let jobs: Vec<_> = layout.tiles(jobs)?.into_iter().map(Job::new).collect();
        let chosen = self.steering.assign(&units.collect::<Vec<_>>(), &jobs)?;
        Ok(chosen.into_iter().map(|job| job.map_or(-1, |job| job as i32)).collect())
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, area: &[i32], cost: u16) -> Result<()> {
        let area = paint(&mut self.terrain, area, cost)?;
        Ok(self.steering.update(area, self.terrain.movement())?)
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        let mut areas = map.replace(&mut self.terrain)?.into_iter();
        Ok(areas.try_for_each(|area| self.steering.update(area, self.terrain.movement()))?)
    }
}

#[wasm_bindgen(js_name = planTrips, unchecked_return_type = "Int32Array[] | undefined")]
pub fn plan_trips(
    map: &Map,
    settings: &Settings,
    starts: &[i32],
    goals: &[i32],
    work: u32,
) -> Result<JsValue> {
    let terrain = map.terrain(settings)?;
    let layout = terrain.layout();
    let trips: Vec<_> = layout.tiles(starts)?.into_iter().zip(layout.tiles(goals)?).collect();
    let planned = Planner::new(layout.grid(), terrain.movement(), &trips)
        .and_then(|mut planner| planner.advance(work.into()).map(|_| planner.plan()));
    let Some(plan) = planned.map_err(|error| error.in_terms_of(layout))? else {
        return Ok(JsValue::UNDEFINED);
    };
    let paths = plan.paths().iter().map(|path| layout.pairs(path.iter().copied()).into());
    Ok(paths.collect::<Vec<JsValue>>().into())
}
