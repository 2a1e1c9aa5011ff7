//! The records that have grown since the first release, as that declared them.
//!
//! C code may add to a struct and Rust code may not, so in Rust each keeps its name and fields, and the
//! grown one has a `2` after its name. A function takes either, by its size. The header has only the grown.

use std::ffi::c_char;

use crate::{MARGRAVE_MAX_RESOURCES, MargravePos};

/// The start of a [`MargraveForeignBuilding2`](crate::MargraveForeignBuilding2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveForeignBuilding {
    pub id: u32,
    pub pos: MargravePos,
    pub hp: u32,
    pub team: u8,
    pub kind: u8,
    pub level: u8,
    pub phase: u8,
    pub in_sight: u8,
    pub spare: [u8; 3],
}

/// The start of a [`MargraveUnitKind2`](crate::MargraveUnitKind2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveUnitKind {
    pub name: *const c_char,
    pub role: u8,
    pub spare: [u8; 7],
}

/// The start of a [`MargraveForeignUnit2`](crate::MargraveForeignUnit2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveForeignUnit {
    pub pos: MargravePos,
    pub team: u8,
    pub kind: u8,
    pub spare: [u8; 2],
}

/// The start of a [`MargraveBuildingKind2`](crate::MargraveBuildingKind2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveBuildingKind {
    pub name: *const c_char,
    pub role: u8,
    pub spare: [u8; 7],
}

/// The start of a [`MargraveLevel2`](crate::MargraveLevel2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveLevel {
    pub side: u32,
    pub hp: u32,
    pub cost: [u16; MARGRAVE_MAX_RESOURCES],
    pub capacity: [u16; MARGRAVE_MAX_RESOURCES],
    pub places: u8,
    pub range: u8,
    pub spare: [u8; 2],
}

/// The start of a [`MargraveUnit2`](crate::MargraveUnit2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveUnit {
    pub pos: MargravePos,
    pub hp: u32,
    pub building: u32,
    pub kind: u8,
    pub condition: u8,
    pub job: u8,
    pub under_attack: u8,
    pub walk: u8,
    pub swim: u8,
    pub work: u8,
    pub fight: u8,
}

/// The start of a [`MargraveBuilding2`](crate::MargraveBuilding2), which describes the fields.
///
/// cbindgen:ignore
#[expect(missing_docs, reason = "the grown record has them")]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveBuilding {
    pub id: u32,
    pub pos: MargravePos,
    pub hp: u32,
    pub stock: [u16; MARGRAVE_MAX_RESOURCES],
    pub kind: u8,
    pub level: u8,
    pub phase: u8,
    pub staff_wanted: u8,
    pub staff: u8,
    pub precedence: i8,
    pub guests: u8,
    pub ratios: [u8; 3],
    pub radius: u8,
    pub min_level: u8,
    pub under_attack: u8,
    pub spare: [u8; 3],
}
