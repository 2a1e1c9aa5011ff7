//! Which files are read.

use std::ops::RangeInclusive;

pub(crate) const VERSIONS: RangeInclusive<u32> = 58..=83;
pub(crate) const MAX_SIDE: u32 = 1024;
