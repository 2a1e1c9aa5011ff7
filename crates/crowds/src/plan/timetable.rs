//! Who is on each tile, and when.

use alloc::{vec, vec::Vec};

use super::bodies::Bodies;
use super::puzzle::Puzzle;
use crate::Tile;

/// The end of time.
pub(super) const EVER: u32 = u32::MAX;
const NOBODY: u32 = u32::MAX;
/// A large unit's tiles may be left, or entered, by several at once.
const SEVERAL: u32 = NOBODY - 1;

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

impl Gap {
    /// Whether the unit that ends this gap may be the one that begins `other`.
    #[inline]
    pub(super) fn is_ended_from(&self, other: &Self) -> bool {
        self.comer == other.leaver || self.comer == SEVERAL || other.leaver == SEVERAL
    }

    /// The ticks that are in both.
    fn within(self, other: Self) -> Self {
        let (opens, closes) = (self.opens.max(other.opens), self.closes.min(other.closes));
        let who = |tick, [one, other]: [(u32, u32); 2]| match (one.0 == tick, other.0 == tick) {
            (true, true) if one.1 != other.1 => SEVERAL,
            (true, _) => one.1,
            (false, _) => other.1,
        };
        let leaver = who(opens, [self, other].map(|gap| (gap.opens, gap.leaver)));
        let comer = who(closes, [self, other].map(|gap| (gap.closes, gap.comer)));
        Self { opens, closes, leaver, comer }
    }
}

const ALWAYS: Gap = Gap { opens: 0, closes: EVER, leaver: NOBODY, comer: NOBODY };

#[derive(Clone, Debug, Default)]
pub(super) struct Timetable {
    /// For each tile its gaps, in order: one more than it has visits.
    tiles: Vec<Vec<Gap>>,
    /// For each position of large units, the gaps that all its tiles have in common.
    common: Vec<Vec<Gap>>,
}

impl Timetable {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let positions = puzzle.bodies.as_ref().map_or(0, |_| puzzle.tiles());
        let [tiles, common] = [puzzle.floor_space(), positions].map(|it| vec![vec![ALWAYS]; it]);
        Self { tiles, common }
    }

    /// When a unit can be at `origin`.
    #[inline]
    pub(super) fn gaps(&self, origin: Tile) -> &[Gap] {
        self.common.get(origin as usize).unwrap_or(&self.tiles[origin as usize])
    }

    /// The units that are on `tile` at `tick` or later, each with when it comes.
    pub(super) fn visitors(&self, tile: Tile, tick: u32) -> impl Iterator<Item = (usize, u32)> {
        let gaps = &self.tiles[tile as usize];
        let next = gaps.partition_point(|gap| gap.opens <= tick) - 1;
        gaps[next..gaps.len() - 1].iter().map(|gap| (gap.comer as usize, gap.closes))
    }

    /// Books a path that meets no other.
    pub(super) fn add(&mut self, puzzle: &Puzzle, unit: usize, path: &[Tile]) {
        self.edit(puzzle, path, |gaps, comes, leaves| {
            let at = gaps.partition_point(|gap| gap.closes <= comes);
            let after = Gap { opens: leaves, leaver: unit as u32, ..gaps[at] };
            (gaps[at].closes, gaps[at].comer) = (comes, unit as u32);
            gaps.insert(at + 1, after);
        });
    }

    /// Takes out a path that was booked.
    pub(super) fn remove(&mut self, puzzle: &Puzzle, path: &[Tile]) {
        self.edit(puzzle, path, |gaps, comes, _| {
            let at = gaps.partition_point(|gap| gap.closes < comes);
            let after = gaps.remove(at + 1);
            (gaps[at].closes, gaps[at].comer) = (after.closes, after.comer);
        });
    }

    /// Calls `change` for each visit that `path` pays to a tile.
    fn edit(&mut self, puzzle: &Puzzle, path: &[Tile], change: impl Fn(&mut Vec<Gap>, u32, u32)) {
        let mut visit =
            |(tile, comes, leaves)| change(&mut self.tiles[tile as usize], comes, leaves);
        let Some(bodies) = &puzzle.bodies else { return visits(path).for_each(visit) };
        let mut touched = Vec::new();
        for (origin, comes, leaves) in visits(path) {
            for &tile in bodies.at(origin) {
                visit((tile, comes, leaves));
                touched.extend_from_slice(bodies.over(tile));
            }
        }
        touched.sort_unstable();
        touched.dedup();
        for origin in touched {
            self.find_common(bodies, origin);
        }
    }

    fn find_common(&mut self, bodies: &Bodies, origin: Tile) {
        let lists = bodies.at(origin).iter().map(|&tile| &self.tiles[tile as usize]);
        self.common[origin as usize] = lists.fold(vec![ALWAYS], |all, one| overlap(&all, one));
    }
}

fn overlap(mut ones: &[Gap], mut others: &[Gap]) -> Vec<Gap> {
    let mut both = Vec::new();
    while let ([one, later @ ..], [other, further @ ..]) = (ones, others) {
        both.extend(Some(one.within(*other)).filter(|gap| gap.opens < gap.closes));
        (ones, others) = if one.closes < other.closes { (later, others) } else { (ones, further) };
    }
    both
}

/// Each tile of `path`, with the first tick on it and the first after that.
fn visits(path: &[Tile]) -> impl Iterator<Item = (Tile, u32, u32)> {
    path.chunk_by(|one, next| one == next).scan(0, move |tick, stay| {
        let comes = *tick;
        *tick += stay.len() as u32;
        Some((stay[0], comes, if *tick as usize == path.len() { EVER } else { *tick }))
    })
}
