//! What the army goes for next.

use context::{
    Context, FieldKey, Fields, Route, Source,
    imap::Influence,
    world::{BuildingRole, ForeignBuilding, Phase, Pos, Rect, UnitRole, World},
};

use super::CampaignSettings;

/// An enemy building, or the place where an enemy unit was seen.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Target {
    pub(super) area: Rect,
    pub(super) building: Option<ForeignBuilding>,
    /// When it was chosen or last lost hit points.
    pub(super) progress: u32,
}

impl Target {
    /// Takes note of damage. `None` if it is no building, or one that is gone.
    pub(super) fn follow(mut self, world: &World) -> Option<Self> {
        let before = self.building?;
        let mut now =
            *world.enemy_buildings().find(|now| (now.id, now.pos) == (before.id, before.pos))?;
        if now.hp.zip(before.hp).is_some_and(|(now, before)| now < before) {
            self.progress = world.tick;
        }
        now.hp = now.hp.or(before.hp);
        self.building = Some(now);
        Some(self)
    }
}

/// Ranks the targets in reach.
pub(super) struct Survey<'a> {
    world: &'a World,
    settings: &'a CampaignSettings,
    fields: &'a mut Fields,
    route: FieldKey,
}

impl<'a> Survey<'a> {
    pub(super) fn new(cx: &'a mut Context, settings: &'a CampaignSettings) -> Self {
        let is_overseas = cx.is_enemy_overseas();
        let route = FieldKey::new(
            Source::OwnBuildings,
            if is_overseas { Route::Swimming } else { Route::Walking },
        );
        Self { world: cx.world, settings, fields: cx.fields, route }
    }

    pub(super) fn approach(&mut self, area: Rect) -> Option<(u32, Pos)> {
        let reach = self.settings.reach_tiles.get();
        let approach = self.fields.approach(self.world, self.route, area);
        approach.filter(|&(steps, _)| reach == 0 || steps <= reach)
    }

    /// The best building by distance, worth and risk; failing that, the nearest ground unit.
    /// Distance counts from the `army` if it is in the field, or else from the town.
    pub(super) fn choose(&mut self, army: Option<Pos>, shunned: &[(Pos, u32)]) -> Option<Target> {
        let world = self.world;
        let buildings =
            world.enemy_buildings().filter(|b| shunned.iter().all(|&(pos, _)| pos != b.pos));
        let threat = (self.settings.threat_tiles.get() > 0).then(|| context::threat(world));
        let worst = threat.iter().flat_map(Influence::values).copied().max().unwrap_or(0).max(1);
        let buildings = buildings.filter_map(|building| {
            let area = world.foreign_footprint(building);
            let felt = threat.as_ref().map_or(0, |threat| threat.get(area.centre()));
            let dread =
                i64::from(self.settings.threat_tiles.get()) * i64::from(felt) / i64::from(worst);
            Some((
                self.distance(army, area)? + self.risk(area) + dread
                    - self.worth(building)
                    - self.concord(building),
                area,
                Some(*building),
            ))
        });
        let best = buildings.min_by_key(|best| best.0).or_else(|| {
            let units =
                world.enemy_units(UnitRole::Worker).chain(world.enemy_units(UnitRole::Warrior));
            let areas = units.map(|unit| Rect::square(unit.pos, 1));
            areas
                .filter_map(|area| Some((self.distance(army, area)?, area, None)))
                .min_by_key(|best| best.0)
        });
        best.map(|(_, area, building)| Target { area, building, progress: world.tick })
    }

    /// The other buildings within the army's spread of `front`, the best first.
    pub(super) fn beside(&self, front: Pos) -> Vec<Pos> {
        let (world, spread) = (self.world, 1..=self.settings.spread_tiles.get());
        let rated = world.enemy_buildings().filter_map(|building| {
            let centre = world.foreign_footprint(building).centre();
            let distance = world.grid().distance(front, centre);
            spread.contains(&distance).then(|| (i64::from(distance) - self.worth(building), centre))
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort();
        rated.into_iter().map(|(_, centre)| centre).collect()
    }

    fn distance(&mut self, army: Option<Pos>, area: Rect) -> Option<i64> {
        let (steps, _) = self.approach(area)?;
        Some(army.map_or(steps, |army| self.world.grid().distance(army, area.centre())).into())
    }

    fn worth(&self, building: &ForeignBuilding) -> i64 {
        let kind = self
            .world
            .catalogue
            .building(building.kind)
            .filter(|_| building.phase == Phase::Finished);
        kind.and_then(|kind| self.settings.worth_tiles.get(&kind.name))
            .map_or(0, |tiles| tiles.get().into())
    }

    /// Allies cannot talk, so they agree on an enemy by a rule.
    fn concord(&self, building: &ForeignBuilding) -> i64 {
        let is_joint = !self.world.allies.is_empty()
            && self.world.enemies.iter().min() == Some(&building.team);
        if is_joint { self.settings.joint_tiles.get().into() } else { 0 }
    }

    fn risk(&self, area: Rect) -> i64 {
        let world = self.world;
        let covers = |tower: &&ForeignBuilding| {
            let range =
                world.catalogue.level(tower.kind, tower.level).map_or(0, |level| level.range);
            world.catalogue.building_role(tower.kind) == BuildingRole::Shoots
                && tower.phase == Phase::Finished
                && world
                    .foreign_footprint(tower)
                    .padded_on(world.grid(), range.into())
                    .contains(world.grid(), area.centre())
        };
        world.enemy_buildings().filter(covers).count() as i64
            * i64::from(self.settings.tower_tiles.get())
    }

    /// Where to gather for an attack on `area`, and the steps from the town to there.
    pub(super) fn rally(&mut self, area: Rect) -> Option<(Pos, u32)> {
        let (steps, door) = self.approach(area)?;
        let short_of = self.settings.rally_tiles.get().min(steps.saturating_sub(1));
        Some((self.fields.peek(self.route)?.path(door).nth(short_of as usize)?, steps - short_of))
    }
}
