use world::World;

/// Each tile as the host last described it, which is quicker to compare than to decode.
#[derive(Debug)]
pub(crate) struct Shown(pub(super) Vec<u32>);

impl Shown {
    /// No tile has these bits, since its spare byte is zero.
    const NEVER: u32 = u32::MAX;

    pub(super) fn nothing(world: &World) -> Self {
        Self(vec![Self::NEVER; world.grid().area()])
    }

    /// What describes a new world's map: tiles of all zeroes.
    pub(super) fn undiscovered(world: &World) -> Self {
        Self(vec![0; world.grid().area()])
    }
}
