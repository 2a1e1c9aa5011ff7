//! Repair after a 4x4 obstacle is placed or removed, beside our own fresh field.

use std::hint::black_box;

use anyhow::{Result, ensure};
use gradients::{Corners, Edit, Field, Options, Rect};
use imap::{Footprint, Imap};

use crate::maps::{Dice, Map};
use crate::report::Row;
use crate::timing::{microseconds, race};
use crate::vectors::forced;

const EDITS: usize = 1000;
const PASSES: usize = 5;
const FIELDS: usize = 20;
const FRAME_US: f64 = 2000.0;

/// Seeded edits that put obstacles on open ground and take them away, until none is left.
pub fn edits(map: &Map) -> Vec<Edit> {
    let footprint = Footprint::square(4);
    let mut origins: Vec<_> = Imap::from(map.obstacles.clone()).origins(footprint).collect();
    if origins.is_empty() {
        origins = map.sources(EDITS);
    }
    let (mut dice, mut standing) = (Dice::new(4), Vec::<Rect>::new());
    let edit = |left: usize| {
        if standing.is_empty() || standing.len() < left && dice.below(2) == 0 {
            let area = footprint.at(origins[dice.below(origins.len())]);
            standing.push(area);
            Edit::Block(area)
        } else {
            Edit::Unblock(standing.swap_remove(dice.below(standing.len())))
        }
    };
    (0..EDITS).rev().map(edit).collect()
}

pub(super) fn rows(maps: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let (sources, edits) = (map.sources(64), edits(map));
        let options = Options::new().obstacles(&map.obstacles);
        let mut field = forced(Field::compute(map.grid(), &sources, options)?);
        let mut fresh = field.clone();
        for (number, &edit) in edits.iter().enumerate() {
            field.repair([edit])?;
            if number % 50 == 0 {
                fresh.clone_from(&field);
                fresh.recompute(&sources)?;
                ensure!(field == fresh, "{}: the field is wrong after edit {number}", map.name);
            }
        }

        // Every pass makes the same edits, and each edit keeps its best time.
        let (mut times, mut recompute) = (vec![f64::INFINITY; EDITS], f64::INFINITY);
        for _ in 0..PASSES {
            field.update(&sources, options)?;
            let full = race("", "", &mut || _ = black_box(field.recompute(&sources)), &mut []);
            recompute = recompute.min(full.ours_us);
            for (time, &edit) in times.iter_mut().zip(&edits) {
                *time = time.min(microseconds(|| field.repair([edit])));
            }
        }
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / EDITS as f64;
        let measures =
            [("", mean), ("-median", times[EDITS / 2]), ("-p99", times[EDITS * 99 / 100])];
        rows.extend(measures.map(|(measure, ours_us)| Row {
            group: format!("repair{measure}"),
            case: map.name.clone(),
            ours_us,
            peers_us: [("recompute".into(), recompute)].into(),
        }));
    }
    Ok(rows)
}

/// Each edit repairs 20 fields of one source each, whose shadows are the longest.
pub(super) fn many(maps: &[Map]) -> Result<Vec<Row>> {
    let rules = [
        ("steps", Options::new()),
        ("corners", Options::new().corners(Corners::BothOpen)),
        ("octile", Options::new().step_costs(10, 14)),
    ];
    let mut rows = Vec::new();
    for (map, (kind, options)) in maps.iter().flat_map(|map| rules.map(|rule| (map, rule))) {
        let (sources, case) = (map.sources(FIELDS), format!("{} {kind}", map.name));
        let field = |&source| Field::compute(map.grid(), source, options.obstacles(&map.obstacles));
        let mut fields =
            sources.iter().map(|source| Ok(forced(field(source)?))).collect::<Result<Vec<_>>>()?;
        let mut repair_all =
            |edit| microseconds(|| fields.iter_mut().try_for_each(|field| field.repair([edit])));
        let mut times: Vec<_> = edits(map).into_iter().map(&mut repair_all).collect();
        ensure!(fields[0] == field(&sources[0])?, "{case}: the field is wrong after its edits");
        let mut fresh = fields.iter_mut().zip(&sources);
        let recompute =
            microseconds(|| fresh.try_for_each(|(field, &source)| field.recompute(source)));
        let late = times.iter().filter(|&&time| time > FRAME_US).count();
        eprintln!("{case}: {late} of {EDITS} edits take over 2 ms");
        times.sort_by(f64::total_cmp);
        let (ours_us, peers_us) = (times[EDITS * 9 / 10], [("recompute".into(), recompute)].into());
        rows.push(Row { group: "repair-many-p90".into(), case, ours_us, peers_us });
    }
    Ok(rows)
}
