//! How far each unit has to walk to each job.

use alloc::{vec, vec::Vec};

use gradients::{Field, Options};
use grid::{Pos, Tiles};

use super::Job;
use crate::map::{self, Walker};
use crate::{NEVER, Tile, Unit};

/// The cost of each walk, unit by unit. It takes a field for each unit or for each job, whichever
/// are fewer.
pub(super) fn measure(walkers: &[Walker], units: &[Unit], jobs: &[Job]) -> Vec<u32> {
    let mut walks = vec![NEVER; units.len() * jobs.len()];
    for (kind, walker) in walkers.iter().enumerate() {
        let rows = units.iter().zip(walks.chunks_mut(jobs.len().max(1)));
        let rows = rows.filter(|(unit, _)| unit.id.is_some() && unit.kind.index() == kind);
        let start = |unit: &Unit| walker.grid().normalize(unit.stepping_to.unwrap_or(unit.pos));
        let mut rows: Vec<_> = rows.filter_map(|(unit, row)| Some((start(unit)?, row))).collect();
        match rows.len() {
            0 => {}
            count if count < jobs.len() => from_units(walker, &mut rows, jobs),
            _ => from_jobs(walker, &mut rows, jobs),
        }
    }
    walks
}

fn from_units(walker: &Walker, rows: &mut [(Pos, &mut [u32])], jobs: &[Job]) {
    let places: Vec<_> = jobs.iter().map(|job| job.goal.places(walker)).collect();
    let mut field = Field::new(walker.grid());
    // Here and below: a distance that overflows leaves the field empty, and so the job out of reach.
    _ = walker.terrain().with(|movement| field.update(Tiles::default(), Options::away(movement)));
    for (start, row) in rows {
        _ = field.recompute(*start);
        for (walk, places) in row.iter_mut().zip(&places) {
            *walk = places.iter().filter_map(|&place| field.get(place)).min().unwrap_or(NEVER);
        }
    }
}

fn from_jobs(walker: &Walker, rows: &mut [(Pos, &mut [u32])], jobs: &[Job]) {
    let (grid, mut field) = (walker.grid(), Field::new(walker.grid()));
    _ = walker
        .terrain()
        .with(|movement| field.update(Tiles::default(), Options::towards(movement)));
    for (at, job) in jobs.iter().enumerate() {
        _ = field.recompute(&job.goal.places(walker));
        let distance = |tile: Tile| field.distances().get(tile as usize).unwrap_or(NEVER);
        for (start, row) in &mut *rows {
            row[at] = walker.distance_from(map::tile(grid, *start), distance);
        }
    }
}
