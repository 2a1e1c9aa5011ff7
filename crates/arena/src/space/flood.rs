//! Breadth-first search, a whole wave at a time. To 10 or 30 steps, `grid::search::flood` takes 5 or
//! 6 times as long.
//!
//! A search loads only the band of rows that it has reached and stops when its caller has enough,
//! so a short trip costs little on any map. Nothing is kept from one search to the next.

use std::ops::Range;

use world::Pos;

use super::spot::{Spot, Tiles};
use super::torus::Torus;
use super::zone::Zone;

/// Straight steps come first, so that routes do not zigzag.
const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// The buffers of a search. Their rows are turned so that the start lies in the middle, with a spare
/// row at each end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    unreached: Vec<u64>,
    goals: Vec<u64>,
    /// Reached tiles by their distance modulo 3, which is enough to find the way back.
    waves: [Vec<u64>; 3],
    /// Goals of the last wave that have not been handed out.
    found: Vec<Spot>,
}

/// A goal, and how far it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) spot: Spot,
    pub(crate) steps: u32,
}

/// Yields the goals in order of distance. Neither they nor the start need be open.
pub(crate) struct Search<'a, O, G> {
    flood: &'a mut Flood,
    torus: Torus,
    open: O,
    goals: G,
    /// The row of the map that is row 0 of the buffers.
    turn: usize,
    band: Range<usize>,
    steps: u32,
    limit: u32,
    dry: bool,
}

impl Flood {
    /// Searches from `start` over `open` tiles for `goals` at most `limit` steps away.
    pub(crate) fn search<O: Tiles, G: Tiles>(
        &mut self,
        torus: Torus,
        start: Zone,
        (open, goals): (O, G),
        limit: u32,
    ) -> Search<'_, O, G> {
        let (height, across) = (torus.height() as usize, torus.words_per_row());
        for buffer in self.waves.iter_mut().chain([&mut self.unreached, &mut self.goals]) {
            buffer.resize((height + 2) * across, 0);
        }
        self.found.clear();
        let first = 1 + (height - start.side as usize) / 2;
        let turn = torus.pos(start.corner).y as usize + height - first;
        let band = first..first + start.side as usize;
        let mut search =
            Search { flood: self, torus, open, goals, turn, band, steps: 0, limit, dry: false };
        search.band.clone().for_each(|row| search.load(row));
        start.words(torus).for_each(|(word, mask)| {
            let at = search.local(word);
            search.flood.waves[0][at] |= mask;
            search.flood.unreached[at] &= !mask;
            search.gather(at, mask);
        });
        search
    }
}

impl<O: Tiles, G: Tiles> Search<'_, O, G> {
    /// Whether it has reached every tile that it could at any distance.
    pub(crate) fn is_dry(&self) -> bool {
        self.dry
    }

    /// Writes the way to the latest hit into `route`: the goal first, and the first step last.
    pub(crate) fn trace(&self, hit: Hit, route: &mut Vec<Spot>) {
        let (torus, across) = (self.torus, self.torus.words_per_row());
        let band = self.band.start * across..self.band.end * across;
        route.clear();
        let mut next = Some(hit.spot);
        for steps in (0..hit.steps as usize).rev() {
            let Some(spot) = next else { break };
            route.push(spot);
            let wave = &self.flood.waves[steps % 3];
            let Pos { x, y } = torus.pos(spot);
            next = STEPS.iter().map(|(dx, dy)| torus.spot(Pos::new(x + dx, y + dy))).find(|spot| {
                let at = self.local(spot.index() / 64);
                band.contains(&at) && wave[at] >> (spot.index() % 64) & 1 == 1
            });
        }
    }

    #[inline]
    fn local(&self, word: usize) -> usize {
        let (words, across) = (self.torus.area() / 64, self.torus.words_per_row());
        (word.wrapping_sub((self.turn + 1) * across) & (words - 1)) + across
    }

    #[inline]
    fn global(&self, at: usize) -> usize {
        (at + self.turn * self.torus.words_per_row()) & (self.torus.area() / 64 - 1)
    }

    #[inline]
    fn load(&mut self, row: usize) {
        let across = self.torus.words_per_row();
        for at in row * across..(row + 1) * across {
            let word = self.global(at);
            self.flood.unreached[at] = (self.open)(word);
            self.flood.goals[at] = (self.goals)(word);
            self.flood.waves.iter_mut().for_each(|wave| wave[at] = 0);
        }
    }

    #[inline]
    fn gather(&mut self, at: usize, touched: u64) {
        let hits = self.flood.goals[at] & touched;
        if hits != 0 {
            self.flood.goals[at] &= !hits;
            let word = self.global(at);
            self.flood.found.extend(Spot::all_in(word, hits));
        }
    }

    fn widen(&mut self) {
        if self.band.start > 1 {
            self.band.start -= 1;
            self.load(self.band.start);
        }
        if self.band.end <= self.torus.height() as usize {
            self.load(self.band.end);
            self.band.end += 1;
        }
    }

    /// Spreads waves over rows of `N` words until one meets a goal or none is left.
    fn run<const N: usize>(&mut self) {
        while self.flood.found.is_empty() && self.steps < self.limit && !self.dry {
            self.widen();
            let (last, band) = (self.steps as usize % 3, self.band.clone());
            let wraps = band.len() == self.torus.height() as usize;
            let (spread, met) = self.flood.spread::<N>(last, band.clone(), wraps);
            self.steps += 1;
            self.dry = !spread;
            for row in if met { band } else { 0..0 } {
                let rows = &self.flood.waves[last].as_chunks::<N>().0[row - 1..=row + 1];
                (row * N..).zip(dilate(rows)).for_each(|(at, touched)| self.gather(at, touched));
            }
        }
    }
}

