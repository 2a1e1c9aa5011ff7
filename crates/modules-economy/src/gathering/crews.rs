//! How many workers go to each patch.

use context::{Books, prelude::*};

use super::needs::WHOLE;
use super::patches::{Pace, Patch, Room};

/// A patch is near if its round trip is at most this share of the quickest for its resource, in percent.
const NEAR_PERCENT: u64 = 200;
/// The bounds of a resource's scarcity, in percent.
const SCARCITY: (u32, u32) = (30, 120);

/// A patch as it is in this turn.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) patch: Patch,
    pub(super) pace: Pace,
    pub(super) appeal: Appeal,
    pub(super) room: Room,
    pub(super) crew: u32,
}

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Appeal {
    Near,
    Far,
    Foreign,
    /// The enemy's troops would win a fight there.
    Overrun,
    /// No depot accepts its yield.
    Useless,
}

impl Site {
    pub(super) fn new(patch: Patch, pace: Pace, appeal: Appeal) -> Self {
        Self { patch, pace, appeal, room: patch.room(pace), crew: 0 }
    }

    /// How quick its round trip is beside the usual one for its resource, in percent.
    pub(super) fn pace_percent(&self, books: &Books) -> u32 {
        let usual = books.trips.get(&self.patch.resource).map_or(0, |it| u64::from(it.ticks));
        (100 * usual / self.trip_ticks()).clamp(1, 400) as u32
    }

    /// What its crew brings in, in percent of one worker alone.
    pub(super) fn output(&self) -> u32 {
        self.room.output(self.crew)
    }

    /// What one more would add.
    fn gain(&self) -> u32 {
        self.room.output(self.crew + 1) - self.output()
    }

    /// Between what the last worker adds and what the next would.
    fn margin(&self) -> u32 {
        let (fewer, more) = (self.crew.saturating_sub(1), self.crew + 1);
        (self.room.output(more) - self.room.output(fewer)) / (more - fewer)
    }

    /// How long one more worker would take for each load that he adds.
    fn marginal_ticks(&self) -> u64 {
        let glut = 1 + u64::from(self.crew / self.room.paying().max(1));
        (100 * self.trip_ticks())
            .checked_div(self.gain().into())
            .unwrap_or(self.trip_ticks() * 8 * glut)
    }

    pub(super) fn trip_ticks(&self) -> u64 {
        self.pace.trip(self.patch.steps).ticks.into()
    }
}

/// Marks as far those of the near `sites` that take much longer than another of their resource.
pub(super) fn mark_far(sites: &mut [Site]) {
    for alike in sites.chunk_by_mut(|one, next| one.patch.resource == next.patch.resource) {
        let near = alike.iter_mut().filter(|site| site.appeal == Appeal::Near);
        let mut quickest = u64::MAX;
        for site in near {
            quickest = quickest.min(site.trip_ticks());
            if 100 * site.trip_ticks() > NEAR_PERCENT * quickest {
                site.appeal = Appeal::Far;
            }
        }
    }
}

/// What a worker's time at each resource is worth beside that at the one which most gather, in percent.
pub(super) fn scarcity(sites: &[Site]) -> impl Iterator<Item = (ResourceId, u32)> {
    let kinds = sites.chunk_by(|one, next| one.patch.resource == next.patch.resource);
    let margin = |alike: &[Site]| {
        alike.iter().filter(|it| it.appeal == Appeal::Near).map(Site::margin).max()
    };
    let crew = |alike: &&[Site]| alike.iter().map(|it| it.crew).sum::<u32>();
    let staple = kinds.clone().max_by_key(crew).and_then(margin);
    kinds.map(move |alike| {
        let percent =
            staple.zip(margin(alike)).map_or(100, |(staple, own)| 100 * staple / own.max(1));
        (alike[0].patch.resource, percent.clamp(SCARCITY.0, SCARCITY.1))
    })
}

/// Gives each of so many `workers` the best place for the resource that is furthest below its share.
pub(super) fn assign(sites: &mut [Site], shares: &Stock, workers: u32) {
    for _ in 0..workers {
        let pick = |alike: &[Site]| {
            let open = alike
                .iter()
                .enumerate()
                .filter(|(_, it)| it.appeal < Appeal::Useless && it.crew < u8::MAX.into());
            let (at, best) =
                open.min_by_key(|(_, it)| (it.appeal.max(Appeal::Far), it.marginal_ticks()))?;
            let (output, quickest) = (
                alike.iter().map(Site::output).sum::<u32>(),
                alike.iter().map(Site::trip_ticks).min()?,
            );
            let surplus = ((output + 50) * WHOLE).checked_div(shares.get(best.patch.resource));
            // One who would add next to nothing gathers what is less needed.
            let hardship =
                u32::from(best.marginal_ticks() > 6 * quickest) + u32::from(surplus.is_none());
            Some(((best.appeal.max(Appeal::Far), hardship, surplus.unwrap_or(u32::MAX)), at))
        };
        let kinds = sites.chunk_by_mut(|one, next| one.patch.resource == next.patch.resource);
        let picks = kinds.filter_map(|alike| pick(alike).map(|(rank, at)| (rank, &mut alike[at])));
        let Some((_, site)) = picks.min_by_key(|it| it.0) else { return };
        site.crew += 1;
    }
}
