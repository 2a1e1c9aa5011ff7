/// How finely a map is divided. The default suits maps from a few rooms to a continent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Detail {
    pub(super) narrowing: u32,
    pub(super) fewest_tiles: u32,
}

impl Detail {
    /// The default: a pass narrows to under 70 percent, and a region may be of any size.
    pub const fn new() -> Self {
        Self { narrowing: 70, fewest_tiles: 0 }
    }

    /// A gap is a pass only if its width is under `percent` percent of the breadth of the ground on
    /// either side. Lower values give fewer regions.
    pub const fn narrowing(mut self, percent: u32) -> Self {
        self.narrowing = percent;
        self
    }

    /// A region of fewer than `tiles` is merged with one that can be walked to, if there is one.
    pub const fn fewest_tiles(mut self, tiles: u32) -> Self {
        self.fewest_tiles = tiles;
        self
    }
}

impl Default for Detail {
    fn default() -> Self {
        Self::new()
    }
}
