//! Towers and their bullets.

use std::cmp::Reverse;

use glob2::{Gun, Kind, Resource};
use world::{TeamId, UnitRole};

use super::{Building, Bullet};
use crate::sim::units::Unit;
use crate::sim::{BuildingId, Sim, Tick};
use crate::space::{Spot, Zone};

/// A tower with nothing to shoot at looks again after this many ticks.
const WATCH_TICKS: u8 = 2;

/// Ticks that a bullet takes to a tile `gap` tiles from its tower's edge.
fn flight(gun: Gun, gap: u32) -> Tick {
    Tick::from((gap + 1) * 8192 / u32::from(gun.speed))
}

/// The tile that a tower fires at, of enemy `units` and the tiles of enemy `buildings`. `gap` is the
/// distance from its edge.
fn choose(
    units: &[&Unit],
    buildings: impl Iterator<Item = Spot>,
    gap: impl Fn(Spot) -> u32,
) -> Option<Spot> {
    // The strongest warrior; of equals the nearest to death, and then the nearest.
    let warriors = units.iter().filter(|unit| unit.role == UnitRole::Warrior);
    let warrior = warriors.min_by_key(|unit| (Reverse(unit.strength()), unit.hp, gap(unit.spot)));
    if let Some(warrior) = warrior {
        return Some(warrior.spot);
    }
    let is_nearer_than_any_unit =
        |&spot: &Spot| units.iter().all(|unit| gap(spot) < gap(unit.spot));
    let building = buildings.min_by_key(|&spot| gap(spot)).filter(is_nearer_than_any_unit);
    building.or_else(|| units.iter().min_by_key(|unit| unit.hp).map(|unit| unit.spot))
}

impl Sim {
    pub(super) fn shoot(&mut self, id: BuildingId) {
        let tower = &mut self.buildings[id];
        let Some(gun) = tower.gun() else { return };
        if tower.bullets <= gun.magazine - gun.shots_per_stone && tower.take(Resource::Stone, 1) {
            tower.bullets += gun.shots_per_stone;
        }
        if tower.countdown > 0 || tower.bullets == 0 {
            tower.countdown = tower.countdown.saturating_sub(1);
            return;
        }
        let aim = self.aim(&self.buildings[id], gun);
        let tower = &mut self.buildings[id];
        tower.countdown = WATCH_TICKS - 1;
        if let Some((target, gap)) = aim {
            (tower.bullets, tower.countdown) = (tower.bullets - 1, gun.reload - 1);
            let lands = self.tick + flight(gun, gap);
            self.bullets.push(Bullet { origin: tower.spot, target, lands, damage: gun.damage });
        }
    }

    /// The best tile to fire at, and its gap from the tower. A unit must be there long enough.
    fn aim(&self, tower: &Building, gun: Gun) -> Option<(Spot, u32)> {
        let (torus, layers) = (self.land.torus, &self.land.layers);
        let (range, foreign) =
            (tower.footprint().padded(torus, gun.range), self.land.foreign(tower.team));
        if !range.meets(torus, |word| foreign(word) | layers.air[word]) {
            return None;
        }
        let gap = |spot| {
            let (dx, dy) = torus.delta(tower.spot, spot);
            (-dx).max(dx - 1).max(-dy).max(dy - 1).unsigned_abs()
        };
        let walking = range.select(torus, foreign).filter_map(|spot| self.unit_on(spot));
        let flying =
            range.select(torus, layers.air.tiles()).filter_map(|spot| self.explorer_on(spot));
        let will_be_hit = |unit: &Unit| unit.action_ends > self.tick + flight(gun, gap(unit.spot));
        let units = walking.chain(flying).map(|id| &self.units[id]);
        let units: Vec<_> = units
            .filter(|unit| !self.land.side(tower.team).has(unit.team) && will_be_hit(unit))
            .collect();
        let buildings = range.select(torus, self.land.foreign_buildings(tower.team));
        let target = choose(&units, buildings, gap)?;
        Some((target, gap(target)))
    }

    pub(in crate::sim) fn land_bullets(&mut self) {
        let now = self.tick;
        let landed: Vec<_> = self.bullets.extract_if(.., |bullet| bullet.lands <= now).collect();
        for Bullet { origin, target, damage, .. } in landed {
            let flying = || self.land.layers.air.has(target).then(|| self.explorer_on(target))?;
            let team = if let Some(victim) = self.unit_on(target).or_else(flying) {
                self.units[victim].suffer(damage.into());
                self.units[victim].team
            } else if let Some(victim) = self.building_on(target) {
                self.buildings[victim].suffer(damage.into());
                let Building { team, hp, .. } = self.buildings[victim];
                if hp <= 0 {
                    self.destroy(victim);
                }
                team
            } else {
                continue;
            };
            // The victims see where the shot came from.
            let torus = self.land.torus;
            self.land.survey_mut(team).reveal(torus, Zone::square(origin, 2).padded(torus, 1));
        }
    }

    /// The reach, with a margin, of an enemy tower that has `spot` within it.
    pub(in crate::sim) fn tower_covering(&self, spot: Spot, team: TeamId) -> Option<Zone> {
        let torus = self.land.torus;
        let towers = self.buildings.iter().filter(|(_, tower)| {
            tower.is_open(Kind::Tower) && !self.land.side(team).has(tower.team)
        });
        let mut reaches = towers
            .filter_map(|(_, tower)| Some(tower.footprint().padded(torus, tower.gun()?.range + 1)));
        reaches.find(|reach| reach.contains(torus, spot))
    }
}
