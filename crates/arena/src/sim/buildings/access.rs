//! Which units can get to which buildings, as the game reckons it.

use crate::sim::slots::ShortList;
use glob2::Kind;

use super::Building;
use crate::land::{Gait, Land};
use crate::sim::{BuildingId, MAX_PATH, Sim, UnitId};
use crate::space::{Board, Spot, Tiles, Zone};

/// The game keeps a small distance map of this many tiles each way from a building.
const SURROUNDINGS: u8 = 15;

impl Building {
    /// The tiles over which units come to it. Warriors come through enemy buildings too.
    fn approaches<'a>(&self, land: &'a Land, swims: bool) -> impl Tiles + use<'a> {
        let passable = land.passable(Gait { team: self.team, swims });
        let foreign = land.foreign_buildings(self.team);
        let storms = if self.kind() == Kind::WarFlag { u64::MAX } else { 0 };
        move |word| passable(word) | foreign(word) & storms
    }
}

impl Sim {
    /// The steps between a building or flag and each of the `count` nearest of `units` that can get
    /// there. Swimmers are counted apart.
    pub(super) fn walks_to(
        &mut self,
        id: BuildingId,
        units: &[UnitId],
        count: usize,
    ) -> Vec<(UnitId, u32)> {
        let (land, torus, building) = (&self.land, self.land.torus, &self.buildings[id]);
        let mut walks = Vec::new();
        for swims in [false, true] {
            let units = units
                .iter()
                .map(|&unit| &self.units[unit])
                .filter(|unit| unit.gait().swims == swims);
            let count = count.min(units.clone().count());
            if count > 0 {
                let marks = Board::of(torus, units.map(|unit| Zone::tile(unit.spot)));
                let sought = (building.approaches(land, swims), marks.tiles());
                let search = self.flood.search(torus, building.zone(torus), sought, MAX_PATH);
                walks.extend(
                    search.take(count).map(|hit| (self.unit_at[hit.spot.index()], hit.steps)),
                );
            }
        }
        walks.retain(|&(unit, steps)| !self.is_overlooked(id, unit, steps));
        walks
    }

    /// Which of `hosts` a unit can walk to soonest within `reach` steps, and its route there.
    pub(in crate::sim) fn nearest_on_foot(
        &mut self,
        id: UnitId,
        mut hosts: ShortList<BuildingId>,
        reach: u32,
    ) -> Option<(BuildingId, Vec<Spot>)> {
        let (torus, mut route) = (self.land.torus, Vec::new());
        while !hosts.is_empty() {
            let unit = &self.units[id];
            let doors =
                Board::of(torus, hosts.iter().map(|&host| self.buildings[host].footprint()));
            let sought = (self.land.passable(unit.gait()), doors.tiles());
            let mut search =
                self.flood.search(torus, Zone::tile(unit.spot), sought, reach.min(MAX_PATH));
            let hit = search.next()?;
            search.trace(hit, &mut route);
            let host = self.building_at[hit.spot.index()];
            if !self.is_overlooked(host, id, hit.steps) {
                return Some((host, route));
            }
            hosts.retain(|&mut other| other != host);
        }
        None
    }

    /// Whether a unit `steps` from a building counts as cut off from it. For a unit in a building's
    /// surroundings the game looks at those alone, and so misses a way round that leaves them.
    fn is_overlooked(&mut self, id: BuildingId, unit: UnitId, steps: u32) -> bool {
        let (torus, building, unit) = (self.land.torus, &self.buildings[id], &self.units[unit]);
        let surroundings = Zone::tile(building.spot).padded(torus, SURROUNDINGS);
        if steps <= SURROUNDINGS.into() || !surroundings.contains(torus, unit.spot) {
            return false;
        }
        let (near, mark) =
            (Board::of(torus, [surroundings]), Board::of(torus, [Zone::tile(unit.spot)]));
        let approaches = building.approaches(&self.land, unit.gait().swims);
        let sought = (|word| approaches(word) & near[word], mark.tiles());
        self.flood.search(torus, building.zone(torus), sought, MAX_PATH).next().is_none()
    }
}
