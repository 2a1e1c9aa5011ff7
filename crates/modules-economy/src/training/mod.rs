mod duel;

use context::prelude::*;

settings! {
    /// The settings of [`Training`].
    pub struct TrainingSettings {
        /// Troops come before buildings, and armed workers are trained as troops, while the team's are
        /// fewer than this share of what it takes to match the enemy's that are near.
        match_percent: Percent = 100,
        /// How near to the town that is, in steps.
        alarm_tiles: Tiles = 20,
        /// The same holds while the enemy's buildings are fewer steps away than this.
        rush_tiles: Tiles = 10,
        /// How much less a kind is worth when all the team's warriors are of it.
        variety_percent: Percent = 50,
        /// How much more a kind is worth if it strikes from afar.
        ranged_percent: Percent = 160,
    }
    retired: spare_funds
}

/// A unit that could be ordered now.
#[derive(Clone, Copy)]
struct Offer<'a> {
    trainer: Handle,
    id: UnitKindId,
    kind: &'a UnitKind,
}

/// Trains the workers that other modules need, and then the troops that do best, for their price,
/// against what the enemy fields.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Training {
    settings: TrainingSettings,
    /// What it is saving up for, in words.
    saving: Option<String>,
}

impl Training {
    /// The unit that is needed most, how urgently, and why.
    fn choose<'a>(&self, cx: &Context<'a>) -> Option<(Offer<'a>, Priority, Reason)> {
        let (offers, funds) = (offers(cx), cx.funds().total());
        let with = |role| offers.iter().copied().filter(move |offer| offer.kind.role == role);
        let (have, wanted) = (workers(cx), cx.workforce.claimed(UnitRole::Worker).max(1));
        let cheapest = with(UnitRole::Worker).min_by_key(|offer| offer.kind.price.total());
        if let Some(offer) = cheapest.filter(|_| have < wanted) {
            let price = offer.kind.price.total();
            return Some((offer, Priority::High, Reason::Hands { have, wanted, price, funds }));
        }
        let is_pressed = cx.outlook.is_pressed;
        let best = |role| {
            let armed = with(role).filter(|offer| offer.kind.might() > 0);
            armed.max_by_key(|&offer| self.value(cx.world, offer))
        };
        let offer =
            best(UnitRole::Warrior).or_else(|| best(UnitRole::Worker).filter(|_| is_pressed))?;
        let priority = if is_pressed { Priority::MediumHigh } else { Priority::Medium };
        Some((offer, priority, Reason::Counter { price: offer.kind.price.total(), funds }))
    }

    fn is_pressed(&self, cx: &mut Context) -> bool {
        let (world, settings) = (cx.world, &self.settings);
        let nearest = cx.nearest_enemy(Route::Walking);
        let Some(town) = cx.field(FieldKey::town(Route::Walking)) else { return false };
        let is_near = |pos| town.get(pos).is_some_and(|steps| steps <= settings.alarm_tiles.get());
        let theirs = world.match_for(world.enemy_troops().filter(|enemy| is_near(enemy.pos)));
        nearest.is_some_and(|(steps, _)| steps < settings.rush_tiles.get())
            || (world.troops().count() as u32) < settings.match_percent.share_up(theirs)
    }

    fn value(&self, world: &World, Offer { id, kind, .. }: Offer) -> u64 {
        let warriors = world.units_of(UnitRole::Warrior);
        let alike = warriors.clone().filter(|unit| unit.kind == id).count() as u64;
        let sameness =
            u64::from(self.settings.variety_percent.get()) * alike / (warriors.count() as u64 + 1);
        let is_ranged = kind.weapon.is_some_and(|weapon| weapon.reach.tiles() > 1);
        let favour = if is_ranged { self.settings.ranged_percent.get() } else { 100 };
        1000 * duel::worth(world, kind) * u64::from(favour)
            / (100 + sameness)
            / u64::from(kind.price.total().max(1))
    }
}

/// What the idle buildings can train, within the prerequisites and the population limit.
fn offers<'a>(cx: &Context<'a>) -> Vec<Offer<'a>> {
    let (world, ledger) = (cx.world, &*cx.ledger);
    let ordered =
        ledger.trainees().filter_map(|(_, id)| Some(world.catalogue.unit(id)?.population));
    let population = ordered.fold(world.population(), u32::saturating_add);
    let room = world.population_limit.map_or(u32::MAX, |limit| limit.saturating_sub(population));
    let is_idle = |&(handle, building): &(Handle, &Building)| {
        (building.phase, building.activity) == (Phase::Finished, None)
            && ledger.commands(handle)
            && ledger.trainees().all(|(trainer, _)| trainer != handle)
    };
    let offers = ledger.standing().filter(is_idle).flat_map(|(trainer, building)| {
        let ids = world.catalogue.building(building.kind).into_iter().flat_map(|kind| &kind.trains);
        ids.filter_map(move |&id| Some(Offer { trainer, id, kind: world.catalogue.unit(id)? }))
    });
    offers
        .filter(|offer| offer.kind.population <= room && world.has_each(&offer.kind.requires))
        .collect()
}

/// The workers that the team has or is getting.
fn workers(cx: &Context) -> u32 {
    let world = cx.world;
    let trainees = world.buildings.iter().filter_map(Building::trainee);
    let kinds = world.units.iter().map(|unit| unit.kind).chain(trainees);
    let kinds = kinds.chain(cx.ledger.trainees().map(|(_, kind)| kind));
    kinds.filter(|&kind| world.catalogue.unit_role(kind) == Some(UnitRole::Worker)).count() as u32
}

plugin! {
    "training", Training, TrainingSettings,

    fn missing_role(catalogue: &Catalogue) -> Option<&'static str> {
        let trainees = catalogue.buildings.iter().flat_map(|kind| &kind.trains);
        let mut trainees = trainees.filter_map(|&id| catalogue.unit(id));
        if trainees.clone().all(|kind| kind.role != UnitRole::Worker) {
            return Some("a kind of building that `trains` workers");
        }
        trainees
            .all(|kind| kind.weapon.is_none())
            .then_some("a kind of building that `trains` units with a `weapon`")
    }
}

impl Module<Context<'_>> for Training {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.saving = None;
        cx.outlook.is_pressed = self.is_pressed(cx);
        match self.choose(cx) {
            None => cx.stop_saving(),
            Some((Offer { trainer, id, kind }, priority, reason)) => {
                match cx.spend(priority, &kind.price) {
                    Ok(()) => cx.ledger.train(trainer, id, cx.because(reason)),
                    Err(lack) => self.saving = Some(format!("{} lacks {lack}", kind.name)),
                }
            }
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some(saving) = &self.saving {
            status.line(saving);
        }
    }
}
