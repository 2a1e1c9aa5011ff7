mod settings;

use context::prelude::*;
pub use settings::{AttackLevel, AttackSettings};

const TRAINS_WARRIORS: BuildingRole = BuildingRole::Trains(Ability::Fight);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Raid {
    flag: Handle,
    target: ForeignBuilding,
    warriors: u32,
}

/// Fights one random enemy until it dies, with a flag on each of a few of its buildings.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Attack {
    settings: AttackSettings,
    enemy: Option<TeamId>,
    level: u8,
    raids: Vec<Raid>,
}

impl Attack {
    /// The module, with no enemy chosen.
    ///
    /// # Errors
    /// If the settings name a kind of building that is not in `catalogue`.
    pub fn new(settings: AttackSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        for name in &settings.order {
            UnknownKind::check_building(catalogue, name)?;
        }
        Ok(Self { settings, enemy: None, level: 0, raids: Vec::new() })
    }

    fn choose_enemy(&mut self, cx: &mut Context) {
        let enemies = &cx.world.enemies;
        if self.enemy.is_none_or(|enemy| !enemies.contains(&enemy)) {
            for raid in self.raids.drain(..) {
                cx.remove(raid.flag, Reason::TargetGone);
            }
            self.enemy = enemies.get(cx.dice.below(enemies.len() as u32) as usize).copied();
        }
    }

    fn warriors(&self, units: u32) -> Demand {
        Demand::of(Task::Fight, self.settings.priority, units).at_level(self.level)
    }

    fn choose_level(&self, world: &World) -> u8 {
        match self.settings.level {
            AttackLevel::Mean => {
                let levels =
                    world.units_of(UnitRole::Warrior).map(|unit| unit.skills[Ability::Fight]);
                let (count, sum) = (levels.clone().count(), levels.map(usize::from).sum::<usize>());
                (2 * sum + count).checked_div(2 * count).unwrap_or(0) as u8
            }
            AttackLevel::BestTraining => {
                let best = world.finished(TRAINS_WARRIORS).map(|building| building.level).max();
                best.map_or(0, |level| level.saturating_add(1))
            }
        }
    }

    fn request(&self, cx: &mut Context) {
        let owned = cx.world.count(UnitRole::Warrior);
        let chunk = self.settings.chunk_warriors.get();
        let total = owned - owned % chunk + chunk + self.settings.standing_order_warriors.get();
        cx.request(self.warriors(total.min(self.settings.army_warriors.get())));
    }

    /// The warriors that it is granted and has on no flag.
    fn available(&self, cx: &Context) -> u32 {
        let busy = self.raids.iter().map(|raid| raid.warriors);
        busy.fold(cx.grant(self.warriors(0)), u32::saturating_sub)
    }

    fn launch(&mut self, cx: &mut Context) {
        self.level = self.choose_level(cx.world);
        if !cx.world.finished(TRAINS_WARRIORS).any(|building| has_a_door(cx.world, building)) {
            return;
        }
        self.request(cx);
        let mut available = self.available(cx);
        if available < self.settings.launch_warriors.get() {
            return;
        }
        for target in self.targets(cx) {
            let is_full = self.raids.len() as u32 >= self.settings.most_flags.get();
            if is_full || available < self.settings.least_warriors.get() {
                break;
            }
            let footprint = cx.world.foreign_footprint(&target);
            let (warriors, reason) = self.size(cx.world, footprint, available);
            let zone = footprint.padded_on(cx.world.grid(), self.settings.padding_tiles.get());
            let demand = self.warriors(warriors);
            if let Some(flag) = cx.keep_flag(None, zone.centre(), zone.width / 2, demand, reason) {
                self.raids.push(Raid { flag, target, warriors });
                available -= warriors;
            }
        }
    }

    /// The enemy's finished buildings that have no flag yet: by kind, and shuffled within a kind.
    fn targets(&self, cx: &mut Context) -> Vec<ForeignBuilding> {
        let world = cx.world;
        let mut targets = world.foreign_buildings.clone();
        targets.retain(|target| {
            Some(target.team) == self.enemy
                && target.phase == Phase::Finished
                && self.raids.iter().all(|raid| raid.target.id != target.id)
                && self.can_reach(cx, target)
        });
        cx.dice.shuffle(&mut targets);
        targets.sort_by_cached_key(|target| {
            let name = world.catalogue.building(target.kind).map(|kind| &kind.name);
            self.settings.order.iter().position(|listed| Some(listed) == name).unwrap_or(usize::MAX)
        });
        targets
    }

    /// Whether the warriors can walk there or, if enough of them can, swim.
    fn can_reach(&self, cx: &mut Context, target: &ForeignBuilding) -> bool {
        let route = Route::of(cx.world, UnitRole::Warrior, self.settings.least_warriors.get());
        cx.approach(FieldKey::town(route), cx.world.foreign_footprint(target)).is_some()
    }

    /// One warrior for each enemy ground unit in the wider zone, within the limits.
    fn size(&self, world: &World, footprint: Rect, available: u32) -> (u32, Reason) {
        let zone = footprint.padded_on(world.grid(), self.settings.examine_tiles.get());
        let near = world.enemies_on_foot().filter(|&pos| zone.contains(world.grid(), pos));
        let defenders = near.count() as u32;
        let wanted = defenders.max(self.settings.least_warriors.get());
        (wanted.min(self.settings.most_warriors.get()).min(available), Reason::Target { defenders })
    }

    fn maintain(&mut self, cx: &mut Context) {
        let mut available = cx.grant(self.warriors(0));
        for mut raid in std::mem::take(&mut self.raids) {
            match self.review(cx, &raid, available) {
                Ok((warriors, reason)) => {
                    cx.staff(raid.flag, self.warriors(warriors), reason);
                    cx.require_level(raid.flag, self.level);
                    (raid.warriors, available) = (warriors, available - warriors);
                    self.raids.push(raid);
                }
                Err(reason) => cx.remove(raid.flag, reason),
            }
        }
    }

    /// The raid's new size, or why it ends.
    fn review(&self, cx: &mut Context, raid: &Raid, most: u32) -> Result<(u32, Reason), Reason> {
        let identity = |b: &ForeignBuilding| (b.team, b.id, b.kind, b.pos);
        let target =
            cx.world.foreign_buildings.iter().find(|b| identity(b) == identity(&raid.target));
        let target = target.filter(|_| cx.ledger.contains(raid.flag)).ok_or(Reason::TargetGone)?;
        if !self.can_reach(cx, target) {
            return Err(Reason::CutOff);
        }
        let size = self.size(cx.world, cx.world.foreign_footprint(target), most);
        let (have, needed) = (size.0, self.settings.least_warriors.get());
        (have >= needed).then_some(size).ok_or(Reason::TooFew { have, needed })
    }
}

/// Whether a unit can stand next to `building`.
fn has_a_door(world: &World, building: &Building) -> bool {
    let obstacles = Route::Walking.obstacles(world);
    world.footprint(building).with_neighbours(world.grid()).any(|pos| !obstacles.contains(pos))
}

plugin!("attack", Attack::new, AttackSettings);

impl Module<Context<'_>> for Attack {
    fn actions(&self) -> usize {
        4
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.choose_enemy(cx),
            2 => self.launch(cx),
            _ => self.maintain(cx),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some(TeamId(enemy)) = self.enemy {
            status.line(format_args!("enemy: team {enemy}; warriors of level {}", self.level));
        }
        for raid in &self.raids {
            status.line(format_args!(
                "{} on {}",
                Counted(raid.warriors, "warrior"),
                raid.target.pos
            ));
        }
    }
}