impl<O: Tiles, G: Tiles> Iterator for Search<'_, O, G> {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        match self.torus.words_per_row() {
            1 => self.run::<1>(),
            2 => self.run::<2>(),
            4 => self.run::<4>(),
            _ => self.run::<8>(),
        }
        self.flood.found.pop().map(|spot| Hit { spot, steps: self.steps })
    }
}

impl Flood {
    /// Adds the wave after `waves[last]`. Says whether it has any tile, and whether it met a goal.
    fn spread<const N: usize>(
        &mut self,
        last: usize,
        band: Range<usize>,
        wraps: bool,
    ) -> (bool, bool) {
        let [a, b, c] = &mut self.waves;
        let (from, to) = match last {
            0 => (a, b),
            1 => (b, c),
            _ => (c, a),
        };
        let from = from.as_chunks_mut::<N>().0;
        (from[band.start - 1], from[band.end]) =
            if wraps { (from[band.end - 1], from[band.start]) } else { ([0; N], [0; N]) };
        let rows = from[band.start - 1..=band.end].windows(3);
        let to = &mut to.as_chunks_mut::<N>().0[band.clone()];
        let unreached = &mut self.unreached.as_chunks_mut::<N>().0[band.clone()];
        let goals = &self.goals.as_chunks::<N>().0[band];

        let (mut spread, mut met) = (0, 0);
        for (((rows, to), unreached), goals) in rows.zip(to).zip(unreached).zip(goals) {
            for (word, touched) in dilate(rows).into_iter().enumerate() {
                let new = touched & unreached[word];
                unreached[word] ^= new;
                to[word] |= new;
                spread |= new;
                met |= touched & goals[word];
            }
        }
        (spread != 0, met != 0)
    }
}

/// The tiles of the middle one of three rows that are within a step of a member.
#[inline]
fn dilate<const N: usize>(rows: &[[u64; N]]) -> [u64; N] {
    let any: [u64; N] = std::array::from_fn(|word| rows[0][word] | rows[1][word] | rows[2][word]);
    std::array::from_fn(|word| {
        let (left, here, right) = (any[(word + N - 1) % N], any[word], any[(word + 1) % N]);
        here | here << 1 | here >> 1 | left >> 63 | right << 63
    })
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::dice::Dice;
    use crate::space::Board;

    /// Distances by a queue. Closed tiles are given one, but lead nowhere.
    fn plain_search(torus: Torus, start: Zone, open: &Board) -> Vec<Option<u32>> {
        let mut steps = vec![None; torus.area()];
        let inside = torus.spots().filter(|&spot| start.contains(torus, spot));
        let mut queue: VecDeque<_> = inside.map(|spot| (spot, 0)).collect();
        for (spot, _) in &queue {
            steps[spot.index()] = Some(0);
        }
        while let Some((spot, far)) = queue.pop_front() {
            for next in STEPS.map(|step| torus.offset(spot, step)) {
                if steps[next.index()].is_none() {
                    steps[next.index()] = Some(far + 1);
                    queue.extend(open.has(next).then_some((next, far + 1)));
                }
            }
        }
        steps
    }

    #[test]
    fn a_search_equals_a_plain_one_and_its_routes_can_be_walked() {
        let (mut dice, mut flood, mut route) = (Dice::new(1), Flood::default(), Vec::new());
        for (width, height) in [(64, 64), (64, 128), (128, 64), (256, 64), (512, 64)].repeat(4) {
            let torus = Torus::new(width, height).unwrap();
            let (mut open, mut goals, walls) =
                (Board::new(torus), Board::new(torus), dice.below(60));
            for spot in torus.spots() {
                open.set(spot, dice.below(100) >= walls);
                goals.set(spot, dice.below(100) == 0);
            }
            let corner = torus.spot(Pos::new(dice.between(-4, 70), dice.between(-4, 70)));
            let size = dice.between(1, 20) as u8;
            let start = [Zone::square(corner, size), Zone::circle(torus, corner, size)];
            let (start, limit) = (start[dice.below(2) as usize], dice.below(300));

            let plain = plain_search(torus, start, &open);
            let near = |spot: &Spot| plain[spot.index()].is_some_and(|steps| steps <= limit);
            let mut search = flood.search(torus, start, (open.tiles(), goals.tiles()), limit);
            let mut hits = Vec::new();
            while let Some(hit) = search.next() {
                assert_eq!(Some(hit.steps), plain[hit.spot.index()]);
                search.trace(hit, &mut route);
                assert!(
                    route.iter().map(|at| plain[at.index()].unwrap()).eq((1..=hit.steps).rev())
                );
                assert!(route.windows(2).all(|w| torus.steps(w[0], w[1]) == 1 && open.has(w[1])));
                hits.push(hit.spot);
            }
            hits.sort_unstable();
            assert_eq!(hits, torus.members(goals.tiles()).filter(near).collect::<Vec<_>>());
        }
    }
}
