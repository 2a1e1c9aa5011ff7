//! How many workers go to each patch.

use context::prelude::*;

use super::needs::WHOLE;
use super::patches::{Pace, Patch, Room};

/// A patch is near if its round trip is at most this share of the quickest for its resource, in percent.
const NEAR_PERCENT: u64 = 200;
/// A resource that takes this share of the work, or more, limits the number of workers.
const STAPLE: u32 = WHOLE / 4;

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

    /// What its crew brings in, in percent of one worker alone.
    pub(super) fn output(&self) -> u32 {
        self.room.output(self.crew)
    }

    /// What one more would add.
    fn gain(&self) -> u32 {
        self.room.output(self.crew + 1) - self.output()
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

/// The workers that the near patches keep busy, when the work is spread by `shares`.
pub(super) fn capacity(sites: &[Site], shares: &Stock) -> u32 {
    let room = |id| {
        let near = sites.iter().filter(|it| it.patch.resource == id && it.appeal == Appeal::Near);
        near.map(|site| site.room.paying()).sum::<u32>()
    };
    let staples = shares.iter().filter(|&(id, share)| share >= STAPLE && room(id) > 0);
    let all =
        staples.map(|(id, share)| room(id) * WHOLE / share).min().unwrap_or(u32::from(u16::MAX));
    shares.iter().map(|(id, share)| room(id).min((all * share).div_ceil(WHOLE))).sum()
}

/// What one more worker would bring in, in percent of what he could alone.
pub(super) fn marginal_percent(sites: &[Site], shares: &Stock) -> u32 {
    let gain = |id| {
        let near = sites.iter().filter(|it| it.patch.resource == id && it.appeal == Appeal::Near);
        near.map(Site::gain).max().unwrap_or(0)
    };
    shares.iter().map(|(id, share)| gain(id) * share).sum::<u32>() / WHOLE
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
