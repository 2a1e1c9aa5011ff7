use context::{
    Bounded, Context, Count, Divisor, FieldKey, Percent, Plugin, Reason, Route, Source, Staff,
    Ticks, Tiles, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Ability, Catalogue, Condition, FlagRole, Pos, Unit, UnitRole, World},
};

const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Straight);

/// The settings of [`Guard`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct GuardSettings {
    /// An enemy warrior this near to a building raises an alarm before it strikes.
    pub watch_tiles: Tiles,
    /// A worker under attack this near to a building raises one.
    pub rescue_tiles: Tiles,
    /// An enemy warrior this near to an ally's building raises one; 0 is never.
    pub ally_tiles: Tiles,
    /// Alarms this near to each other share a flag.
    pub merge_tiles: Tiles,
    /// A flag's reach.
    pub radius_tiles: Tiles,
    /// The least level of its warriors, while the team can train them. The others stay to train.
    pub level: Bounded<0, 15>,
    /// The untrained are called too while the trained are fewer than this share of the enemies.
    pub levy_percent: Percent,
    /// The warriors called for each enemy warrior.
    pub answer_percent: Percent,
    /// The fewest warriors on a flag.
    pub least_warriors: Staff,
    /// The most warriors on a flag.
    pub most_warriors: Staff,
    /// The most flags at once.
    pub most_flags: Bounded<0, 64>,
    /// There is one flag, and one more for so many of the team's warriors, so that they are not spread thin.
    pub warriors_per_flag: Divisor,
    /// How long a flag stays after its alarm has ended.
    pub linger_ticks: Ticks,
    /// From this many enemies at one alarm, its flag takes warriors away from attacks.
    pub recall_at_enemies: Count,
}

