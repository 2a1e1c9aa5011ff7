//! An influence map that follows 500 units, a tenth of which move, beside summing all afresh.

use std::hint::black_box;

use anyhow::{Result, ensure};
use imap::{Falloff, Grid, Influence, Pos, Stamp, StampId, Topology, Wrap};

use crate::maps::{Dice, Map};
use crate::report::Row;
use crate::timing::race;
use crate::vectors;

const SIDE: i32 = 256;
const UNITS: usize = 500;
/// In so many updates every unit moves once.
const SHIFTS: usize = 10;
/// Each unit takes a step and later takes it back, so a cycle of updates can be repeated.
const CYCLE: usize = 2 * SHIFTS;
/// A unit's range is one of those of its case.
const CASES: [(&str, &[i32]); 4] =
    [("range 3", &[3]), ("range 6", &[6]), ("range 12", &[12]), ("ranges 2 to 10", &[2, 4, 7, 10])];
const STRENGTH: u32 = 100;

#[derive(Clone, Copy)]
struct Unit {
    /// Where it begins, and a neighbour of that.
    places: [Pos; 2],
    /// Its place in the list of ranges.
    kind: usize,
}

/// The units that move in `update`, and to which of their places.
fn movers(update: usize) -> (impl Iterator<Item = usize>, usize) {
    ((update % SHIFTS..UNITS).step_by(SHIFTS), usize::from(update < SHIFTS))
}

pub(super) fn rows(_: &[Map]) -> Result<Vec<Row>> {
    let grid = Grid::new(SIDE as u32, SIDE as u32, Topology::Square8, Wrap::None)?;
    let row = |(case, ranges): (&str, &[i32])| {
        let units = army(grid, ranges.len());
        let (mut ours, mut naive) = (Ours::new(grid, &units, ranges)?, Naive::new(&units, ranges));
        for update in 0..CYCLE {
            ours.update(update)?;
            naive.update(update);
            ensure!(ours.map.values() == naive.sums, "{case}: naive and we differ");
        }
        let ours = &mut || _ = black_box((0..CYCLE).try_for_each(|update| ours.update(update)));
        let naive = &mut || (0..CYCLE).for_each(|update| naive.update(update));
        Ok(race("influence", case, ours, &mut [("naive", naive)]).per(CYCLE))
    };
    CASES.into_iter().map(row).collect()
}

fn army(grid: Grid, kinds: usize) -> Vec<Unit> {
    let mut dice = Dice::new(11);
    let unit = |_| {
        let home = grid.pos(dice.below(grid.area()));
        let around: Vec<_> = grid.neighbours(home).collect();
        Unit { places: [home, around[dice.below(around.len())]], kind: dice.below(kinds) }
    };
    (0..UNITS).map(unit).collect()
}

struct Ours<'a> {
    map: Influence,
    ids: Vec<StampId>,
    units: &'a [Unit],
    ranges: &'a [i32],
}

impl<'a> Ours<'a> {
    fn new(grid: Grid, units: &'a [Unit], ranges: &'a [i32]) -> Result<Self> {
        let mut ours = Self { map: Influence::new(grid), ids: Vec::new(), units, ranges };
        vectors::level().inspect(|&level| ours.map.keep_to(level));
        for unit in 0..UNITS {
            ours.ids.push(ours.map.add(ours.stamp(unit, 0))?);
        }
        Ok(ours)
    }

    fn stamp(&self, unit: usize, place: usize) -> Stamp<'static> {
        let Unit { places, kind } = self.units[unit];
        Stamp::new(places[place], self.ranges[kind] as u32, STRENGTH).falloff(Falloff::Linear)
    }

    fn update(&mut self, update: usize) -> Result<()> {
        let (units, place) = movers(update);
        for unit in units {
            self.map.update(self.ids[unit], self.stamp(unit, place))?;
        }
        Ok(())
    }
}

/// Clears the map and adds a ready table for each unit, a row at a time, which the compiler
/// turns into vector code.
struct Naive<'a> {
    sums: Vec<u32>,
    positions: Vec<Pos>,
    units: &'a [Unit],
    /// The range of each kind, and its values.
    tables: Vec<(i32, Vec<u32>)>,
}

impl<'a> Naive<'a> {
    fn new(units: &'a [Unit], ranges: &[i32]) -> Self {
        let table = |&range: &i32| {
            let value =
                move |distance| STRENGTH * (range + 1 - distance) as u32 / (range + 1) as u32;
            let row = |dy: i32| (-range..=range).map(move |dx| value(dx.abs().max(dy.abs())));
            (range, (-range..=range).flat_map(row).collect())
        };
        Self {
            sums: vec![0; (SIDE * SIDE) as usize],
            positions: units.iter().map(|unit| unit.places[0]).collect(),
            units,
            tables: ranges.iter().map(table).collect(),
        }
    }

    fn update(&mut self, update: usize) {
        let (units, place) = movers(update);
        units.for_each(|unit| self.positions[unit] = self.units[unit].places[place]);
        self.sums.fill(0);
        for (unit, &Pos { x, y }) in self.units.iter().zip(&self.positions) {
            let (range, table) = &self.tables[unit.kind];
            let left = (x - range).max(0);
            let length = ((x + range + 1).min(SIDE) - left) as usize;
            for row in (y - range).max(0)..(y + range + 1).min(SIDE) {
                let first = (row - y + range) * (2 * range + 1) + left - x + range;
                let sums = &mut self.sums[(row * SIDE + left) as usize..][..length];
                sums.iter_mut().zip(&table[first as usize..]).for_each(|(sum, add)| *sum += add);
            }
        }
        black_box(&self.sums);
    }
}
