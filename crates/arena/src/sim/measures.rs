/// Wider than the ticks that players see, so that no deadline overflows.
pub(super) type Tick = u64;

/// The longest path that the game can find.
pub(super) const MAX_PATH: u32 = 253;
