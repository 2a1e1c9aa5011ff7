//! The game as players and reports see it.

use glob2::{Resource, unit_kind};
use orders::Needs;
use world::{Footing, ForeignBuilding, ForeignUnit, Grid, KnownTile, Layer, TeamId, World};

use super::buildings::Building;
use super::units::{Job, Unit};
use super::{BuildingId, Sim};
use crate::space::Spot;
use crate::teams::Teams;

fn public(id: BuildingId) -> world::BuildingId {
    world::BuildingId(id.0.into())
}

impl Sim {
    pub(crate) fn grid(&self) -> Grid {
        self.land.torus.grid()
    }

    pub(crate) fn blank_world(&self, team: TeamId) -> World {
        let start = self.land.torus.pos(self.team(team).start);
        World::new(glob2::catalogue(), self.grid(), team, start)
    }

    pub(crate) fn first_world(&mut self, team: TeamId) -> World {
        let mut world = self.blank_world(team);
        world.tick = self.clock();
        self.refresh(team, &Needs::pieces_and_rows(0..u32::MAX), &mut world);
        world
    }

    pub(crate) fn refresh(&mut self, team: TeamId, needs: &Needs, world: &mut World) {
        if needs.pieces {
            self.refresh_pieces(team, world);
        }
        let torus = self.land.torus;
        let first_word = |row: u32| row.min(torus.height()) as usize * torus.words_per_row();
        for word in first_word(needs.rows.start)..first_word(needs.rows.end) {
            for spot in
                Spot::all_in(word, std::mem::take(&mut self.land.survey_mut(team).stale[word]))
            {
                let mut tile = self.land.tile(spot, team);
                if !self.land.survey(team).discovered.has(spot) {
                    (tile.terrain, tile.resource) = (Footing::Unknown, None);
                }
                world.map.set(torus.pos(spot), tile);
            }
        }
    }

    fn refresh_pieces(&self, team: TeamId, world: &mut World) {
        let (torus, visible) = (self.land.torus, &self.land.survey(team).visible);
        let side = self.land.side(team);
        let others = self.team_ids().filter(|&other| other != team && self.is_alive(other));
        world.enemies.clear();
        world.enemies.extend(others.clone().filter(|&other| !side.has(other)));
        world.allies.clear();
        world.allies.extend(others.filter(|&other| side.has(other)));
        world.set_tally("deserters", self.team(team).deserters);
        world.set_tally("site_ban", self.team(team).banned_until.saturating_sub(self.tick) as u32);

        world.units.clear();
        world.foreign_units.clear();
        for (_, unit) in self.units.iter() {
            if unit.team == team {
                world.units.push(self.unit_in_view(unit));
            } else if visible.has(unit.spot) && !unit.is_indoors() {
                world.foreign_units.push(ForeignUnit::new(
                    unit.team,
                    unit_kind(unit.role),
                    torus.pos(unit.spot),
                ));
            }
        }

        world.buildings.clear();
        world.foreign_buildings.clear();
        for (id, building) in self.buildings.iter() {
            if building.team == team {
                world.buildings.push(self.building_in_view(id, building));
            } else if (Teams(building.seen_by).has(team) || side.has(building.team))
                && !building.kind().is_flag()
            {
                let mut seen = ForeignBuilding::new(
                    building.team,
                    public(id),
                    building.kind().id(),
                    torus.pos(building.spot),
                );
                (seen.level, seen.phase) = (building.model.level(), building.phase());
                seen.hp = building
                    .footprint()
                    .meets(torus, visible.tiles())
                    .then_some(building.hp.max(0) as u32);
                world.foreign_buildings.push(seen);
            }
        }
    }

    pub(crate) fn tiles(&self, team: TeamId) -> Layer<KnownTile> {
        Layer::from_fn(self.grid(), |pos| self.land.tile(self.land.torus.spot(pos), team))
    }

    pub(crate) fn units_in_view(&self, team: TeamId) -> impl Iterator<Item = world::Unit> {
        self.units_of(team).map(|(_, unit)| self.unit_in_view(unit))
    }

    pub(crate) fn buildings_in_view(&self, team: TeamId) -> impl Iterator<Item = world::Building> {
        self.buildings_of(team).map(|(id, building)| self.building_in_view(id, building))
    }

    #[inline]
    fn unit_in_view(&self, unit: &Unit) -> world::Unit {
        let pos = self.land.torus.pos(unit.spot);
        let mut view = world::Unit::new(unit_kind(unit.role), pos, unit.hp.max(0) as u32);
        (view.condition, view.skills) = (unit.condition, unit.skills);
        view.under_attack = self.tick < unit.alarm_until;
        view.job = match unit.job {
            Job::Idle => world::Job::Idle,
            Job::Supply(id, _) | Job::Flag(id) => world::Job::Working(public(id)),
            Job::Visit(id) => world::Job::Visiting(public(id)),
        };
        view
    }

    #[inline]
    fn building_in_view(&self, id: BuildingId, building: &Building) -> world::Building {
        let pos = self.land.torus.pos(building.spot);
        let mut view =
            world::Building::new(public(id), building.kind().id(), pos, building.hp.max(0) as u32);
        (view.level, view.phase) = (building.model.level(), building.phase());
        view.stock = Resource::ALL.map(Resource::id).into_iter().zip(building.stock).collect();
        (view.staff_wanted, view.precedence) = (building.staff_wanted, building.precedence);
        (view.staff, view.guests) = (building.books.staff as u8, building.books.guests as u8);
        (view.ratios, view.radius, view.min_level) =
            (building.ratios, building.radius, building.min_level);
        view.under_attack = self.tick < building.alarm_until;
        view
    }
}
