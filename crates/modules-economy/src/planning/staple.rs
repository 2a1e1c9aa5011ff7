//! The troop that the town trains as a rule, and those that would do better.

use context::{Benefit, Lack, Venture, prelude::*};

use super::terms::Yardstick;
use crate::trainers;

/// The first troop is the one that does best within so many round trips of the gatherers.
const OPENING_TRIPS: u32 = 8;
/// So many better kinds are weighed.
const RIVALS: usize = 2;

pub(super) struct Staple {
    pub(super) yardstick: Yardstick,
    pub(super) kind: UnitKindId,
    pub(super) trainer: BuildingKindId,
    /// For one more trainer.
    pub(super) lack: Lack,
}

impl Staple {
    /// The best troop that needs nothing more, or else the best that is soon to be had.
    pub(super) fn of(cx: &Context) -> Option<Self> {
        let (catalogue, yardstick) = (&cx.world.catalogue, Yardstick::new(cx)?);
        let kinds: Vec<_> = trainers::warriors(cx)
            .filter_map(|(id, _)| Some((id, cx.lack_for_unit(id)?)))
            .collect();
        let ready = kinds.iter().find(|it| it.1.projects.is_empty());
        let worth = |(id, lack): &&(_, Lack)| early_worth(cx, yardstick.quality(cx, *id), lack);
        let (kind, lack) = ready.or_else(|| kinds.iter().rev().max_by_key(worth))?.clone();
        let trainers = catalogue.building_kinds().filter(|it| it.1.trains.contains(&kind));
        let effort = |&id: &_| (catalogue.upgrade_to(id).is_some(), cx.books.cost_of(cx.world, id));
        let trainer = trainers.map(|it| it.0).min_by_key(effort)?;
        let lack = if ready.is_some() { cx.lack_for_building(trainer, cx.home())? } else { lack };
        Some(Self { yardstick, kind, trainer, lack })
    }

    /// The kinds that need more buildings or research, and are worth `least` percent of this one.
    pub(super) fn rivals(&self, cx: &Context, least: u32) -> impl Iterator<Item = Venture> {
        let quality = |id| u64::from(self.yardstick.quality(cx, id));
        let is_better = move |&id: &_| 100 * quality(id) >= u64::from(least) * quality(self.kind);
        let venture = |id| {
            let (lack, name) = (cx.lack_for_unit(id)?, &cx.world.catalogue.unit(id)?.name);
            let reason = Reason::own(format_args!("the {name} does better against the enemy"));
            Venture::new(cx, &lack, Benefit::Troop(id), reason)
        };
        let kinds = trainers::warriors(cx).map(|it| it.0).filter(|_| trainers::count(cx) > 0);
        kinds.filter(is_better).filter_map(venture).take(RIVALS)
    }
}

/// A kind's `quality`, less the share of the first earnings that goes on its `lack` and the wait for that.
fn early_worth(cx: &Context, quality: u32, lack: &Lack) -> u64 {
    let wait = u64::from(lack.ticks) * u64::from(cx.books.income);
    let earnings = cx.books.earnings(OPENING_TRIPS).max(1);
    100 * u64::from(quality) * earnings / earnings.saturating_add(lack.cost).saturating_add(wait)
}
