/// A kernel gave up, for a value too large for the cells or for too much work.
pub(super) struct Halt;
