//! Chance that is the same on every CPU.

/// Scatters the bits of `value`, so that numbers in a row give unrelated results.
#[inline]
pub(crate) const fn scatter(value: u64) -> u64 {
    let product = (value ^ 0x2545_f491_4f6c_dd1d) as u128 * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
