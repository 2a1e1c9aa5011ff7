//! Which units are planned again together: one that is late, and some that are in its way.

use alloc::vec::Vec;

use super::puzzle::Puzzle;
use super::timetable::Timetable;
use crate::Tile;
use crate::dice::Dice;
use crate::floor::Scene;

/// How many walks are made to find the units.
const WALKS: usize = 8;

pub(super) struct Neighbourhood<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) timetable: &'a Timetable,
    pub(super) paths: &'a [Vec<Tile>],
}

impl Neighbourhood<'_> {
    /// Up to `size` units, beginning with `late`.
    pub(super) fn around(&self, late: usize, size: usize, dice: &mut Dice) -> Vec<usize> {
        let (mut units, mut walker) = (Vec::from([late]), late);
        for _ in 0..WALKS {
            if units.len() == size {
                break;
            }
            for unit in self.blockers(walker, dice) {
                if units.len() < size && !units.contains(&unit) {
                    units.push(unit);
                }
            }
            walker = units[dice.below(units.len())];
        }
        units
    }

    /// The one who keeps `unit` from staying at its goal sooner, and those whom it would
    /// meet if it went straight there from somewhere on its path.
    fn blockers(&self, unit: usize, dice: &mut Dice) -> Vec<usize> {
        let (path, compass) = (&self.paths[unit], self.puzzle.compass(unit));
        let mut tick = dice.below(path.len()) as u32;
        let (mut tile, mut blockers) = (path[tick as usize], Vec::new());
        while compass(tile) > 0 {
            let downhill =
                self.puzzle.neighbours(tile).iter().filter(|&&next| compass(next) < compass(tile));
            let Some(&next) = downhill.clone().nth(dice.below(downhill.count())) else { break };
            let met = self.timetable.visitors(next, tick).take_while(|visit| visit.1 <= tick + 1);
            blockers.extend(met.map(|visit| visit.0));
            (tile, tick) = (next, tick + 1);
        }
        let crossers = self.timetable.visitors(tile, self.puzzle.shortest(unit));
        let last = crossers
            .filter(|visit| visit.0 != unit)
            .last()
            .filter(|visit| visit.1 + 2 >= path.len() as u32);
        if let Some((crosser, _)) = last {
            blockers.insert(0, crosser);
        }
        blockers
    }
}
