mod danger;
mod offers;
mod ranking;
mod spending;

use context::{Odds, prelude::*};
use offers::Offer;

use crate::trainers;

/// So many workers come before troops even with the enemy near, unless the plan says otherwise.
const FIRST_WORKERS: u32 = 4;

settings! {
    /// The settings of [`Training`].
    pub struct TrainingSettings {
        /// Troops come before workers while the odds against the enemy's troops near home are below this.
        match_percent: Percent = 100,
        /// The same holds while his home is fewer steps away than this, where a worker kills another at a blow.
        rush_tiles: Tiles = 18,
        /// How much more a kind is worth if it strikes from afar, where blows can be dodged.
        ranged_percent: Percent = 110,
        /// After each warrior, no other is begun for this share of his training; with 0 all trainers stay busy.
        pause_percent: Percent = 0,
    }
    retired: spare_funds, alarm_tiles, variety_percent
}

/// Trains the workers that other modules need, and then the troops that do best, for their price,
/// against what the enemy fields.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Training {
    settings: TrainingSettings,
    /// What it is saving up for, in words.
    saving: Option<String>,
    /// The best kinds with their worth, by name.
    ranking: Vec<(String, u32)>,
    home_odds: u32,
    is_pressed: bool,
    paused_until: u32,
}

impl Training {
    /// The unit that is needed most, how urgently, and why.
    fn choose<'a>(&self, cx: &Context<'a>) -> Option<(Offer<'a>, Priority, Reason)> {
        let (offers, (have, wanted), is_pressed) =
            (offers::all(cx), trainers::hands(cx), cx.outlook.is_pressed);
        let (funds, price) = (cx.funds().total(), |offer: Offer| offer.kind.price.total());
        let hands =
            offers.iter().copied().filter(|it| it.kind.role == UnitRole::Worker && have < wanted);
        let hands = hands.filter(|it| have < FIRST_WORKERS || offers::leaves_room(cx, it.kind));
        let worker = hands.min_by_key(|it| cx.books.cost(&it.kind.price));
        let hire =
            |it, priority| (it, priority, Reason::Hands { have, wanted, price: price(it), funds });
        let troop = offers::troop(cx, &offers).filter(|_| cx.world.tick >= self.paused_until);
        // A plan has weighed its projects against troops already.
        let is_unplanned = cx.books.agenda.most_workers.is_none();
        let priority =
            if is_pressed && is_unplanned { Priority::High } else { Priority::MediumLow };
        let troop = troop.map(|it| (it, priority, Reason::Counter { price: price(it), funds }));
        let is_first = have < FIRST_WORKERS && !cx.books.agenda.arms_first;
        if !is_pressed || cx.books.workers_fight || is_first {
            return worker.map(|it| hire(it, Priority::High)).or(troop);
        }
        // Busy trainers ask for no money, but will in a moment, and the next project comes first too.
        let next = offers::best_warrior(cx).map(|it| it.0.price).unwrap_or_default();
        let spare = cx.funds().less(&next).less(&cx.books.agenda.coming);
        troop.or(worker.filter(|it| spare.covers(&it.kind.price)).map(|it| hire(it, Priority::Low)))
    }

    fn assess(&mut self, cx: &mut Context) {
        let world = cx.world;
        for activity in
            world.buildings.iter().filter_map(|it| it.activity).filter(|it| it.until < u32::MAX)
        {
            if let Action::Train { kind, .. } = activity.action {
                cx.books.time(kind.into(), activity.until.saturating_sub(world.tick));
            }
        }
        cx.books.troops = ranking::rank(cx, self.settings.ranged_percent);
        cx.books.spending = spending::foresee(cx);
        self.home_odds = danger::assess(cx, &self.settings);
        self.is_pressed = cx.outlook.is_pressed;
        let named = |&(id, worth): &(_, u32)| Some((world.catalogue.unit(id)?.name.clone(), worth));
        self.ranking = cx.books.troops.iter().take(3).filter_map(named).collect();
    }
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
        self.assess(cx);
        for _ in 0..cx.world.buildings.len() {
            let Some((Offer { trainer, id, kind }, priority, reason)) = self.choose(cx) else {
                break;
            };
            if let Err(lack) = cx.spend(priority, &kind.price) {
                self.saving = Some(format!("{} lacks {lack}", kind.name));
                return Progress::Done;
            }
            cx.ledger.train(trainer, id, cx.because(reason));
            if kind.role == UnitRole::Warrior {
                let pause = self.settings.pause_percent.share(cx.books.train_ticks(cx.world, id));
                self.paused_until = cx.world.tick.saturating_add(pause);
            }
        }
        cx.stop_saving();
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        let first = if self.is_pressed { "troops" } else { "growth" };
        status.line(format_args!("{first} first, at {} at home", Odds(self.home_odds)));
        for (name, worth) in &self.ranking {
            status.branch("worth for the price").line(format_args!("{name}: {worth}%"));
        }
        if let Some(saving) = &self.saving {
            status.line(saving);
        }
    }
}
