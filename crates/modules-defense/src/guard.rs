use context::{orders::Brush, prelude::*};

/// An enemy warrior this near to an ally's building raises an alarm.
const ALLY_TILES: u32 = 6;
/// The warriors of an army that is held back patrol this share of the map's side around the start: clear of
/// the enemy, and not so close together that they block the town.
const CAMP: Percent = Percent::of::<10>();

settings! {
    /// The settings of [`Guard`].
    pub struct GuardSettings {
        /// An enemy warrior this near to a building raises an alarm before it strikes.
        watch_tiles: Tiles = 9,
        /// Alarms this near to each other share a flag.
        merge_tiles: Tiles = 5,
        /// A flag's reach.
        radius_tiles: Tiles = 8,
        /// The least level of its warriors, while the team can train them. The others stay to train.
        level: Bounded<0, 15> = 1,
        /// The untrained are called too while the trained are fewer than this share of the enemies.
        levy_percent: Percent = 115,
        /// The warriors called for each enemy warrior.
        answer_percent: Percent = 340,
        /// The fewest warriors on a flag.
        #[at_most(most_warriors)]
        least_warriors: Staff = 2,
        /// The most warriors on a flag.
        most_warriors: Staff = 20,
        /// The most flags at once.
        most_flags: Bounded<0, 64> = 8,
        /// There is one flag, and one more for so many of the team's warriors, so that they are not spread thin.
        warriors_per_flag: Divisor = 22,
        /// How long a flag stays after its alarm has ended.
        linger_ticks: Ticks = 15,
        /// From this many enemies at one alarm, its flag takes warriors away from attacks.
        recall_at_enemies: Count = 7,
    }
    retired: rescue_tiles, ally_tiles
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Alarm {
    pos: Pos,
    enemies: u32,
    tick: u32,
}

/// Meets enemy warriors as they near the town or an ally's, with a few flags that follow them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guard {
    settings: GuardSettings,
    posts: Vec<(Handle, Alarm)>,
    /// The guard area that it has painted.
    #[cfg_attr(feature = "serde", serde(default))]
    camp: Option<Vec<Pos>>,
}

impl Guard {
    /// Idle warriors roam, and kill whatever they meet. A guard area keeps them at home and, unlike a
    /// flag, lets them train.
    fn keep_camp(&mut self, cx: &mut Context) {
        let (world, is_held_back) = (cx.world, cx.world.tick < cx.outlook.first_march);
        if is_held_back && self.camp.is_none() {
            let reach = CAMP.share(world.grid().width().min(world.grid().height()));
            let area = Rect::square(world.start, 1).padded_on(world.grid(), reach);
            let bare =
                area.tiles(world.grid()).filter(|&pos| !world.map.area(Area::Guard).contains(pos));
            let camp = self.camp.insert(bare.collect()).clone();
            let tag = cx.because(Reason::own("the army is to stay at home"));
            cx.ledger.paint(Area::Guard, Brush::Add, camp, tag);
        } else if let Some(camp) = self.camp.take_if(|_| !is_held_back) {
            cx.ledger.paint(Area::Guard, Brush::Remove, camp, cx.because(Reason::Unneeded));
        }
    }

    /// Where enemies are too near, the nearest to the town first.
    fn sightings(&self, cx: &mut Context) -> Vec<Pos> {
        let (world, watch) = (cx.world, self.settings.watch_tiles.get());
        let Some(town) = cx.field(FieldKey::town(Route::Straight)) else { return Vec::new() };
        let mut enemies: Vec<_> = world.enemy_troops().map(|enemy| enemy.pos).collect();
        enemies
            .retain(|&pos| town.get(pos).is_some_and(|it| it <= watch) || is_near_ally(world, pos));
        enemies.sort_by_key(|&pos| town.get(pos));
        enemies
    }

    /// Merged sightings, the gravest first.
    fn alarms(&self, cx: &mut Context) -> Vec<Alarm> {
        let (grid, merge) = (cx.world.grid(), self.settings.merge_tiles.get());
        let mut alarms = Vec::<Alarm>::new();
        for pos in self.sightings(cx) {
            match alarms.iter_mut().find(|alarm| grid.distance(alarm.pos, pos) <= merge) {
                Some(alarm) => alarm.enemies += 1,
                None => alarms.push(Alarm { pos, enemies: 1, tick: cx.world.tick }),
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
        let trained = world.units_of(UnitRole::Warrior).filter(is_ready).count() as u32;
        let enemies =
            self.posts.iter().map(|(_, alarm)| alarm.enemies).fold(0, u32::saturating_add);
        if trained < self.settings.levy_percent.share_up(enemies) { 0 } else { level }
    }

    fn demand(&self, alarm: Alarm) -> Demand {
        let settings = &self.settings;
        let answer = settings.answer_percent.share(alarm.enemies);
        let warriors = answer.max(settings.least_warriors.get()).min(settings.most_warriors.get());
        let is_grave = alarm.enemies >= settings.recall_at_enemies.get();
        let priority = if is_grave { Priority::High } else { Priority::Medium };
        Demand::of(Task::Fight, priority, warriors)
    }

    /// All that the alarms call for, at the priority of the gravest.
    fn request(&self, cx: &mut Context) {
        let mut total = Demand::of(Task::Fight, Priority::Low, 0);
        for demand in self.posts.iter().map(|&(_, alarm)| self.demand(alarm)) {
            total.units += demand.units;
            total.priority = total.priority.max(demand.priority);
        }
        cx.request(total);
    }

    /// Answers `alarm` with the nearest of the `spare` flags, which keeps its warriors, or a new one.
    fn answer(&mut self, cx: &mut Context, mut alarm: Alarm, spare: &mut Vec<(Handle, Alarm)>) {
        let (grid, radius) = (cx.world.grid(), self.settings.radius_tiles.get());
        let gap = |old: &Alarm| grid.distance(old.pos, alarm.pos);
        let nearest = (0..spare.len()).min_by_key(|&at| gap(&spare[at].1));
        let (flag, old) = nearest.map(|at| spare.remove(at)).unzip();
        // Every move makes the warriors find their way anew.
        alarm.pos = old.filter(|old| gap(old) <= radius / 2).unwrap_or(alarm).pos;
        let reason = Reason::EnemiesNear { warriors: alarm.enemies };
        let flag = cx.keep_flag(flag, alarm.pos, radius, self.demand(alarm), reason);
        self.posts.extend(flag.zip(Some(alarm)));
    }
}

fn is_near_ally(world: &World, pos: Pos) -> bool {
    let mut allied = world.foreign_buildings.iter().filter(|it| world.allies.contains(&it.team));
    !world.allies.is_empty() && allied.any(|it| world.grid().distance(it.pos, pos) <= ALLY_TILES)
}

plugin!("guard", Guard, GuardSettings);

impl Module<Context<'_>> for Guard {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.keep_camp(cx);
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
        self.request(cx);
        let level = self.level(cx.world);
        self.posts.iter().for_each(|&(flag, _)| cx.require_level(flag, level));
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for (_, alarm) in &self.posts {
            status.line(format_args!(
                "{} near {}",
                Counted(alarm.enemies, "enemy warrior"),
                alarm.pos
            ));
        }
    }
}
