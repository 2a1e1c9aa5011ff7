//! Lower bounds from the distances to a few far places, by the triangle inequality.
//!
//! A bound holds as long as no step costs less than the gain in distance along it. An edit that
//! makes steps dearer keeps that true, and one that makes them cheaper lowers some distances.

use alloc::vec::Vec;
use core::cmp::Reverse;

use grid::Pos;
use grid::search::{Dijkstra, Queue};

use crate::chart::Chart;
use crate::ground::Ground;
use crate::prefetch::prefetch;

const LANES: usize = 8;
/// Greater distances count as this, and so does having no way. It fits signed lanes, which are quicker.
const FAR: u32 = i32::MAX as u32;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Distances([u32; LANES]);

/// Which walks a lane measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Walks {
    /// They cost the same there and back.
    BothWays,
    FromLandmark,
    ToLandmark,
}

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    distances: Vec<Distances>,
    walks: [Walks; LANES],
    queue: Queue,
}

/// The range of distances in which a trip's goals lie, in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bearings {
    least: [i32; LANES],
    most: [i32; LANES],
}

impl Landmarks {
    /// Puts each landmark as far as can be from those before, on the island of `first`.
    pub(crate) fn new(chart: &Chart, first: Pos) -> Self {
        let (grid, walks) = (chart.lattice().grid, lanes_for(chart));
        let mut distances = alloc::vec![Distances([FAR; LANES]); grid.area()];
        let (mut queue, mut measured) = (Queue::default(), alloc::vec![FAR; grid.area()]);
        let mut measure = |landmark: usize, walks, measured: &mut [u32]| {
            measured.fill(FAR);
            measured[landmark] = 0;
            spread(chart, walks, &[grid.pos(landmark)], &mut queue, measured, |value| value);
        };
        measure(chart.lattice().tile(first), Walks::FromLandmark, &mut measured);
        let (mut nearest, mut landmark) = (measured.clone(), 0);
        for (lane, &walks) in walks.iter().enumerate() {
            if walks != Walks::ToLandmark {
                let reached = nearest.iter().enumerate().filter(|&(_, &distance)| distance < FAR);
                landmark = reached.min_by_key(|&(_, far)| Reverse(far)).map_or(0, |(tile, _)| tile);
            }
            measure(landmark, walks, &mut measured);
            for ((all, nearest), &distance) in distances.iter_mut().zip(&mut nearest).zip(&measured)
            {
                all.0[lane] = distance;
                *nearest = if lane == 0 { distance } else { distance.min(*nearest) };
            }
        }
        Self { distances, walks, queue }
    }

    /// Whether the lanes still measure the right walks.
    pub(crate) fn suit(&self, chart: &Chart) -> bool {
        self.walks[0] != Walks::BothWays || self.walks == lanes_for(chart)
    }

    /// Follows a change of steps between the tiles `changed`.
    pub(crate) fn update(&mut self, chart: &Chart, changed: &[Pos]) {
        for (lane, &walks) in self.walks.iter().enumerate() {
            let (queue, distances) = (&mut self.queue, &mut self.distances);
            spread(chart, walks, changed, queue, distances, |all| &mut all.0[lane]);
        }
    }

    /// The bearings of `ends`: tiles where the unit fits, each with a cost that is left from there.
    #[inline]
    pub(crate) fn bearings(&self, ends: impl Iterator<Item = (usize, u32)>) -> Bearings {
        let far = FAR as i32;
        let mut least = self.walks.map(|walks| if walks == Walks::ToLandmark { 0 } else { far });
        let mut most = self.walks.map(|walks| if walks == Walks::FromLandmark { far } else { 0 });
        for (tile, left) in ends {
            for (lane, distance) in
                self.distances[tile].0.map(u32::cast_signed).into_iter().enumerate()
            {
                least[lane] = least[lane].min(distance.saturating_add_unsigned(left));
                most[lane] = most[lane].max(distance.saturating_sub_unsigned(left));
            }
        }
        Bearings { least, most }
    }

    #[inline]
    pub(crate) fn prefetch(&self, tile: usize) {
        prefetch(&self.distances, tile);
    }

    /// Sends for the distances two steps from `tile`, which a search will soon ask about.
    #[inline]
    pub(crate) fn look_ahead(&self, tile: usize, width: usize) {
        for middle in [tile.wrapping_sub(2 * width), tile, tile + 2 * width] {
            for tile in [middle.wrapping_sub(2), middle, middle.wrapping_add(2)] {
                self.prefetch(tile);
            }
        }
    }

    /// No walk from one tile to the other costs less.
    #[inline]
    pub(crate) fn least_between(&self, from: usize, to: usize) -> u32 {
        self.least_cost(from, &self.bearings(core::iter::once((to, 0))))
    }

    /// No walk from `tile` to the goals costs less.
    #[inline]
    pub(crate) fn least_cost(&self, tile: usize, goals: &Bearings) -> u32 {
        let here = self.distances[tile].0.map(u32::cast_signed);
        let gap = |lane: usize| (goals.least[lane] - here[lane]).max(here[lane] - goals.most[lane]);
        (0..LANES).map(gap).fold(0, i32::max) as u32
    }
}

fn lanes_for(chart: &Chart) -> [Walks; LANES] {
    let symmetric = chart.is_even() && !chart.has_one_way_steps();
    let one_way = [Walks::FromLandmark, Walks::ToLandmark];
    core::array::from_fn(|lane| if symmetric { Walks::BothWays } else { one_way[lane % 2] })
}

/// Lowers distances outwards from `seeds`, until no step is cheaper than the gain along it.
fn spread<T>(
    chart: &Chart,
    walks: Walks,
    seeds: &[Pos],
    queue: &mut Queue,
    tiles: &mut [T],
    distance: impl Fn(&mut T) -> &mut u32,
) {
    let (lattice, mut search) = (chart.lattice(), Dijkstra::new(queue, tiles, distance));
    for &seed in seeds.iter().filter(|&&pos| chart.fits(pos)) {
        search.revisit(lattice.tile(seed));
    }
    while let Some((tile, here)) = search.settle() {
        let mut offer = |pos, price| search.offer(lattice.tile(pos), here.saturating_add(price));
        let pos = lattice.grid.pos(tile);
        if walks == Walks::ToLandmark {
            chart.steps_into(pos, |from, price| _ = chart.fits(from).then(|| offer(from, price)));
        } else {
            chart.steps_from(pos, offer);
        }
    }
}
