//! Entry costs, 16 at a time.

use fearless_simd::{Level, dispatch, mask16x16, prelude::*, u16x16};

/// The first 16 `costs`, with 0 for those that lack their bit in `fits`.
#[inline]
pub(super) fn masked(costs: &[u16], fits: u64) -> [u16; 16] {
    dispatch!(Level::baseline(), simd => load(simd, costs, fits).to_array())
}

#[inline(always)]
#[expect(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]
fn load<S: Simd>(simd: S, costs: &[u16], fits: u64) -> u16x16<S> {
    let mut padded = [0; 16];
    let costs = costs.get(..16).unwrap_or_else(|| {
        padded[..costs.len()].copy_from_slice(costs);
        &padded
    });
    let fits = mask16x16::from_bitmask(simd, fits & 0xFFFF);
    fits.select(u16x16::from_slice(simd, costs), u16x16::splat(simd, 0))
}

/// The least and the greatest of some costs that are not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spread {
    pub(crate) cheapest: u16,
    pub(crate) dearest: u16,
}

impl Spread {
    pub(super) const EMPTY: Self = Self { cheapest: u16::MAX, dearest: 1 };
    pub(super) const ONES: Self = Self { cheapest: 1, dearest: 1 };

    /// Of those `costs` whose bits `fits` gives, 16 at a time from a place on.
    #[inline]
    pub(super) fn of(costs: &[u16], fits: impl Fn(usize) -> u64) -> Self {
        dispatch!(Level::baseline(), simd => {
            let (mut below, mut dearest) = (u16x16::splat(simd, u16::MAX - 1), u16x16::splat(simd, 1));
            for at in (0..costs.len()).step_by(16) {
                let costs = load(simd, &costs[at..], fits(at));
                // Less 1, a cost of 0 is the greatest of all.
                (below, dearest) = (below.min(costs - 1), dearest.max(costs));
            }
            Self { cheapest: below.reduce_min() + 1, dearest: dearest.reduce_max() }
        })
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            cheapest: self.cheapest.min(other.cheapest),
            dearest: self.dearest.max(other.dearest),
        }
    }

    pub(crate) const fn is_even(self) -> bool {
        self.cheapest >= self.dearest
    }
}
