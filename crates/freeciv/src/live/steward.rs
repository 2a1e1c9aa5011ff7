//! One player's network, told what has happened between one save and the next.

use std::collections::BTreeSet;

use grid::{Grid, Pos};
use roadnet::{Event, Network, Planner, Roadbed, Survey};

use super::front::Front;
use super::stalls::Stalls;
use crate::Works;

/// The wants of a way round a stalled tile, of a road up to a city that cannot have one yet, and of
/// a loop. All are below any bonus of a plan.
const BYPASS_WANT: u8 = 45;
const APPROACH_WANT: u8 = 25;
const LOOP_WANT: u8 = 20;
/// Loops keep trips within this percentage of the shortest way.
const LOOP_DETOUR: u32 = 125;
/// The most new tiles that it is worth building to get round one stalled tile.
const BYPASS_TILES: usize = 8;

/// Keeps one player's plan from turn to turn. It is remade only when something has outdated it.
#[derive(Clone, Debug)]
pub struct Steward {
    planner: Planner,
    network: Network,
    /// The map and the player's cities at the last update.
    tiles: Vec<Roadbed>,
    cities: Vec<Pos>,
    promised: Vec<Pos>,
    stalls: Stalls,
    bypasses: Vec<Pos>,
    approaches: Vec<Pos>,
}

impl Steward {
    /// A steward without a plan yet.
    pub fn new(planner: Planner) -> Self {
        Self {
            planner,
            network: Network::new(planner),
            tiles: Vec::new(),
            cities: Vec::new(),
            promised: Vec::new(),
            stalls: Stalls::default(),
            bypasses: Vec::new(),
            approaches: Vec::new(),
        }
    }

    /// The tiles that are left to build, in build order, each with how much it is wanted. After the
    /// plan come the tiles that allies have yet to build for it, ways round the front and round stalled
    /// work, roads up to the cities that wait for a bridge, and in a war loops. With a budget only
    /// the first of these are added. `amend` may add tiles to join or avoid; otherwise pass `Ok`.
    ///
    /// # Errors
    /// Those of `amend` and of [`Network::update`].
    pub fn update(
        &mut self,
        works: &Works,
        amend: impl Fn(Survey) -> Result<Survey, roadnet::Error>,
    ) -> Result<Vec<(Pos, u8)>, roadnet::Error> {
        self.take_note(works);
        let survey = || amend(works.survey()?.under_way(&works.under_way()));
        let is_new = self.network.update(works.save().turn(), survey)?;
        let shared = self.network.plan().map_or(Vec::new(), |plan| works.left_to_allies(plan));
        let mut loops = Vec::new();
        if self.network.budget().is_none() {
            if is_new {
                self.approaches = self.plan_approaches(works, &amend)?;
            }
            let (front, grid) = (Front::of(works), works.grid());
            self.bypasses.retain(|&pos| is_open(&self.tiles, grid, pos));
            let unbuilt = self.planned().iter().chain(&shared).chain(&self.bypasses).copied();
            let unbuilt = unbuilt.filter(|&pos| is_open(&self.tiles, grid, pos)).collect();
            self.stalls.watch(works, &front, &unbuilt);
            self.bypasses = self.plan_bypasses(works, &front, &amend)?;
            loops = self.plan_loops(works, &front, amend)?;
        }

        let planned = self.planned().iter().map(|&pos| (pos, self.network.bonus(pos)));
        let extras = [
            (&shared, BYPASS_WANT),
            (&self.bypasses, BYPASS_WANT),
            (&self.approaches, APPROACH_WANT),
            (&loops, LOOP_WANT),
        ];
        let extras =
            extras.into_iter().flat_map(|(tiles, want)| tiles.iter().map(move |&pos| (pos, want)));
        let mut listed = BTreeSet::new();
        let is_due =
            |&(pos, _): &(Pos, u8)| is_open(&self.tiles, works.grid(), pos) && listed.insert(pos);
        Ok(planned.chain(extras).filter(is_due).collect())
    }

    /// The new tiles of the latest plan, for allies to [count on](Works::counting_on).
    pub fn planned(&self) -> &[Pos] {
        self.network.plan().map_or(&[], roadnet::Plan::new_tiles)
    }

