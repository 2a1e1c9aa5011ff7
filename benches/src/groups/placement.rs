//! The best place for a 4x4 building by two fields, beside a scan of every tile and footprint.

use std::hint::black_box;

use anyhow::{Result, ensure};
use gradients::{Field, Layer, Options, Pos, Wrap};
use imap::{Footprint, Imap};

use crate::maps::{self, Map};
use crate::report::Row;
use crate::timing::race;
use crate::vectors;

const SIDE: usize = 256;
const FOOTPRINT: usize = 4;
const WEIGHTS: [i32; 2] = [2, 1];

/// A torus of 256 tiles squared, with the distances to its wheat and to its town.
#[derive(Debug)]
pub struct Town {
    imap: Imap,
    fields: [Field; 2],
}

impl Town {
    /// A town on `map`, scaled to fit.
    pub fn new(map: &Map) -> Result<Self> {
        let mut torus = maps::open(SIDE as u32, Wrap::Both)?;
        let (grid, from) = (torus.grid(), map.grid());
        let scale = |at: i32, side: u32| at * side as i32 / SIDE as i32;
        let sample = |pos: Pos| Pos::new(scale(pos.x, from.width()), scale(pos.y, from.height()));
        let field = |count| Field::compute(grid, &torus.sources(count), Options::new());
        let fields = [field(64)?, field(8)?];
        torus.obstacles.assign(&|pos| map.obstacles.contains(sample(pos)))?;
        let mut imap = Imap::from(torus.obstacles);
        vectors::level().inspect(|&level| imap.keep_to(level));
        Ok(Self { imap, fields })
    }

    /// The best origin and its score.
    pub fn place(&mut self) -> Result<Option<(Pos, i64)>> {
        let layers = [0, 1].map(|at| (self.fields[at].distances(), WEIGHTS[at]));
        let place = self.imap.place(Footprint::square(FOOTPRINT as u32), &layers)?;
        Ok(place.map(|place| (place.origin, place.score)))
    }
}

pub(super) fn rows(maps: &[Map]) -> Result<Vec<Row>> {
    let row = |map: &Map| {
        let mut town = Town::new(map)?;
        let unusable = town.imap.unusable();
        let unusable = Layer::from_fn(unusable.grid(), |pos| unusable.contains(pos));
        let values = |field: &Field| field.distances().iter().flatten().map(|d| d as u16).collect();
        let layers = town.fields.each_ref().map(values);
        let peer = || scan(black_box(unusable.as_slice()), black_box(&layers));
        ensure!(town.place()? == peer(), "{}: scan and we choose different places", map.name);
        let ours = &mut || _ = black_box(town.place());
        Ok(race("placement", &map.name, ours, &mut [("scan", &mut || _ = black_box(peer()))]))
    };
    maps.iter().map(row).collect()
}

/// Tries every origin, giving one up at its first unusable tile. All sizes are constants.
fn scan(unusable: &[bool], layers: &[Vec<u16>; 2]) -> Option<(Pos, i64)> {
    let index = |x: usize, y: usize| y % SIDE * SIDE + x % SIDE;
    let mut best: Option<(Pos, i64)> = None;
    for y in 0..SIDE {
        for x in 0..SIDE {
            if (0..FOOTPRINT).any(|dy| (0..FOOTPRINT).any(|dx| unusable[index(x + dx, y + dy)])) {
                continue;
            }
            let (right, below) = (x + FOOTPRINT - 1, y + FOOTPRINT - 1);
            let corners = [index(x, y), index(right, y), index(x, below), index(right, below)];
            let sum = |layer: &[u16]| corners.iter().map(|&at| i64::from(layer[at])).sum::<i64>();
            let score = (0..2).map(|at| sum(&layers[at]) * i64::from(WEIGHTS[at])).sum();
            if best.is_none_or(|(_, least)| score < least) {
                best = Some((Pos::new(x as i32, y as i32), score));
            }
        }
    }
    best
}
