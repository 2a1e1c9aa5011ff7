use context::prelude::*;

/// How far from a flag its explorers strike, and so how far apart flags stand.
const SWATH: u32 = 6;
/// How long it takes to breed and arm the explorers, which is about as long as a school's last upgrade.
const BREEDING_TICKS: u32 = 5000;

settings! {
    /// The settings of [`Raids`].
    pub struct RaidsSettings {
        /// Explorers are bred once a school is being raised to train workers to this level, which arms explorers too.
        school_level: Bounded<0, 15> = 3,
        /// No raid begins before this tick.
        from_tick: Ticks = 0,
        /// The most explorers that are kept for raids.
        explorers: Count = 40,
        /// One is kept for so many workers.
        workers_per_explorer: Bounded<1, 1_000> = 2,
        /// The armed explorers that it takes to begin.
        #[at_most(explorers)]
        launch_explorers: Count = 3,
        /// The most explorers on one flag.
        flag_explorers: Bounded<1, 255> = 14,
        /// A flag's reach.
        radius_tiles: Tiles = 3,
        /// How far from the team's buildings a raid may be, since explorers must get home to eat.
        reach_tiles: Tiles = 150,
        /// How long a flag stays at a building where no enemy shows.
        linger_ticks: Ticks = 1200,
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Raid {
    flag: Handle,
    pos: Pos,
    /// When it was sent there.
    sent: u32,
}

/// Sends the explorers that can attack the ground to where the enemy's units crowd or come to eat,
/// away from its towers. Warriors cannot strike back at them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Raids {
    settings: RaidsSettings,
    raids: Vec<Raid>,
}

impl Raids {
    fn explorers_wanted(&self, world: &World) -> u32 {
        let settings = &self.settings;
        let can_arm = world.buildings.iter().any(|it| {
            world.catalogue.building_role(it.kind) == BuildingRole::Trains(Ability::Work)
                && u32::from(it.level) + 1 >= settings.school_level.get()
        });
        let workers = world.count(UnitRole::Worker);
        let afforded = workers / settings.workers_per_explorer.get();
        let is_due = world.tick.saturating_add(BREEDING_TICKS) >= settings.from_tick.get();
        if can_arm && is_due { afforded.min(settings.explorers.get()) } else { 0 }
    }

    /// The armed explorers, if it is time to send them.
    fn raiders(&self, world: &World) -> u32 {
        let explorers = world.units_of(UnitRole::Explorer);
        let armed = explorers.filter(|unit| unit.skills[Ability::Fight] > 0).count() as u32;
        let is_ready = !self.raids.is_empty() || armed >= self.settings.launch_explorers.get();
        if is_ready && world.tick >= self.settings.from_tick.get() { armed } else { 0 }
    }

    /// Whether `pos` is in reach, has no other raid, and is safe from towers.
    fn is_open(&self, world: &World, pos: Pos) -> bool {
        let within = |other, tiles| world.grid().distance(other, pos) <= tiles;
        let mut inns = world.finished(BuildingRole::Feeds);
        !self.raids.iter().any(|raid| within(raid.pos, SWATH))
            && inns.any(|inn| within(inn.pos, self.settings.reach_tiles.get()))
            && world.towers_over(pos) == 0
    }

    /// The thickest crowd in sight, counting those near the `old` place fourfold so that a flag does
    /// not dart about.
    fn crowd(&self, world: &World, old: Option<Pos>) -> Option<(Pos, usize)> {
        let places: Vec<_> = world.enemies_on_foot().collect();
        let distance = |a, b| world.grid().distance(a, b);
        let size = |pos| places.iter().filter(|&&other| distance(pos, other) < SWATH).count();
        let is_handy = |pos| old.is_some_and(|old| distance(old, pos) <= 2 * SWATH);
        // A sample keeps the cost down in a large battle.
        let sample = places.iter().copied().step_by(places.len() / 16 + 1);
        let crowds = sample.filter(|&pos| self.is_open(world, pos)).map(|pos| (pos, size(pos)));
        let crowds = crowds.filter(|&(pos, size)| size >= if is_handy(pos) { 1 } else { 5 });
        crowds.max_by_key(|&(pos, size)| size * if is_handy(pos) { 4 } else { 1 })
    }

    /// One of the buildings to which the enemy's units bring food, by chance.
    fn haunt(&self, cx: &mut Context) -> Option<Pos> {
        let world = cx.world;
        let haunts = world.enemy_buildings().filter(|building| {
            let role = world.catalogue.building_role(building.kind);
            matches!(role, BuildingRole::Feeds | BuildingRole::Breeds)
        });
        let open: Vec<_> =
            haunts.map(|it| it.pos).filter(|&pos| self.is_open(world, pos)).collect();
        open.get(cx.dice.below(open.len() as u32) as usize).copied()
    }

    /// Moves or raises one flag. `None` if there is nowhere for it.
    fn send(&self, cx: &mut Context, old: Option<Raid>, demand: Demand) -> Option<Raid> {
        let (pos, reason) = match self.crowd(cx.world, old.map(|raid| raid.pos)) {
            Some((pos, size)) => (pos, Reason::own(format_args!("enemy units here: {size}"))),
            None if old.is_some_and(|it| cx.since(it.sent) < self.settings.linger_ticks.get()) => {
                return old;
            }
            None => (self.haunt(cx)?, Reason::own("the enemy's units bring food here")),
        };
        let radius = self.settings.radius_tiles.get();
        let flag = cx.keep_flag(old.map(|raid| raid.flag), pos, radius, demand, reason)?;
        Some(Raid { flag, pos, sent: cx.world.tick })
    }
}

fn explorers(units: u32) -> Demand {
    Demand::of(Task::Explore, Priority::Medium, units)
}

plugin!("raids", Raids, RaidsSettings);

impl Module<Context<'_>> for Raids {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.raids.retain(|raid| cx.ledger.contains(raid.flag));
        cx.request(explorers(self.explorers_wanted(cx.world)));
        let (raiders, most) = (self.raiders(cx.world), self.settings.flag_explorers.get());
        let (flags, mut earlier) = (raiders.div_ceil(most), std::mem::take(&mut self.raids));
        let demand = explorers(raiders.div_ceil(flags.max(1)));
        for raid in earlier.split_off(earlier.len().min(flags as usize)) {
            cx.remove(raid.flag, Reason::Surplus { units: raiders });
        }
        for old in (0..flags as usize).map(|index| earlier.get(index).copied()) {
            if let Some(raid) = self.send(cx, old, demand) {
                cx.staff(raid.flag, demand, Reason::Available { units: raiders });
                cx.require_level(raid.flag, 1);
                self.raids.push(raid);
            } else if let Some(old) = old {
                cx.remove(old.flag, Reason::own("no target is in reach and safe from towers"));
            }
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        for raid in &self.raids {
            status.line(format_args!("raiding at {}", raid.pos));
        }
    }
}