    /// Tells the network how the game differs from the last time.
    fn take_note(&mut self, works: &Works) {
        let grid = works.grid();
        let tiles: Vec<_> =
            (0..grid.area()).map(|tile| works.roadbed(tile, works.limits)).collect();
        for (tile, change) in self.tiles.iter().zip(&tiles).enumerate() {
            self.network.notify(match change {
                (before, now) if before == now => continue,
                (Roadbed::Open(_), Roadbed::Built) => Event::RoadBuilt(grid.pos(tile)),
                (Roadbed::Built, Roadbed::Open(_)) => Event::RoadPillaged,
                _ => Event::MapChanged,
            });
        }
        let mut cities: Vec<_> = works.player().cities.iter().map(|city| city.pos).collect();
        cities.sort_unstable();
        // A city that was another player's barred its tile.
        let was_barred =
            |pos| grid.index(pos).and_then(|at| self.tiles.get(at)) == Some(&Roadbed::Blocked);
        let is_founded = |&pos: &Pos| self.cities.binary_search(&pos).is_err() && !was_barred(pos);
        if cities.iter().any(is_founded) {
            self.network.notify(Event::CityFounded);
        } else if cities != self.cities {
            self.network.notify(Event::CityChangedHands);
        }
        if works.promised != self.promised {
            self.network.notify(Event::MapChanged);
        }
        (self.tiles, self.cities, self.promised) = (tiles, cities, works.promised.clone());
    }

    fn plan_bypasses(
        &self,
        works: &Works,
        front: &Front,
        amend: impl Fn(Survey) -> Result<Survey, roadnet::Error>,
    ) -> Result<Vec<Pos>, roadnet::Error> {
        let stalled = self.stalls.tiles();
        let exposed = front
            .lasting
            .union(&front.frontier)
            .filter(|it| self.cities.binary_search(it).is_err());
        let shunned: BTreeSet<_> = exposed.chain(&stalled).copied().collect();
        let is_used = |&pos: &Pos| self.network.plan().is_some_and(|plan| plan.contains(pos));
        if stalled.is_empty() && !shunned.iter().any(is_used) {
            return Ok(Vec::new());
        }
        let survey = works.survey_avoiding(&shunned)?;
        let survey = amend(survey)?.promised(self.planned());
        let plan = self.planner.replan(&survey, &self.bypasses)?;
        let short = plan.links().filter(|link| link.len() <= BYPASS_TILES);
        // A bypass that has stalled itself is still wanted, or it would be forgotten and planned again.
        let stuck = self
            .bypasses
            .iter()
            .filter(|pos| stalled.contains(pos) && !plan.new_tiles().is_empty());
        Ok(short.flatten().chain(stuck).copied().collect())
    }

    /// In a war one lost city or pillaged road splits a tree, so spare hands add other ways.
    fn plan_loops(
        &self,
        works: &Works,
        front: &Front,
        amend: impl Fn(Survey) -> Result<Survey, roadnet::Error>,
    ) -> Result<Vec<Pos>, roadnet::Error> {
        let left = self.planned().iter().filter(|&&pos| is_open(&self.tiles, works.grid(), pos));
        let is_possible = self.cities.len() <= Planner::MAX_SHORTCUT_CITIES;
        if !front.is_near_a_city || !is_possible || left.count() >= works.workers().count() {
            return Ok(Vec::new());
        }
        let survey = amend(works.survey()?)?.promised(self.planned()).promised(&self.bypasses);
        let plan = self.planner.max_detour(LOOP_DETOUR).replan(&survey, &works.under_way())?;
        Ok(plan.new_tiles().iter().copied().filter(|pos| !front.passing.contains(pos)).collect())
    }

    fn plan_approaches(
        &self,
        works: &Works,
        amend: impl Fn(Survey) -> Result<Survey, roadnet::Error>,
    ) -> Result<Vec<Pos>, roadnet::Error> {
        let grid = works.grid();
        let tile = |pos| grid.index(pos).map_or(Roadbed::Blocked, |tile| self.tiles[tile]);
        let is_waiting = |&city: &Pos| tile(city) == Roadbed::Blocked;
        if !self.cities.iter().any(is_waiting) {
            return Ok(Vec::new());
        }
        let survey = amend(Survey::new(grid, &self.cities, tile)?)?
            .promised(self.planned())
            .promised(&self.promised);
        Ok(self.planner.replan(&survey, &self.approaches)?.new_tiles().into())
    }
}

fn is_open(tiles: &[Roadbed], grid: Grid, pos: Pos) -> bool {
    grid.index(pos).is_some_and(|tile| matches!(tiles[tile], Roadbed::Open(_)))
}
