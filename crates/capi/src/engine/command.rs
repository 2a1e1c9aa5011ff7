//! The engine's orders, and their bytes: a type number, then big-endian fields.

use world::{PerRole, Pos, Rect};

/// An order in the engine's terms. Only the guard makes one.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    Create { team: u8, pos: Pos, type_number: u32, staff: u8, staff_after: u8, radius: Option<u8> },
    Staff { id: u16, staff: u8 },
    Ratios { id: u16, ratios: PerRole<u8> },
    Radius { id: u16, radius: u8 },
    MinLevel { id: u16, level: u8 },
    Move { id: u16, pos: Pos },
    Paint { team: u8, layer: PaintLayer, add: bool, bounds: Rect, tiles: Vec<Pos> },
    Delete { id: u16 },
    Works { id: u16, staff: u8, staff_after: u8 },
    CancelWorks { id: u16 },
    Priority { id: u16, priority: i8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PaintLayer {
    Forbidden = 37,
    Guard = 38,
    Clearing = 39,
}

#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn bytes(mut self, bytes: impl IntoIterator<Item = u8>) -> Self {
        self.0.extend(bytes);
        self
    }

    fn shorts<const N: usize>(self, values: [u16; N]) -> Self {
        self.bytes(values.into_iter().flat_map(u16::to_be_bytes))
    }

    fn longs<const N: usize>(self, values: [i32; N]) -> Self {
        self.bytes(values.into_iter().flat_map(i32::to_be_bytes))
    }
}

impl Command {
    pub(super) fn message(&self) -> Vec<u8> {
        let new = |number: u8| Message::default().bytes([number]);
        let on = |id: u16, number: u8| new(number).shorts([id]);
        let message = match *self {
            Self::Create { team, pos, type_number, staff, staff_after, radius } => new(20)
                .longs([team.into(), pos.x, pos.y, type_number as i32])
                .longs([staff.into(), staff_after.into(), radius.map_or(-1, i32::from)]),
            Self::Staff { id, staff } => on(id, 22).shorts([staff.into()]),
            Self::Ratios { id, ratios } => {
                on(id, 24).longs([ratios.workers, ratios.explorers, ratios.warriors].map(i32::from))
            }
            Self::Radius { id, radius } => on(id, 30).longs([radius.into()]),
            Self::MinLevel { id, level } => on(id, 32).shorts([level.into()]),
            // The last byte says that the flag is dropped, not still being dragged.
            Self::Move { id, pos } => on(id, 35).longs([pos.x, pos.y]).bytes([1]),
            Self::Paint { team, layer, add, bounds, ref tiles } => new(layer as u8)
                .bytes([team, if add { 1 } else { 2 }])
                .shorts([bounds.origin.x as u16, bounds.origin.y as u16])
                .shorts([0, 0, bounds.width as u16, bounds.height as u16])
                .bytes(mask(bounds, tiles)),
            Self::Delete { id } => on(id, 40),
            Self::Works { id, staff, staff_after } => {
                on(id, 42).longs([staff.into(), staff_after.into()])
            }
            // The engine ignores this count and restores the earlier one.
            Self::CancelWorks { id } => on(id, 43).longs([1]),
            Self::Priority { id, priority } => on(id, 44).longs([priority.into()]),
        };
        message.0
    }
}

/// One bit for each tile of `bounds`, row by row, lowest bit first.
fn mask(bounds: Rect, tiles: &[Pos]) -> Vec<u8> {
    let mut mask = vec![0; (bounds.width * bounds.height).div_ceil(8) as usize];
    for tile in tiles {
        let (x, y) = (tile.x - bounds.origin.x, tile.y - bounds.origin.y);
        let bit = y as usize * bounds.width as usize + x as usize;
        mask[bit / 8] |= 1 << (bit % 8);
    }
    mask
}
