//! Who is on each tile, and when.

use alloc::{vec, vec::Vec};

use crate::Tile;

/// The end of time.
pub(super) const EVER: u32 = u32::MAX;
const NOBODY: u32 = u32::MAX;

/// The ticks in which a tile is free, up to the arrival of a unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// The first tick at which it is free, and the first at which it is not. They may be the same.
    pub(super) opens: u32,
    pub(super) closes: u32,
    /// Who was there before, and who comes then.
    pub(super) leaver: u32,
    pub(super) comer: u32,
}

/// For each tile its gaps, in order: one more than it has visits.
#[derive(Clone, Debug)]
pub(super) struct Timetable(Vec<Vec<Gap>>);

impl Timetable {
    pub(super) fn new(tiles: usize) -> Self {
        Self(vec![vec![Gap { opens: 0, closes: EVER, leaver: NOBODY, comer: NOBODY }]; tiles])
    }

    #[inline]
    pub(super) fn gaps(&self, tile: Tile) -> &[Gap] {
        &self.0[tile as usize]
    }

    /// The units that are on `tile` at `tick` or later, each with when it comes.
    pub(super) fn visitors(&self, tile: Tile, tick: u32) -> impl Iterator<Item = (usize, u32)> {
        let gaps = self.gaps(tile);
        let next = gaps.partition_point(|gap| gap.opens <= tick) - 1;
        gaps[next..gaps.len() - 1].iter().map(|gap| (gap.comer as usize, gap.closes))
    }

    /// Books a path that meets no other.
    pub(super) fn add(&mut self, unit: usize, path: &[Tile]) {
        for (tile, comes, leaves) in visits(path) {
            let gaps = &mut self.0[tile as usize];
            let at = gaps.partition_point(|gap| gap.closes <= comes);
            let after = Gap { opens: leaves, leaver: unit as u32, ..gaps[at] };
            (gaps[at].closes, gaps[at].comer) = (comes, unit as u32);
            gaps.insert(at + 1, after);
        }
    }

    /// Takes out a path that was booked.
    pub(super) fn remove(&mut self, path: &[Tile]) {
        for (tile, comes, _) in visits(path) {
            let gaps = &mut self.0[tile as usize];
            let at = gaps.partition_point(|gap| gap.closes < comes);
            let after = gaps.remove(at + 1);
            (gaps[at].closes, gaps[at].comer) = (after.closes, after.comer);
        }
    }
}

/// Each tile of `path`, with the first tick on it and the first after that.
fn visits(path: &[Tile]) -> impl Iterator<Item = (Tile, u32, u32)> {
    path.chunk_by(|one, next| one == next).scan(0, move |tick, stay| {
        let comes = *tick;
        *tick += stay.len() as u32;
        Some((stay[0], comes, if *tick as usize == path.len() { EVER } else { *tick }))
    })
}
