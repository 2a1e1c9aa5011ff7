//! What each further worker would add to the income, now and when deposits have run out.

use context::{Harvest, prelude::*};

use super::crews::{Appeal, Site};

/// One who would add less than this to a resource gathers another, in percent of a worker.
const FUTILE_PERCENT: u32 = 20;

/// The workers of one resource, as they are added.
struct Crew {
    share: u32,
    /// What each adds, and at which site. The best is last.
    gains: Vec<(u32, usize)>,
    output: u32,
}

/// For up to `most` workers, who gather by `shares`.
pub(super) fn of(cx: &Context, sites: &[Site], shares: &Stock, most: u32) -> Harvest {
    let third = u64::from(cx.books.horizon(cx.world) / 3).max(1);
    let cost = |site: &Site| cx.books.labour(&Stock::of(site.patch.resource, site.patch.amount));
    let mut left: Vec<_> = sites.iter().map(|site| 100 * cost(site)).collect();
    let places = add_workers(crews(cx, sites, shares, |at| left[at] / third), most);
    let busy = cx.world.count(UnitRole::Worker) as usize;
    for &(gain, at) in places.iter().take(busy + 2) {
        left[at] = left[at].saturating_sub(u64::from(gain) * third);
    }
    let later = add_workers(crews(cx, sites, shares, |at| left[at] / (2 * third)), most);
    Harvest { early: sums(&places), late: sums(&later) }
}

fn sums(places: &[(u32, usize)]) -> Vec<u32> {
    let sums = places.iter().scan(0, |sum, it| {
        *sum += it.0;
        Some(*sum)
    });
    [0].into_iter().chain(sums).collect()
}

/// No site yields more than `most` says of it.
fn crews(cx: &Context, sites: &[Site], shares: &Stock, most: impl Fn(usize) -> u64) -> Vec<Crew> {
    let crew = |(id, share)| {
        let is_open = |it: &Site| !it.patch.is_foreign && it.appeal != Appeal::Useless;
        let alike =
            sites.iter().enumerate().filter(|it| it.1.patch.resource == id && is_open(it.1));
        let mut gains = Vec::new();
        for (at, site) in alike {
            let (mut left, pace) = (most(at).min(1 << 24) as u32, site.pace_percent(cx.books));
            for (percent, room) in site.patch.room(site.pace).tiers() {
                for _ in 0..room {
                    let gain = (percent * pace / 100).min(left);
                    left -= gain;
                    gains.extend((gain >= FUTILE_PERCENT).then_some((gain, at)));
                }
            }
        }
        gains.sort_unstable();
        Crew { share, gains, output: 0 }
    };
    shares.iter().map(crew).filter(|it| !it.gains.is_empty()).collect()
}

/// Gives each worker to the resource that is furthest below its share. What is gathered beyond the
/// share of one that has no more room counts for less.
fn add_workers(mut crews: Vec<Crew>, most: u32) -> Vec<(u32, usize)> {
    let (whole, mut places) = (crews.iter().map(|it| it.share).sum::<u32>(), Vec::new());
    for _ in 0..most {
        let open = crews.iter_mut().filter(|it| !it.gains.is_empty());
        let (mut needed, mut next) = (0, None::<&mut Crew>);
        for crew in open {
            needed += crew.share;
            next = next.filter(|it| it.surplus() <= crew.surplus()).or(Some(crew));
        }
        let Some(((gain, at), crew)) = next.and_then(|it| Some((it.gains.pop()?, it))) else {
            break;
        };
        crew.output += gain;
        places.push((gain * needed / whole, at));
    }
    places
}

impl Crew {
    fn surplus(&self) -> u32 {
        (self.output + 50) * super::needs::WHOLE / self.share
    }
}
