//! Fog of war.

use glob2::{Kind, Resource};
use world::UnitRole;

use super::{BuildingId, Sim, Tick, UnitId};
use crate::space::Zone;
use crate::teams::Teams;

/// How long explorers pass by what has been seen.
const MEMORY_TICKS: Tick = 16_384;

impl Sim {
    /// Reveals the tiles around a unit. Only units make enemy buildings known.
    #[inline]
    pub(super) fn look_around(&mut self, id: UnitId) {
        let (torus, unit) = (self.land.torus, &self.units[id]);
        let sight = if unit.role == UnitRole::Explorer { 3 } else { 1 };
        let (team, zone) = (unit.team, Zone::tile(unit.spot).padded(torus, sight));
        let side = self.land.side(team);
        self.land.reveal(side, zone);
        zone.select(torus, self.land.foreign_buildings(team)).for_each(|spot| {
            self.buildings[self.building_at[spot.index()]].seen_by |= side.0;
        });
    }

    /// Reveals the tiles around a building. Flags and new sites see nothing. Allies do not see
    /// through inns and markets, and whoever is shown an inn does.
    pub(super) fn watch_from(&mut self, id: BuildingId) {
        let (torus, building) = (self.land.torus, &self.buildings[id]);
        let (model, rules) = (building.model, building.model.rules());
        if !model.kind().is_flag() && (!model.is_site() || model.level() > 0) {
            let sight = if model.is_site() { rules.site_sight } else { rules.sight };
            let invited = self.team(building.team).invited;
            let viewers = match model.kind() {
                Kind::Inn if !model.is_site() => invited.with(building.team),
                Kind::Market if !model.is_site() => Teams::default().with(building.team),
                _ => self.land.side(building.team),
            };
            self.land.reveal(viewers, building.footprint().padded(torus, sight));
            self.buildings[id].seen_by |= viewers.0 & invited.0;
        }
    }

    pub(super) fn refresh_vision(&mut self) {
        self.team_ids().for_each(|team| self.land.survey_mut(team).close_fog());
        self.buildings.select(|_| true).into_iter().for_each(|id| self.watch_from(id));
        for team in self.team_ids() {
            let exists = |&kind: &Resource| self.land.torus.any(self.land.crop(team, kind));
            let known = Resource::ALL.into_iter().filter(exists).map(|kind| 1 << kind as u8).sum();
            self.team_mut(team).known_crops = known;
            if self.tick % MEMORY_TICKS < 32 && self.tick > MEMORY_TICKS {
                self.land.survey_mut(team).forget();
            }
        }
    }
}
