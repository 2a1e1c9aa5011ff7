//! What comes before troops, and when.

/// A plan looks so many spans ahead.
pub(super) const SPANS: u8 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Plan {
    /// Workers are trained while one more adds this share of a gatherer, in percent.
    pub(super) least_gain: u8,
    /// They wait for troops from the first of these spans until the second.
    pub(super) arming: (u8, u8),
    /// The next trainer. Those after it are built on a surplus.
    pub(super) trainer: Timing,
    /// One of the town's prospects, by its place among them, and the span from which it is saved up for.
    pub(super) venture: Option<(usize, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Timing {
    FromSpan(u8),
    /// When money would pile up without it.
    OnSurplus,
    Never,
}

impl Plan {
    /// All the workers that pay, and troops with what is left.
    pub(super) const GROWING: Self =
        Self { least_gain: 40, arming: (0, 0), trainer: Timing::OnSurplus, venture: None };

    pub(super) fn hires_first(self, span: u8) -> bool {
        !(self.arming.0..self.arming.1).contains(&span)
    }
}

impl Timing {
    pub(super) const fn span(self) -> Option<u8> {
        if let Self::FromSpan(span) = self { Some(span) } else { None }
    }
}
