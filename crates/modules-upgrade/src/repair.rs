use context::prelude::*;

/// No repair is begun with the enemy's troops this near, unless it is of a tower.
const CALM_TILES: u32 = 6;
/// One worker in so many may be spared.
const WORKERS_PER_MENDER: u32 = 5;

settings! {
    /// The settings of [`Repair`].
    pub struct RepairSettings {
        /// A building is repaired once it is below this share of its hit points; a tower at any damage.
        below_percent: Percent = 70,
        /// The most workers who repair.
        most_workers: Staff = 3,
    }
}

/// Has workers repair the building that needs it most, in a game whose catalogue allows that.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Repair {
    settings: RepairSettings,
    flag: Option<Handle>,
    place: Option<Pos>,
}

impl Repair {
    fn patient<'a>(&self, world: &'a World) -> Option<&'a Building> {
        world.catalogue.repair_percent?;
        let rated =
            world.buildings.iter().filter(|it| it.phase == Phase::Finished).filter_map(|it| {
                let (arms, is_present) =
                    (world.arms(world.team, it.kind)?, self.place == Some(it.pos));
                let (is_tower, health) =
                    (arms.weapon.is_some(), 100 * u64::from(it.hp) / u64::from(arms.hp));
                let is_due = it.hp < arms.hp
                    && (is_tower
                        || is_present
                        || health < self.settings.below_percent.get().into());
                let is_calm = || {
                    world
                        .enemy_troops()
                        .all(|enemy| world.grid().distance(enemy.pos, it.pos) > CALM_TILES)
                };
                (is_due && (is_tower || is_calm()))
                    .then_some(((!is_tower, !is_present, health), it))
            });
        rated.min_by_key(|it| it.0).map(|it| it.1)
    }
}

plugin!("repair", Repair, RepairSettings);

impl Module<Context<'_>> for Repair {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let (world, patient) = (cx.world, self.patient(cx.world));
        let spare = patient.map_or(0, |it| {
            let most = if world.arms(world.team, it.kind).is_some_and(|it| it.weapon.is_some()) {
                u32::MAX
            } else {
                1
            };
            (world.count(UnitRole::Worker) / WORKERS_PER_MENDER)
                .min(self.settings.most_workers.get())
                .min(most)
        });
        self.place = patient.map(|it| it.pos).filter(|_| spare > 0);
        let why = patient.map_or(Reason::WorksOver, |it| Reason::Damaged { hp: it.hp });
        let menders = Demand::of(Task::Serve, Priority::High, spare);
        self.flag = cx.post_flag(
            self.flag,
            FlagRole::Repair,
            (self.place.unwrap_or_default(), 0),
            menders,
            why,
        );
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.place.inspect(|place| status.line(format_args!("repairing the building at {place}")));
    }
}
