//! How large a problem may be.

pub(crate) const MAX_TILES: usize = 1 << 22;
pub(crate) const MAX_CITIES: usize = 1 << 16;
pub(crate) const MAX_SHORTCUT_CITIES: usize = 2048;
pub(crate) const MAX_LINKED_PAIRS: usize = 1 << 20;
