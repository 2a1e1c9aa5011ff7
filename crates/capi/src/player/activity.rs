//! What single units and buildings do.

use world::{Action, Activity, World};

use super::kinds::{building_kind, research, unit_kind};
use crate::code::unknown;
use crate::raw::unknown_fields;
use crate::shape::{MargravePos, on_map};
use crate::status::Result;

/// What one unit or building does, in a game that commands them one by one. Later releases may add
/// deeds, which a host should ignore.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MargraveDeed {
    /// It is free for a command.
    None = 0,
    /// It stands still, or is busy with something that has no other name here.
    Wait = 1,
    /// Step to the neighbouring tile `pos`.
    Move = 2,
    /// Strike once at `pos`, which is within reach.
    Attack = 3,
    /// Take a load from the deposit on the neighbouring tile `pos`.
    Gather = 4,
    /// Hand the load to the building on the neighbouring tile `pos`.
    BringBack = 5,
    /// Pay for a building of `kind` with its top left tile at `pos` and begin it, or work on its site.
    Build = 6,
    /// Of a building: pay for a unit of `kind` and train it, to come out at `pos`.
    Train = 7,
    /// Of a building: pay for the research `kind`, and do it.
    Research = 8,
    /// Work on the team's damaged building on the neighbouring tile `pos`.
    Repair = 9,
}

/// A deed that is under way; all zeroes for none. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveActivity {
    /// The tile that the deed names.
    pub pos: MargravePos,
    /// The tick at which it takes effect. Until then a unit stays on its tile.
    pub until: u32,
    /// A `MargraveDeed`.
    pub deed: u8,
    /// The kind that is built or trained, or the research.
    pub kind: u8,
    /// Zero.
    pub spare: [u8; 2],
}

impl MargraveActivity {
    #[inline]
    pub(super) fn decode(self, world: &World) -> Result<Option<Activity>> {
        use MargraveDeed as D;
        if self.spare != [0; 2] {
            return Err(unknown_fields("activity"));
        }
        let pos = || on_map(world.grid(), self.pos);
        let action = match self.deed {
            deed if deed == D::None as u8 => return Ok(None),
            deed if deed == D::Wait as u8 => Action::Wait,
            deed if deed == D::Move as u8 => Action::Move(pos()?),
            deed if deed == D::Attack as u8 => Action::Attack(pos()?),
            deed if deed == D::Gather as u8 => Action::Gather(pos()?),
            deed if deed == D::BringBack as u8 => Action::BringBack(pos()?),
            deed if deed == D::Build as u8 => {
                Action::Build { kind: building_kind(world, self.kind, 0)?, pos: pos()? }
            }
            deed if deed == D::Train as u8 => {
                Action::Train { kind: unit_kind(world, self.kind)?, exit: pos()? }
            }
            deed if deed == D::Research as u8 => Action::Research(research(world, self.kind)?),
            deed if deed == D::Repair as u8 => Action::Repair(pos()?),
            deed => return Err(unknown("deed", deed)),
        };
        Ok(Some(Activity { action, until: self.until }))
    }
}
