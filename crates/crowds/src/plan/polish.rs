//! Large neighbourhood search (Li and others, 2021): a few units' paths are taken out and found
//! again one by one, and the new ones are kept unless they take longer.

use alloc::vec::Vec;
use core::mem;

use super::neighbourhood::Neighbourhood;
use super::puzzle::Puzzle;
use super::sipp::{Quest, Sipp};
use super::timetable::Timetable;
use crate::Tile;
use crate::dice::Dice;

/// How many units may be planned together.
const SIZES: [usize; 5] = [1, 2, 4, 8, 16];
/// Each size gets at least one part in so many of the work.
const SHARE: u64 = 20;
/// The records fade by half after so much work.
const MEMORY: u64 = 1 << 22;

#[derive(Clone, Debug)]
pub(super) struct Polisher {
    paths: Vec<Vec<Tile>>,
    delay: u64,
    /// It has the first `booked` paths. It is filled only once there is work to spare.
    timetable: Timetable,
    booked: usize,
    sipp: Sipp,
    /// What each of the sizes has done lately.
    records: [Record; SIZES.len()],
    dice: Dice,
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    gain: u64,
    work: u64,
}

impl Polisher {
    pub(super) fn new(puzzle: &Puzzle, paths: Vec<Vec<Tile>>) -> Self {
        let (timetable, sipp) = (Timetable::default(), Sipp::new(puzzle.tiles()));
        let (records, dice) = Default::default();
        let mut polisher = Self { paths, delay: 0, timetable, booked: 0, sipp, records, dice };
        polisher.delay =
            (0..puzzle.units()).map(|unit| u64::from(polisher.delay_of(puzzle, unit))).sum();
        polisher
    }

    pub(super) fn paths(&self) -> &[Vec<Tile>] {
        &self.paths
    }

    pub(super) const fn delay(&self) -> u64 {
        self.delay
    }

    /// Whether the timetable is filled.
    pub(super) const fn is_ready(&self) -> bool {
        self.booked == self.paths.len()
    }

    /// Takes `paths` instead of its own, if they are quicker.
    pub(super) fn consider(&mut self, puzzle: &Puzzle, paths: Vec<Vec<Tile>>) {
        let other = Self::new(puzzle, paths);
        if other.delay < self.delay {
            *self = other;
        }
    }

    /// Makes one try, and returns the work.
    pub(super) fn polish(&mut self, puzzle: &Puzzle) -> u64 {
        if !self.is_ready() {
            return self.book_next(puzzle);
        }
        let (size, late) = (self.choose_size(), self.choose_late(puzzle));
        let neighbourhood =
            Neighbourhood { puzzle, timetable: &self.timetable, paths: &self.paths };
        let mut units = neighbourhood.around(late, SIZES[size], &mut self.dice);
        // Mostly the late one chooses first.
        let first = usize::from(self.dice.below(4) > 0);
        self.dice.shuffle(&mut units[first..]);
        let steps: usize = units.iter().map(|&unit| self.paths[unit].len()).sum();
        let gain = self.replan(puzzle, &units);
        let work = mem::take(&mut self.sipp.work) + steps as u64 + 8;
        self.delay -= gain;
        self.record(size, gain, work);
        work
    }

    fn record(&mut self, size: usize, gain: u64, work: u64) {
        self.records[size].gain += gain;
        self.records[size].work += work;
        if self.records.iter().map(|it| it.work).sum::<u64>() > MEMORY {
            self.records.iter_mut().for_each(|it| (it.gain, it.work) = (it.gain / 2, it.work / 2));
        }
    }

    fn book_next(&mut self, puzzle: &Puzzle) -> u64 {
        if self.booked == 0 {
            self.timetable = Timetable::new(puzzle);
        }
        let path = &self.paths[self.booked];
        self.timetable.add(puzzle, self.booked, path);
        self.booked += 1;
        path.len() as u64
    }

    fn delay_of(&self, puzzle: &Puzzle, unit: usize) -> u32 {
        self.paths[unit].len() as u32 - 1 - puzzle.shortest(unit)
    }

    /// The size that has gained most for its work, unless another has not had its share of tries.
    fn choose_size(&self) -> usize {
        let all: u64 = self.records.iter().map(|record| record.work).sum();
        let merit = |&size: &usize| {
            let Record { gain, work } = self.records[size];
            (work <= all / SHARE, (gain << 24) / (work + 1), u64::MAX - work)
        };
        (0..SIZES.len()).max_by_key(merit).unwrap_or(0)
    }

    /// The latest of a few late units, drawn by lot. There is one.
    fn choose_late(&mut self, puzzle: &Puzzle) -> usize {
        let mut latest = (0, 0);
        for draw in 0.. {
            if draw >= 4 && latest.0 > 0 {
                break;
            }
            let unit = self.dice.below(puzzle.units());
            latest = latest.max((self.delay_of(puzzle, unit), unit));
        }
        latest.1
    }

    /// Plans `units` again in this order, and returns the ticks that it saves.
    fn replan(&mut self, puzzle: &Puzzle, units: &[usize]) -> u64 {
        let mut slack: u32 = units.iter().map(|&unit| self.delay_of(puzzle, unit)).sum();
        for &unit in units {
            self.timetable.remove(puzzle, &self.paths[unit]);
        }
        let mut found = Vec::new();
        for &unit in units {
            let (deadline, chance) = (puzzle.shortest(unit) + slack, self.dice.roll());
            let quest = Quest { puzzle, timetable: &self.timetable, unit, deadline, chance };
            let Some(path) = self.sipp.find(&quest) else { break };
            slack = deadline - (path.len() as u32 - 1);
            self.timetable.add(puzzle, unit, &path);
            found.push(path);
        }
        if found.len() < units.len() {
            self.put_back(puzzle, units, &found);
            return 0;
        }
        units.iter().zip(found).for_each(|(&unit, path)| self.paths[unit] = path);
        slack.into()
    }

    /// Books the old paths of `units` again, in place of those that were `found` for some.
    fn put_back(&mut self, puzzle: &Puzzle, units: &[usize], found: &[Vec<Tile>]) {
        for path in found {
            self.timetable.remove(puzzle, path);
        }
        for &unit in units {
            self.timetable.add(puzzle, unit, &self.paths[unit]);
        }
    }
}
