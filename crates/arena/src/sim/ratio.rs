use std::cmp::Ordering;

/// A quotient that is compared exactly. A positive amount over 0 is larger than any other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ratio {
    amount: u32,
    per: u32,
}

impl Ratio {
    pub(super) fn new(amount: impl Into<u32>, per: impl Into<u32>) -> Self {
        Self { amount: amount.into(), per: per.into() }
    }

    /// The product, rounded down.
    pub(super) fn times(self, factor: u32) -> u32 {
        self.amount.saturating_mul(factor).checked_div(self.per).unwrap_or(u32::MAX)
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u64::from(a.amount) * u64::from(b.per);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}
