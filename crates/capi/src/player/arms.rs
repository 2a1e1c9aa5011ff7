//! How kinds fight.

use world::{BuildingKindId, Kind, Reach, Targets, UnitKindId, Weapon};

use crate::code::decodes;
use crate::raw::{self, records, unknown_fields};
use crate::status::{MargraveStatus, Result};

/// One for each kind of unit and of building.
const MAX_BONUSES: usize = 512;

/// What a weapon can strike.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveTargets {
    /// Buildings, and units that walk.
    Ground = 0,
    /// Units that fly.
    Air = 1,
    /// All of them.
    Both = 2,
}
decodes!(MargraveTargets as "choice of targets" => Targets { Ground, Air, Both });

/// How a building shoots; all zeroes if it does not. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveWeapon {
    /// The hit points that a blow takes, or their mean.
    pub damage: u32,
    /// How long a blow takes.
    pub ticks: u32,
    /// How far it carries, in steps on the grid; 0 counts as 1.
    pub reach: u8,
    /// Not zero if `reach` is in columns and rows as the crow flies.
    pub reach_is_round: u8,
    /// A `MargraveTargets`.
    pub targets: u8,
    /// Zero.
    pub spare: [u8; 5],
}

/// What a unit's blows take more from one kind. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveBonus {
    /// The hit points that are added to each blow.
    pub damage: u32,
    /// A kind of unit or building in the catalogue.
    pub kind: u8,
    /// Not zero if it is one of building.
    pub is_building: u8,
    /// Zero.
    pub spare: [u8; 2],
}

records!(MargraveBonus: spare = 8);

impl MargraveWeapon {
    pub(super) fn decode(self) -> Result<Option<Weapon>> {
        if self.spare != [0; 5] {
            return Err(unknown_fields("weapon"));
        }
        let shape = if self.reach_is_round == 0 { Reach::Steps } else { Reach::Circle };
        let weapon = Weapon::new(self.damage, shape(self.reach.max(1)), self.ticks);
        Ok((self.damage != 0).then_some(weapon.against(MargraveTargets::decode(self.targets)?)))
    }
}

pub(super) unsafe fn bonuses(
    items: *const MargraveBonus,
    count: usize,
) -> Result<Vec<(Kind, u32)>> {
    if count > MAX_BONUSES {
        let cause = format_args!("`bonuses` holds at most {MAX_BONUSES} kinds, not {count}");
        return Err(MargraveStatus::Size.because(cause));
    }
    let decode = |it: MargraveBonus| match it.is_building {
        0 => (UnitKindId(it.kind).into(), it.damage),
        _ => (BuildingKindId(it.kind).into(), it.damage),
    };
    Ok(unsafe { raw::array(items, count, size_of::<MargraveBonus>(), "bonuses") }?
        .map(decode)
        .collect())
}
