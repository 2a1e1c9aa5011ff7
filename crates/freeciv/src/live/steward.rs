//! One player's network, told what has happened between one save and the next.

use std::collections::BTreeSet;

use grid::Pos;
use roadnet::{Event, Network, Planner, Roadbed, Survey};

use super::stalls::Stalls;
use crate::Works;

/// The wants of a way round a stalled tile, and of a road up to a city that cannot have one yet.
/// Both are below any bonus of a plan.
const BYPASS_WANT: u8 = 45;
const APPROACH_WANT: u8 = 25;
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
            stalls: Stalls::default(),
            bypasses: Vec::new(),
            approaches: Vec::new(),
        }
    }

    /// The tiles that are left to build, in build order, each with how much it is wanted. After the
    /// plan come ways round the tiles where work has stalled, and then roads up to the cities that wait
    /// for a bridge, so that they are joined as soon as it is known. `amend` may add tiles to join or avoid; otherwise pass `Ok`.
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
        if self.network.update(works.save().turn(), survey)? {
            self.approaches = self.plan_approaches(works, &amend)?;
        }
        let is_open = |pos: &Pos| {
            works
                .grid()
                .index(*pos)
                .is_some_and(|tile| matches!(self.tiles[tile], Roadbed::Open(_)))
        };
        self.bypasses.retain(is_open);
        let unbuilt =
            self.planned().iter().chain(&self.bypasses).copied().filter(is_open).collect();
        self.stalls.watch(works, &unbuilt);
        self.bypasses = self.plan_bypasses(works, amend)?;

        let planned = self.planned().iter().map(|&pos| (pos, self.network.bonus(pos)));
        let bypasses = self.bypasses.iter().map(|&pos| (pos, BYPASS_WANT));
        let approaches = self.approaches.iter().map(|&pos| (pos, APPROACH_WANT));
        let (wanted, mut listed) = (planned.chain(bypasses).chain(approaches), BTreeSet::new());
        Ok(wanted.filter(|(pos, _)| is_open(pos) && listed.insert(*pos)).collect())
    }

    fn planned(&self) -> &[Pos] {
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
        (self.tiles, self.cities) = (tiles, cities);
    }

    fn plan_bypasses(
        &self,
        works: &Works,
        amend: impl Fn(Survey) -> Result<Survey, roadnet::Error>,
    ) -> Result<Vec<Pos>, roadnet::Error> {
        let stalled = self.stalls.tiles();
        if stalled.is_empty() {
            return Ok(Vec::new());
        }
        let survey = amend(works.survey()?)?.avoid(&stalled).promised(self.planned());
        let plan = self.planner.replan(&survey, &self.bypasses)?;
        let short = plan.links().filter(|link| link.len() <= BYPASS_TILES);
        // A bypass that has stalled itself is still wanted, or it would be forgotten and planned again.
        let stuck = self
            .bypasses
            .iter()
            .filter(|pos| stalled.contains(pos) && !plan.new_tiles().is_empty());
        Ok(short.flatten().chain(stuck).copied().collect())
    }

    fn plan_approaches(
        &self,
        works: &Works,
        amend: impl Fn(Survey) -> Result<Survey, roadnet::Error>,
    ) -> Result<Vec<Pos>, roadnet::Error> {
        let grid = works.grid();
        let tile = |pos| grid.index(pos).map_or(Roadbed::Blocked, |tile| self.tiles[tile]);
        if self.cities.iter().all(|&city| tile(city) != Roadbed::Blocked) {
            return Ok(Vec::new());
        }
        let survey = amend(Survey::new(grid, &self.cities, tile)?)?.promised(self.planned());
        Ok(self.planner.replan(&survey, &self.approaches)?.new_tiles().into())
    }
}
