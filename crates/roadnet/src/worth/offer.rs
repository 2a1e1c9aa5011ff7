//! Lists of what can be gained for how much, in which none is worse than another in both.

use std::cmp::Reverse;

/// The sums that may be formed for all lists together. Longer lists are thinned to keep within this.
const WORK: usize = 1 << 22;
/// The least and the most that a list is thinned to.
const LENGTHS: (usize, usize) = (16, 512);

#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    /// Of the budget.
    pub(super) spend: u64,
    /// Worth less cost.
    pub(super) gain: i128,
    /// Resources are worth nothing unless they are joined to a city.
    pub(super) has_city: bool,
    /// What it is made of. Its maker knows what the number means.
    pub(super) pick: u32,
}

impl Offer {
    pub(super) const NOTHING: Self = Self { spend: 0, gain: 0, has_city: false, pick: 0 };
}

#[derive(Clone, Copy)]
enum Pick {
    Nothing,
    Named([u32; 2]),
    Both(u32, u32),
}

/// Adds offers up, and remembers what they are made of.
pub(super) struct Picks {
    all: Vec<Pick>,
    limit: u64,
    length: usize,
}

impl Picks {
    /// For about so many `sums` of lists, of which none may spend more than `limit`.
    pub(super) fn new(limit: u64, sums: usize) -> Self {
        let length = (WORK / sums.max(1)).isqrt().clamp(LENGTHS.0, LENGTHS.1);
        Self { all: vec![Pick::Nothing], limit, length }
    }

    pub(super) fn name(&mut self, offer: &Offer, name: [u32; 2]) -> Offer {
        Offer { pick: self.add(Pick::Named(name)), ..*offer }
    }

    fn add(&mut self, pick: Pick) -> u32 {
        self.all.push(pick);
        self.all.len() as u32 - 1
    }

    pub(super) fn names(&self, offer: &Offer) -> Vec<[u32; 2]> {
        let (mut names, mut pending) = (Vec::new(), vec![offer.pick]);
        while let Some(pick) = pending.pop() {
            match self.all[pick as usize] {
                Pick::Nothing => {}
                Pick::Named(name) => names.push(name),
                Pick::Both(one, other) => pending.extend([one, other]),
            }
        }
        names
    }

    /// The best ways to take one of `ones` and one of `others`.
    pub(super) fn sums(&mut self, ones: &[Offer], others: &[Offer]) -> Vec<Offer> {
        let pairs = ones.iter().flat_map(|one| others.iter().map(move |other| (one, other)));
        let sum = |(pick, (one, other)): (u32, (&Offer, &Offer))| Offer {
            spend: one.spend + other.spend,
            gain: one.gain + other.gain,
            has_city: one.has_city || other.has_city,
            pick,
        };
        let mut sums = self.best((0..).zip(pairs).map(sum).collect());
        for sum in &mut sums {
            let (one, other) = (sum.pick as usize / others.len(), sum.pick as usize % others.len());
            sum.pick = self.add(Pick::Both(ones[one].pick, others[other].pick));
        }
        sums
    }

    /// Those of `offers` within the limit that no other beats, the cheapest first.
    pub(super) fn best(&self, mut offers: Vec<Offer>) -> Vec<Offer> {
        offers.retain(|offer| offer.spend <= self.limit);
        offers.sort_by_key(|offer| (offer.spend, Reverse((offer.gain, offer.has_city))));
        // The most that any has gained so far, and any with a city.
        let mut most = [i128::MIN; 2];
        offers.retain(|offer| {
            let rivals = &mut most[..=usize::from(offer.has_city)];
            let is_best = rivals.last().is_some_and(|&most| offer.gain > most);
            for most in rivals {
                *most = offer.gain.max(*most);
            }
            is_best
        });
        let (count, stride) = (offers.len(), offers.len().div_ceil(self.length));
        let is_kept = |at: usize| at == 0 || (count - 1 - at).is_multiple_of(stride);
        offers.into_iter().enumerate().filter(|&(at, _)| is_kept(at)).map(|(_, it)| it).collect()
    }
}