impl Default for GuardSettings {
    fn default() -> Self {
        Self {
            watch_tiles: 7.into(),
            rescue_tiles: 12.into(),
            ally_tiles: 0.into(),
            merge_tiles: 7.into(),
            radius_tiles: 5.into(),
            level: 0.into(),
            levy_percent: 100.into(),
            answer_percent: 200.into(),
            least_warriors: 3.into(),
            most_warriors: 20.into(),
            most_flags: 3.into(),
            warriors_per_flag: 1.into(),
            linger_ticks: 150.into(),
            recall_at_enemies: 4.into(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Alarm {
    pos: Pos,
    enemies: u32,
    tick: u32,
}

/// Meets enemy warriors as they near the town, with a few flags that follow them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guard {
    settings: GuardSettings,
    posts: Vec<(Handle, Alarm)>,
}

impl Guard {
    /// The module, with no flags yet.
    pub fn new(settings: GuardSettings) -> Self {
        Self { settings, posts: Vec::new() }
    }

    /// Places in danger, each with the enemies that it stands for, the nearest to the town first.
    fn sightings(&self, cx: &mut Context) -> Vec<(Pos, u32)> {
        let world = cx.world;
        let Some(town) = cx.fields.get(world, TOWN) else { return Vec::new() };
        let within = |pos, tiles: Tiles| town.get(pos).is_some_and(|steps| steps <= tiles.get());
        let enemies = world.enemy_troops().map(|enemy| enemy.pos);
        let enemies = enemies
            .filter(|&pos| within(pos, self.settings.watch_tiles) || self.is_near_ally(world, pos));
        let victims = world.units_of(UnitRole::Worker).filter(|worker| worker.under_attack);
        let victims =
            victims.map(|worker| worker.pos).filter(|&pos| within(pos, self.settings.rescue_tiles));
        let mut sightings: Vec<_> =
            enemies.map(|pos| (pos, 1)).chain(victims.map(|pos| (pos, 0))).collect();
        sightings.sort_by_key(|&(pos, enemies)| (enemies == 0, town.get(pos)));
        sightings
    }

    fn is_near_ally(&self, world: &World, pos: Pos) -> bool {
        let reach = 1..=self.settings.ally_tiles.get();
        let mut allied =
            world.foreign_buildings.iter().filter(|it| world.allies.contains(&it.team));
        !world.allies.is_empty()
            && allied.any(|it| reach.contains(&world.grid().distance(it.pos, pos)))
    }

    /// Merged sightings, the gravest first.
    fn alarms(&self, cx: &mut Context) -> Vec<Alarm> {
        let (grid, merge) = (cx.world.grid(), self.settings.merge_tiles.get());
        let mut alarms = Vec::<Alarm>::new();
        for (pos, enemies) in self.sightings(cx) {
            match alarms.iter_mut().find(|alarm| grid.distance(alarm.pos, pos) <= merge) {
                Some(alarm) => alarm.enemies += enemies,
                None => alarms.push(Alarm { pos, enemies, tick: cx.world.tick }),
            }
        }
        alarms.sort_by_key(|alarm| std::cmp::Reverse(alarm.enemies));
        let manned = cx.world.troops().count() / self.settings.warriors_per_flag.get() as usize + 1;
        alarms.truncate(manned.min(self.settings.most_flags.get() as usize));
        alarms
    }

    fn level(&self, world: &World) -> u8 {
        let level = world.training(Ability::Fight).min(self.settings.level.get() as u8);
        let is_ready = |unit: &&Unit| {
            unit.condition == Condition::Healthy && unit.skills[Ability::Fight] >= level
        };
        let trained = world.units_of(UnitRole::Warrior).filter(is_ready).count() as u64;
        let enemies: u64 = self.posts.iter().map(|(_, alarm)| u64::from(alarm.enemies)).sum();
        if 100 * trained < enemies * u64::from(self.settings.levy_percent.get()) {
            0
        } else {
            level
        }
    }

    fn demand(&self, alarm: Alarm) -> Demand {
        let settings = &self.settings;
        let answer = alarm.enemies.saturating_mul(settings.answer_percent.get()) / 100;
        let warriors = answer.max(settings.least_warriors.get()).min(settings.most_warriors.get());
        let is_grave = alarm.enemies >= settings.recall_at_enemies.get();
        let priority = if is_grave { Priority::High } else { Priority::Medium };
        Demand::new(Bucket::new(Task::Fight, 0), priority, warriors)
    }

    /// All that the alarms call for, at the priority of the gravest.
    fn claim(&self, cx: &mut Context) {
        let mut total = Demand::new(Bucket::new(Task::Fight, 0), Priority::Low, 0);
        for demand in self.posts.iter().map(|&(_, alarm)| self.demand(alarm)) {
            total.units += demand.units;
            total.priority = total.priority.max(demand.priority);
        }
        cx.claim(total);
    }

    /// Answers `alarm` with the nearest of the `spare` flags, which keeps its warriors, or a new one.
    fn answer(&mut self, cx: &mut Context, mut alarm: Alarm, spare: &mut Vec<(Handle, Alarm)>) {
        let (demand, reason) =
            (self.demand(alarm), Reason::EnemiesNear { warriors: alarm.enemies });
        let (grid, radius) = (cx.world.grid(), self.settings.radius_tiles.get());
        let nearest = (0..spare.len()).min_by_key(|&at| grid.distance(spare[at].1.pos, alarm.pos));
        let Some((flag, old)) = nearest.map(|at| spare.remove(at)) else {
            let flag = cx.raise_flag(FlagRole::War, alarm.pos, radius, demand, reason);
            return self.posts.extend(flag.map(|flag| (flag, alarm)));
        };
        // Every move makes the warriors find their way anew.
        if grid.distance(old.pos, alarm.pos) <= radius / 2 {
            alarm.pos = old.pos;
        }
        cx.move_flag(flag, alarm.pos, reason);
        cx.staff(flag, demand, reason);
        self.posts.push((flag, alarm));
    }
}

impl Plugin for Guard {
    const NAME: &'static str = "guard";
    type Settings = GuardSettings;

    fn create(settings: GuardSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Guard {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let mut spare = std::mem::take(&mut self.posts);
        spare.retain(|&(flag, _)| cx.ledger.contains(flag));
        for alarm in self.alarms(cx) {
            self.answer(cx, alarm, &mut spare);
        }
        for (flag, alarm) in spare {
            if cx.since(alarm.tick) > self.settings.linger_ticks.get() {
                cx.remove(flag, Reason::NoEnemyNear);
            } else {
                self.posts.push((flag, alarm));
            }
        }
        self.claim(cx);
        let level = self.level(cx.world);
        for &(flag, _) in &self.posts {
            cx.ledger.set_min_level(flag, level, cx.because(Reason::ArmyLevel { level }));
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for (_, alarm) in &self.posts {
            status.line(format_args!("{} enemies near {}", alarm.enemies, alarm.pos));
        }
    }
}
