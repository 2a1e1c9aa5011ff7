mod settings;
mod staffing;

use std::num::NonZero;

use context::{
    Allocation, Context, FieldKey, Percent, Plugin, Reason, Route, Source, UnknownKind,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Task},
    world::{
        Ability, BuildingRole, Catalogue, PerRole, Pos, ResourceRole, TileSet, UnitRole, World,
    },
};
pub use settings::{BirthsSettings, Pace};

use crate::swarms::report_ratios;

/// The sum of the worker and warrior ratios.
const SHARES: u32 = 8;
const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Straight);

/// Breeds as fast as labour and food allow: workers first, then an army beside them. Where units are
/// allocated by priority, it also breeds what the other modules have requested.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Births {
    settings: BirthsSettings,
    ratios: PerRole<u8>,
}

impl Births {
    /// The module.
    pub fn new(settings: BirthsSettings) -> Self {
        Self { settings, ratios: PerRole::default() }
    }

    fn choose_ratios(&self, cx: &mut Context, settings: &BirthsSettings) -> PerRole<u8> {
        if lacks_crops(cx, settings) {
            return PerRole::default();
        }
        let (own, lacking) = (self.growth(cx, settings), shortfall(cx));
        let mut ratios = PerRole::from_fn(|role| own[role] + u32::from(lacking[role]));
        let warriors = cx.world.units_of(UnitRole::Warrior).count() as u32;
        if warriors >= self.settings.most_warriors.get() || is_full(cx.world, settings) {
            ratios.warriors = 0;
        }
        simplified(ratios)
    }

    /// What it would breed if no module asked for anything.
    fn growth(&self, cx: &mut Context, settings: &BirthsSettings) -> PerRole<u32> {
        let (world, enemies) = (cx.world, cx.enemy_warriors());
        let owned = PerRole::from_fn(|role| world.units_of(role).count() as u32);
        let idle = world.units_of(UnitRole::Worker).filter(|unit| unit.is_free()).count() as u32;
        let is_behind = owned.warriors < share(enemies, settings.match_percent)
            && owned.warriors < owned.workers;
        let warriors = if is_behind {
            SHARES
        } else if owned.workers < self.first_workers(cx) || has_army_enough(world, settings, owned)
        {
            0
        } else if owned.workers >= settings.most_workers.get()
            || idle > share(owned.workers, settings.idle_percent)
        {
            SHARES
        } else {
            share(SHARES, settings.warrior_percent).min(SHARES)
        };
        let lacks_explorers = if owned.workers >= settings.explore_from_workers.get() {
            owned.explorers < self.explorers_wanted(world)
        } else {
            owned.explorers == 0 && self.is_stranded(cx)
        };
        let explorers = if lacks_explorers { SHARES / 2 } else { 0 };
        PerRole { workers: SHARES - warriors, explorers, warriors }
    }

    fn first_workers(&self, cx: &mut Context) -> u32 {
        let (first, span) =
            (self.settings.first_workers.get(), self.settings.impatience_ticks.get());
        let waived = cx.world.tick.checked_div(span).unwrap_or(0).min(first / 2);
        let further = cx.standing(BuildingRole::Breeds).len().saturating_sub(1) as u32;
        let all = first - waived + further * self.settings.swarm_workers.get() + self.respite(cx);
        NonZero::new(self.settings.most_first_workers.get()).map_or(all, |most| all.min(most.get()))
    }

    /// The further workers that there is time for, since the enemy is far away.
    fn respite(&self, cx: &mut Context) -> u32 {
        if self.settings.distance_percent.get() == 0 {
            return 0;
        }
        let steps = cx.steps_to_enemy();
        share(steps.saturating_sub(self.settings.near_tiles.get()), self.settings.distance_percent)
    }

    /// Whether food is far from all that breeds, so that a better place has to be found.
    fn is_stranded(&self, cx: &mut Context) -> bool {
        let mut swarms = cx.world.finished(BuildingRole::Breeds);
        self.settings.food_tiles.get() > 0
            && cx.world.units.len() as u32 > self.settings.explore_from_workers.get() / 2
            && swarms.all(|swarm| !staffing::is_near_food(cx, &self.settings, swarm))
    }

