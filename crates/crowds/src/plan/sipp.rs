//! One unit's quickest path among the booked ones: A* over the tiles' gaps, which are also known as
//! safe intervals (Phillips and Likhachev, 2011).

use alloc::{vec, vec::Vec};

use grid::search::Queue;

use super::puzzle::Puzzle;
use super::timetable::{EVER, Gap, Timetable};
use crate::dice::scatter;
use crate::floor::Scene;
use crate::marks::Marks;
use crate::{NEVER, Tile};

#[derive(Clone, Debug)]
pub(super) struct Sipp {
    /// For each tile that has been reached, where its gaps begin in `earliest`.
    blocks: Marks,
    /// The earliest arrival in each gap.
    earliest: Vec<u32>,
    arrivals: Vec<Arrival>,
    queue: Queue,
    /// The arrivals that have been gone on from, in all searches.
    pub(super) work: u64,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    tile: Tile,
    tick: u32,
    gap: u32,
    /// The arrival that it came from. The first names itself.
    from: u32,
}

/// What a search is for.
pub(super) struct Quest<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) timetable: &'a Timetable,
    pub(super) unit: usize,
    /// The last tick at which it may arrive.
    pub(super) deadline: u32,
    /// Decides between paths that are as quick.
    pub(super) chance: u64,
}

impl Sipp {
    pub(super) fn new(tiles: usize) -> Self {
        let (earliest, arrivals, queue) = Default::default();
        Self { blocks: Marks::new(tiles), earliest, arrivals, queue, work: 0 }
    }

    /// The unit's tile at each tick until it is at its goal for good.
    pub(super) fn find(&mut self, quest: &Quest) -> Option<Vec<Tile>> {
        let (start, goal) = (quest.puzzle.starts[quest.unit], quest.puzzle.goals[quest.unit]);
        // It cannot stay at its goal before the last of the others has been there.
        let soonest = quest.timetable.gaps(goal).last()?.opens;
        if soonest > quest.deadline {
            return None;
        }
        self.clear();
        self.offer(quest, Arrival { tile: start, tick: 0, gap: 0, from: 0 }, soonest);
        while let Some((_, number)) = self.queue.pop() {
            let Arrival { tile, tick, gap, .. } = self.arrivals[number];
            if tick > *self.earliest_in(quest, tile, gap) {
                continue;
            }
            let here = quest.timetable.gaps(tile)[gap as usize];
            if tile == goal && here.closes == EVER {
                return Some(self.path_to(number));
            }
            self.go_on(quest, number, here, soonest);
        }
        None
    }

    fn clear(&mut self) {
        self.blocks.wipe();
        self.earliest.clear();
        self.arrivals.clear();
        self.queue.clear();
    }

    /// Offers every gap of a neighbour that can be reached before the gap `here` closes.
    #[inline]
    fn go_on(&mut self, quest: &Quest, from: usize, here: Gap, soonest: u32) {
        self.work += 1;
        let Arrival { tile, tick: now, .. } = self.arrivals[from];
        let (compass, neighbours) =
            (quest.puzzle.compass(quest.unit), quest.puzzle.neighbours(tile));
        let first =
            ((scatter(quest.chance ^ u64::from(tile)) >> 32) * neighbours.len() as u64) >> 32;
        let (later, sooner) = neighbours.split_at(first as usize);
        for &tile in sooner.iter().chain(later) {
            let left = compass(tile);
            if left == NEVER || now + 1 + left > quest.deadline {
                continue;
            }
            let (gaps, last) = (quest.timetable.gaps(tile), here.closes.min(quest.deadline - left));
            let first = gaps.partition_point(|gap| gap.closes <= now + 1);
            for (gap, there) in
                (first as u32..).zip(&gaps[first..]).take_while(|(_, it)| it.opens <= last)
            {
                let tick = there.opens.max(now + 1);
                let is_swap =
                    tick == here.closes && tick == there.opens && here.is_ended_from(there);
                if tick < there.closes && !is_swap {
                    self.offer(
                        quest,
                        Arrival { tile, tick, gap, from: from as u32 },
                        soonest.max(tick + left),
                    );
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, quest: &Quest, arrival: Arrival, estimate: u32) {
        let earliest = self.earliest_in(quest, arrival.tile, arrival.gap);
        if arrival.tick < *earliest {
            *earliest = arrival.tick;
            self.queue.push(estimate, self.arrivals.len());
            self.arrivals.push(arrival);
        }
    }

    #[inline]
    fn earliest_in(&mut self, quest: &Quest, tile: Tile, gap: u32) -> &mut u32 {
        let block = self.blocks.get(tile).unwrap_or_else(|| {
            let block = self.earliest.len();
            self.blocks.set(tile, block);
            self.earliest.resize(block + quest.timetable.gaps(tile).len(), EVER);
            block
        });
        &mut self.earliest[block + gap as usize]
    }

    fn path_to(&self, last: usize) -> Vec<Tile> {
        let mut arrival = self.arrivals[last];
        let mut path = vec![arrival.tile; arrival.tick as usize + 1];
        while arrival.tick > 0 {
            let before = self.arrivals[arrival.from as usize];
            path[before.tick as usize..arrival.tick as usize].fill(before.tile);
            arrival = before;
        }
        path
    }
}
