//! Everything against floods that follow the plain definition of a step, on every topology and wrap.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use regions::{
    Corners, Cuts, Grid, Joins, Layer, Link, Movement, Pos, Rect, Regions, Topology, Wrap,
};

#[derive(Clone, Debug)]
struct World {
    costs: Layer<u8>,
    corners: Corners,
    unit_size: u32,
    /// Of 32 edges, how many are walls; as many again are ledges.
    fences: usize,
    /// Decides which.
    salts: Layer<usize>,
    links: Vec<Link>,
}

impl World {
    fn grid(&self) -> Grid {
        self.costs.grid()
    }

    fn with<T>(&self, work: impl FnOnce(Movement) -> T) -> T {
        let salt = |pos| {
            assert_eq!(self.grid().normalize(pos), Some(pos), "closures see only the map's tiles");
            *self.salts.get(pos).unwrap()
        };
        let toll = |from: Pos, to: Pos| {
            let draw = (salt(from) + salt(to)) % 32;
            (draw >= if from < to { self.fences } else { 2 * self.fences }).then_some(0)
        };
        let movement = Movement::new().tile_costs(&self.costs).corners(self.corners);
        let movement = movement.unit_size(self.unit_size).links(&self.links);
        work(if self.fences > 0 { movement.edges(&toll) } else { movement })
    }

    fn paint(&mut self, area: Rect, cost: u8) {
        area.spans(self.grid()).for_each(|span| self.costs.as_mut_slice()[span].fill(cost));
    }

    /// Where the steps from each tile lead; `None` where the unit does not fit.
    fn steps(&self) -> Vec<Option<Vec<usize>>> {
        self.with(|movement| {
            let (grid, moves) = (self.grid(), movement.on(self.grid()).unwrap());
            let ends = |pos| moves.steps_from(pos).map(|step| step.to).filter(|&to| moves.fits(to));
            let indices = |pos| ends(pos).map(|to| grid.index(to).unwrap()).collect();
            grid.tiles().map(|pos| moves.fits(pos).then(|| indices(pos))).collect()
        })
    }

    /// Whether each tile reaches each other.
    fn reach(&self) -> Vec<Vec<bool>> {
        let steps = self.steps();
        (0..steps.len()).map(|start| flood(&steps, start, |_| true)).collect()
    }
}

fn flood(steps: &[Option<Vec<usize>>], start: usize, may: impl Fn(usize) -> bool) -> Vec<bool> {
    let (mut seen, mut stack) = (vec![false; steps.len()], vec![start]);
    while let Some(tile) = stack.pop() {
        if let Some(next) = steps[tile].as_ref().filter(|_| !seen[tile] && may(tile)) {
            seen[tile] = true;
            stack.extend(next);
        }
    }
    seen
}

fn grids(side: u32) -> impl Strategy<Value = Grid> {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    let topology = select(&[Square4, Square8, Iso, Hex, IsoHex]);
    let wrap = select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]);
    (1..=side, 1..=side, topology, wrap).prop_map(|(width, height, topology, wrap)| {
        let new = |height| Grid::new(width, height, topology, wrap);
        new(height).or(new(height + 1)).unwrap()
    })
}

fn worlds(side: u32) -> impl Strategy<Value = World> {
    (grids(side), select(&[0.03, 0.15, 0.4])).prop_flat_map(|(grid, rocks)| {
        let tile = move || (0..grid.area()).prop_map(move |index| grid.pos(index));
        let link = (tile(), tile(), select(&[Link::one_way, Link::both_ways][..]));
        let links = prop::collection::vec(link.prop_map(|(from, to, new)| new(from, to, 1)), 0..5);
        let tiles = prop::collection::vec((prop::bool::weighted(rocks), 0..32_usize), grid.area());
        let corners = select(&[Corners::Cut, Corners::OneOpen, Corners::BothOpen]);
        (tiles, corners, select(&[1, 1, 1, 2, 3]), select(&[0, 0, 1, 6]), prop::option::of(links))
            .prop_map(move |(tiles, corners, unit_size, fences, links)| {
                let tiles = Layer::from_vec(grid, tiles).unwrap();
                let (costs, salts) =
                    (tiles.map(|tile| u8::from(!tile.0)), tiles.map(|tile| tile.1));
                World { costs, corners, unit_size, fences, salts, links: links.unwrap_or_default() }
            })
    })
}

fn areas() -> impl Strategy<Value = Rect> {
    (-2..8, -2..8, 0..4_u32, 1..4_u32).prop_map(|(x, y, w, h)| Rect::new(Pos::new(x, y), w, h))
}

fn check_joins(joins: &Joins, world: &World) {
    let (grid, reach) = (world.grid(), world.reach());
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
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn joins_keep_up_with_edits(
        mut world in worlds(8),
        turns in prop::collection::vec(prop::collection::vec((areas(), 0..3_u8), 1..3), 4),
    ) {
        let mut joins = world.with(|movement| Joins::new(world.grid(), movement))?;
        check_joins(&joins, &world);
        for edits in turns {
            for &(area, cost) in &edits {
                world.paint(area, cost);
                area.spans(world.grid()).flatten().for_each(|tile| world.salts.as_mut_slice()[tile] += 7);
            }
            world.links.pop();
            for (area, _) in edits {
                world.with(|movement| joins.update(area, movement))?;
            }
            check_joins(&joins, &world);
        }
    }

    #[test]
    fn a_footprint_cuts_if_a_way_is_lost(
        world in worlds(9),
        sites in prop::collection::vec(areas(), 6),
    ) {
        let before = world.reach();
        let loses_a_way = |&site: &Rect| {
            let mut built = world.clone();
            built.paint(site, 0);
            let after = built.reach();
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
    fn regions_are_whole_and_passes_tell_where_they_lead(mut world in worlds(20), wall in 0..12) {
        world.paint(Rect::new(Pos::new(wall, 2), 1, 20), 0);
        let (grid, steps) = (world.grid(), world.steps());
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
                let is_plain = world.fences == 0 && world.links.is_empty();
                prop_assert!(!is_plain || 50 * pocket <= steps.iter().flatten().count());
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