    fn explorers_wanted(&self, world: &World) -> u32 {
        let to_search =
            (world.grid().area() as u32).div_ceil(self.settings.tiles_per_explorer.get());
        let is_found = world.enemy_buildings().next().is_some();
        self.settings.explorers.get().max(if is_found { 0 } else { to_search })
    }
}

fn lacks_crops(cx: &mut Context, settings: &BirthsSettings) -> bool {
    let (world, reach) = (cx.world, settings.crop_tiles.get());
    let town = (reach > 0).then(|| cx.fields.get(world, TOWN)).flatten();
    let is_near = |&pos: &Pos| town.is_none_or(|town| town.get(pos).is_some_and(|it| it <= reach));
    let foods =
        world.catalogue.resource_kinds().filter(|(_, kind)| kind.role == ResourceRole::Food);
    let tiles = foods.filter_map(|(id, _)| world.map.resource(id)).flat_map(TileSet::iter);
    let units = world.units.len() as u32;
    let needed = share(units, settings.crop_percent) as usize;
    units > settings.first_workers.get() && tiles.filter(is_near).take(needed).count() < needed
}

/// Whether the warriors are as many as can be trained or kept, until there are more workers.
fn has_army_enough(world: &World, settings: &BirthsSettings, owned: PerRole<u32>) -> bool {
    owned.workers < settings.most_workers.get()
        && (has_recruits_enough(world, settings)
            || owned.workers < share(owned.warriors, settings.upkeep_percent))
}

/// Whether the team has all its workers, and more warriors would only queue to train.
fn is_full(world: &World, settings: &BirthsSettings) -> bool {
    world.units_of(UnitRole::Worker).count() as u32 >= settings.most_workers.get()
        && has_recruits_enough(world, settings)
}

fn has_recruits_enough(world: &World, settings: &BirthsSettings) -> bool {
    let warriors = world.units_of(UnitRole::Warrior);
    let recruits = warriors.filter(|unit| unit.skills[Ability::Fight] == 0).count() as u32;
    (1..=recruits).contains(&settings.most_recruits.get())
}

/// What the other modules have requested and the team lacks, weighing at most as much as growth.
fn shortfall(cx: &mut Context) -> PerRole<u8> {
    if cx.allocation() != Allocation::ByPriority {
        return PerRole::default();
    }
    cx.withdraw();
    cx.workforce.ratios(cx.world, SHARES as u8)
}

fn share(whole: u32, percent: Percent) -> u32 {
    (u64::from(whole) * u64::from(percent.get()) / 100) as u32
}

/// The same proportions in the smallest numbers, with which a change takes effect soonest.
fn simplified(ratios: PerRole<u32>) -> PerRole<u8> {
    let divides = |&by: &u32| UnitRole::ALL.iter().all(|&role| ratios[role].is_multiple_of(by));
    let divisor = (1..=SHARES).rfind(divides).unwrap_or(1);
    PerRole::from_fn(|role| (ratios[role] / divisor) as u8)
}

impl Plugin for Births {
    const NAME: &'static str = "births";
    type Settings = BirthsSettings;

    fn create(settings: BirthsSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Births {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let settings = self.settings.now(cx);
        self.ratios = self.choose_ratios(cx, &settings);
        let crews = staffing::crews(cx, &settings);
        let workers =
            |units| Demand::new(Bucket::new(Task::Supply, 0), self.settings.priority, units);
        cx.claim(workers(crews.iter().map(|&(_, staff, _)| staff).sum()));
        for (swarm, staff, reason) in crews {
            cx.ledger.set_ratios(swarm, self.ratios, cx.because(Reason::Shortfall));
            if cx.allocation() == Allocation::ByPriority {
                cx.staff(swarm, workers(staff), reason);
            } else {
                cx.ledger.set_staff(swarm, staff as u8, cx.because(reason));
            }
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        report_ratios(self.ratios, status);
    }
}
