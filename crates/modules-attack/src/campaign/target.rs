//! What the army goes for next.

use context::{imap::Influence, prelude::*};

use super::CampaignSettings;

/// How much nearer a target seems if its team is the one that all allies pick.
const JOINT_TILES: i64 = 40;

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
pub(super) struct Survey<'a, 'b> {
    cx: &'a mut Context<'b>,
    settings: &'a CampaignSettings,
    way: FieldKey,
}

impl<'a, 'b> Survey<'a, 'b> {
    pub(super) fn new(cx: &'a mut Context<'b>, settings: &'a CampaignSettings) -> Self {
        Self { way: FieldKey::town(cx.route_to_enemy()), cx, settings }
    }

    /// How far `area` is from the `army` if that is in the field, or else from the town. `None` if
    /// there is no way to it.
    pub(super) fn distance(&mut self, army: Option<Pos>, area: Rect) -> Option<i64> {
        let (steps, _) = self.cx.approach(self.way, area)?;
        Some(army.map_or(steps, |army| self.cx.world.grid().distance(army, area.centre())).into())
    }

    /// The best building; failing that, the nearest unit.
    pub(super) fn choose(&mut self, army: Option<Pos>, shunned: &[(Pos, u32)]) -> Option<Target> {
        let building = self.best_building(army, shunned);
        let area = building.map(|building| self.cx.world.foreign_footprint(&building));
        let area = area.or_else(|| self.nearest_unit(army))?;
        Some(Target { area, building, progress: self.cx.world.tick })
    }

    /// The one that seems nearest, once its risks and its worth are counted in.
    fn best_building(
        &mut self,
        army: Option<Pos>,
        shunned: &[(Pos, u32)],
    ) -> Option<ForeignBuilding> {
        let (world, risks) = (self.cx.world, Risks::new(self.cx.world, self.settings));
        let open =
            world.enemy_buildings().filter(|it| shunned.iter().all(|&(pos, _)| pos != it.pos));
        let rated = open.filter_map(|building| {
            let area = world.foreign_footprint(building);
            let appeal = self.worth(building) + concord(world, building);
            Some((self.distance(army, area)? + risks.at(area.centre()) - appeal, *building))
        });
        rated.min_by_key(|&(tiles, _)| tiles).map(|(_, building)| building)
    }

    fn nearest_unit(&mut self, army: Option<Pos>) -> Option<Rect> {
        let areas = self.cx.world.enemies_on_foot().map(|pos| Rect::square(pos, 1));
        let rated = areas.filter_map(|area| Some((self.distance(army, area)?, area)));
        rated.min_by_key(|&(tiles, _)| tiles).map(|(_, area)| area)
    }

    /// The other buildings within the army's spread of `front`, the best first.
    pub(super) fn beside(&self, front: Pos) -> Vec<Pos> {
        let (world, spread) = (self.cx.world, 1..=self.settings.spread_tiles.get());
        let rated = world.enemy_buildings().filter_map(|building| {
            let centre = world.foreign_footprint(building).centre();
            let distance = world.grid().distance(front, centre);
            spread.contains(&distance).then(|| (i64::from(distance) - self.worth(building), centre))
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort();
        rated.into_iter().map(|(_, centre)| centre).collect()
    }

    fn worth(&self, building: &ForeignBuilding) -> i64 {
        let kind = self.cx.world.catalogue.building(building.kind);
        let worth = kind.and_then(|kind| self.settings.worth_tiles.get(&kind.name));
        worth.filter(|_| building.phase == Phase::Finished).map_or(0, |tiles| tiles.get().into())
    }

    /// Where to gather for an attack on `area`, and the steps from the town to there.
    pub(super) fn rally(&mut self, area: Rect) -> Option<(Pos, u32)> {
        let (steps, door) = self.cx.approach(self.way, area)?;
        let short_of = self.settings.rally_tiles.get().min(steps.saturating_sub(1));
        Some((self.cx.field(self.way)?.path(door).nth(short_of as usize)?, steps - short_of))
    }
}

/// Allies cannot talk, so they agree on an enemy by a rule: the first in number.
fn concord(world: &World, building: &ForeignBuilding) -> i64 {
    let is_joint = !world.allies.is_empty() && world.enemies.iter().min() == Some(&building.team);
    if is_joint { JOINT_TILES } else { 0 }
}

/// How much further away towers and troops make a place seem.
struct Risks<'a> {
    world: &'a World,
    tower_tiles: i64,
    /// The threat map, its worst value, and the tiles which that stands for.
    threat: Option<(Influence, i64, i64)>,
}

impl<'a> Risks<'a> {
    fn new(world: &'a World, settings: &CampaignSettings) -> Self {
        let threat = settings.threat_tiles.get().map(|tiles| {
            let threat = context::threat(world);
            let worst = threat.values().iter().copied().fold(1, Ord::max);
            (threat, worst.into(), tiles.into())
        });
        Self { world, tower_tiles: settings.tower_tiles.get().into(), threat }
    }

    fn at(&self, pos: Pos) -> i64 {
        let dread =
            |(map, worst, tiles): &(Influence, _, i64)| tiles * i64::from(map.get(pos)) / worst;
        self.tower_tiles * i64::from(self.world.towers_over(pos))
            + self.threat.as_ref().map_or(0, dread)
    }
}
