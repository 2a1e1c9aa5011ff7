//! Which tiles are joined, taking every step both ways.

use alloc::vec::Vec;

use grid::Pos;

use crate::chart::Chart;
use crate::ground::Ground;
use crate::lattice::directions;

/// The label of a tile where the unit does not fit.
const NONE: u32 = 0;
/// The labels of the tiles that each of two racing floods has taken so far.
const TAKEN: [u32; 2] = [1, 2];
const FIRST: u32 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Islands {
    labels: Vec<u32>,
    last_label: u32,
    floods: [Vec<Pos>; 2],
    /// The tiles around an edit, each after its label.
    seeds: Vec<(u32, Pos)>,
    /// The tiles that races may still take before it is quicker to label the whole map.
    allowance: usize,
}

impl Islands {
    pub(crate) fn new(chart: &Chart) -> Self {
        let mut islands = Self::default();
        islands.label_all(chart);
        islands
    }

    #[inline]
    pub(crate) fn label(&self, tile: usize) -> u32 {
        self.labels[tile]
    }

    pub(crate) fn tile_of_largest(&self) -> Option<usize> {
        let mut sorted = self.labels.clone();
        sorted.sort_unstable();
        let islands = sorted.chunk_by(u32::eq).filter(|island| island[0] != NONE);
        let largest = islands.max_by_key(|island| island.len())?[0];
        self.labels.iter().position(|&label| label == largest)
    }

    /// Follows a change of steps between the tiles `changed`, in time for the smaller side of each
    /// island that joins or parts.
    pub(crate) fn update(&mut self, chart: &Chart, changed: &[Pos]) {
        self.allowance = self.labels.len();
        let labels_left = (u32::MAX - self.last_label) as usize / 2 > changed.len();
        if labels_left {
            self.join(chart, changed);
            self.part(chart, changed);
        }
        if !labels_left || self.allowance == 0 {
            self.label_all(chart);
        }
    }

    fn label_all(&mut self, chart: &Chart) {
        let (lattice, [stack, _]) = (chart.lattice(), &mut self.floods);
        self.labels.clear();
        self.labels.resize(lattice.grid.area(), NONE);
        self.last_label = FIRST;
        stack.clear();
        for (tile, pos) in lattice.grid.tiles().enumerate() {
            if self.labels[tile] == NONE && chart.fits(pos) {
                self.last_label += 1;
                self.labels[tile] = self.last_label;
                stack.push(pos);
            }
            while let Some(pos) = stack.pop() {
                joined(chart, pos, |next| {
                    if core::mem::replace(&mut self.labels[lattice.tile(next)], self.last_label)
                        == NONE
                    {
                        stack.push(next);
                    }
                });
            }
        }
    }

    /// Gives tiles that a step joins the same label.
    fn join(&mut self, chart: &Chart, changed: &[Pos]) {
        let tile = |pos| chart.lattice().tile(pos);
        for &pos in changed {
            if !chart.fits(pos) {
                self.labels[tile(pos)] = NONE;
            } else if self.labels[tile(pos)] == NONE {
                self.labels[tile(pos)] = self.fresh_label();
            }
        }
        for &pos in changed.iter().filter(|&&pos| chart.fits(pos)) {
            joined(chart, pos, |next| {
                if self.labels[tile(pos)] != self.labels[tile(next)] {
                    self.race(chart, [pos, next]);
                }
            });
        }
    }

    /// Gives tiles that nothing joins different labels. Each piece of an island has a changed tile.
    fn part(&mut self, chart: &Chart, changed: &[Pos]) {
        let tile = |pos| chart.lattice().tile(pos);
        let mut seeds = core::mem::take(&mut self.seeds);
        let standing = changed.iter().filter(|&&pos| chart.fits(pos));
        seeds.clear();
        seeds.extend(standing.map(|&pos| (self.labels[tile(pos)], pos)));
        seeds.sort_unstable();
        for island in seeds.chunk_by(|one, other| one.0 == other.0) {
            let (label, mut anchor) = island[0];
            for &(_, seed) in &island[1..] {
                if self.labels[tile(seed)] == label {
                    self.race(chart, [anchor, seed]);
                }
                if self.labels[tile(seed)] == label {
                    anchor = seed;
                }
            }
        }
        self.seeds = seeds;
    }

    /// Floods the labels of two tiles in turn, until the floods meet or one runs dry. That one
    /// takes the other's label, or a fresh one if they had the same.
    fn race(&mut self, chart: &Chart, from: [Pos; 2]) {
        let tile = |pos| chart.lattice().tile(pos);
        let mut labels = from.map(|pos| self.labels[tile(pos)]);
        let same = labels[0] == labels[1];
        for side in 0..2 {
            self.floods[side].clear();
            self.floods[side].push(from[side]);
            self.labels[tile(from[side])] = TAKEN[side];
        }
        let (mut turn, mut met) = (0, false);
        while !met && self.allowance > 0 {
            let side = turn % 2;
            let Some(&pos) = self.floods[side].get(turn / 2) else {
                labels[side] = if same { self.fresh_label() } else { labels[1 - side] };
                break;
            };
            joined(chart, pos, |next| {
                let label = &mut self.labels[tile(next)];
                met |= same && *label == TAKEN[1 - side];
                if *label == labels[side] {
                    *label = TAKEN[side];
                    self.floods[side].push(next);
                }
            });
            (turn, self.allowance) = (turn + 1, self.allowance - 1);
        }
        for (flood, label) in self.floods.iter().zip(labels) {
            for &pos in flood {
                self.labels[tile(pos)] = label;
            }
        }
    }

    const fn fresh_label(&mut self) -> u32 {
        self.last_label += 1;
        self.last_label
    }
}

/// Visits the tiles with a step from or to `pos`, where the unit fits.
#[inline]
fn joined(chart: &Chart, pos: Pos, mut visit: impl FnMut(Pos)) {
    let walked = directions(chart.exits(pos)).filter_map(|way| chart.lattice().next(pos, way));
    walked.for_each(&mut visit);
    let mut if_fits = |other| _ = chart.fits(other).then(|| visit(other));
    chart.links().leaving(pos).for_each(|link| if_fits(link.to));
    if chart.has_edges() {
        chart.steps_into(pos, |from, _| if_fits(from));
    } else {
        chart.links().entering(pos).for_each(|link| if_fits(link.from));
    }
}
