//! Everything against floods that follow the plain definition of a step, on every topology and wrap.

use std::collections::BTreeSet;

use proptest::prelude::*;
use regions::{Cuts, Joins, Pos, Rect, Regions};
use testkit::{Edit, Ground, edits, grids, grounds, oracle, seeded};

/// Where the steps from each tile lead; `None` where the unit does not fit.
fn steps(world: &Ground) -> Vec<Option<Vec<usize>>> {
    world.with(|movement| {
        let (grid, moves) = (world.grid(), movement.on(world.grid()).unwrap());
        let ends = |pos| moves.steps_from(pos).map(|step| step.to).filter(|&to| moves.fits(to));
        let indices = |pos| ends(pos).map(|to| grid.index(to).unwrap()).collect();
        grid.tiles().map(|pos| moves.fits(pos).then(|| indices(pos))).collect()
    })
}

/// Whether each tile reaches each other.
fn reach(world: &Ground) -> Vec<Vec<bool>> {
    let steps = steps(world);
    (0..steps.len()).map(|start| flood(&steps, start, |_| true)).collect()
}

/// Whether `start` reaches each tile by way of those that it `may` enter.
fn flood(steps: &[Option<Vec<usize>>], start: usize, may: impl Fn(usize) -> bool) -> Vec<bool> {
    let ways = |tile: usize| steps[tile].as_ref().filter(|_| may(tile));
    let reached = oracle::flood(start, |tile| ways(tile).into_iter().flatten().copied());
    (0..steps.len()).map(|tile| reached.contains(&tile) && ways(tile).is_some()).collect()
}

fn areas() -> impl Strategy<Value = Rect> {
    (-2..8, -2..8, 0..4_u32, 1..4_u32).prop_map(|(x, y, w, h)| Rect::new(Pos::new(x, y), w, h))
}

fn check_joins(joins: &Joins, world: &Ground) {
    let (grid, reach) = (world.grid(), reach(world));
    for (from, start) in grid.tiles().enumerate() {
        let is_joined = |to: usize| reach[from][to] && reach[to][from];
        let tiles = (0..grid.area()).filter(|&to| is_joined(to)).count();
        assert_eq!(joins.part(start).map_or(0, |part| part.tiles), tiles, "{start}");
        for (to, goal) in grid.tiles().enumerate() {
            assert_eq!(joins.joined(start, goal), is_joined(to), "{start} and {goal}");
            if (from + to) % 5 == 0 {
                assert_eq!(joins.reaches(start, goal), reach[from][to], "{start} to {goal}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn joins_keep_up_with_edits(
        mut world in grounds(grids(1..=8)),
        turns in prop::collection::vec(prop::collection::vec(edits(), 1..3), 4),
    ) {
        let mut joins = world.with(|movement| Joins::new(world.grid(), movement))?;
        check_joins(&joins, &world);
        for edits in turns {
            // A new unit size needs no area.
            let mut apply = |edit| match (edit, world.apply(edit)) {
                (Edit::Resize(_), area) => Rect { width: 0, ..area },
                (_, area) => area,
            };
            let areas: Vec<_> = edits.into_iter().map(&mut apply).collect();
            for area in areas {
                world.with(|movement| joins.update(area, movement))?;
            }
            check_joins(&joins, &world);
            let fresh = world.with(|movement| Joins::new(world.grid(), movement))?;
            prop_assert!(world.grid().tiles().all(|pos| joins.part(pos) == fresh.part(pos)));
        }
    }

    #[test]
    fn a_footprint_cuts_if_a_way_is_lost(
        world in grounds(grids(1..=9)),
        sites in prop::collection::vec(areas(), 6),
    ) {
        let before = reach(&world);
        let loses_a_way = |&site: &Rect| {
            let mut built = world.clone();
            built.walls.insert_rect(site);
            let after = reach(&built);
            let left = || (0..after.len()).filter(|&tile| after[tile][tile]);
            left().any(|from| left().any(|to| before[from][to] && !after[from][to]))
        };
        let answers: Vec<_> = world.with(|movement| {
            let mut cuts = Cuts::new(world.grid(), movement).unwrap();
            sites.iter().map(|&site| cuts.would_cut(site)).collect()
        });
        prop_assert_eq!(answers, sites.iter().map(loses_a_way).collect::<Vec<_>>());
    }

    #[test]
    fn regions_are_whole_and_passes_tell_where_they_lead(mut world in grounds(grids(1..=20)), wall in 0..12) {
        world.walls.insert_rect(Rect::new(Pos::new(wall, 2), 1, 20));
        let (grid, steps) = (world.grid(), steps(&world));
        let found = world.with(|movement| Regions::new(grid, movement))?;
        let labels: Vec<_> = grid.tiles().map(|pos| found.region_at(pos)).collect();
        for (number, region) in found.regions().iter().enumerate() {
            let is_inside = |tile: usize| labels[tile] == Some(number);
            let inside: Vec<_> = (0..grid.area()).map(is_inside).collect();
            prop_assert_eq!(inside.iter().filter(|&&inside| inside).count(), region.tiles);
            prop_assert_eq!(flood(&steps, grid.index(region.centre).unwrap(), is_inside), inside);
        }

        let mut stepped = BTreeSet::new();
        for (from, ends) in steps.iter().enumerate().filter_map(|(from, ends)| Some((from, ends.as_ref()?))) {
            prop_assert!(ends.iter().all(|&to| labels[to].is_some() == labels[from].is_some()));
            stepped.extend(ends.iter().filter_map(|&to| labels[from].zip(labels[to])));
            if labels[from].is_none() {
                let pocket = flood(&steps, from, |_| true).into_iter().filter(|&is| is).count();
                let is_plain = world.tolls.is_empty() && world.links.is_empty();
                prop_assert!(!is_plain || pocket < 64);
            }
        }
        let mut leads = vec![Some(Vec::new()); found.regions().len()];
        for pass in found.passes() {
            let [one, other] = pass.between;
            prop_assert!(one != other && pass.width > 0);
            prop_assert!(pass.between.map(Some).contains(&found.region_at(pass.at)));
            for (from, to) in [(one, other), (other, one)].into_iter().take(if pass.one_way { 1 } else { 2 }) {
                prop_assert!(stepped.contains(&(from, to)));
                leads[from].get_or_insert_default().push(to);
            }
        }
        // A diagonal step past the corner of a third region makes no pass, but the way is there.
        prop_assert!(stepped.iter().all(|&(from, to)| flood(&leads, from, |_| true)[to]));
    }
}
