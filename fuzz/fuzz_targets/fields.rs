//! Fields, repair, update and slices against Dijkstra's algorithm as the textbook has it.
#![no_main]

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gradients::{
    Corners, Edit, Field, Layer, Link, Movement, Options, Pending, Pos, Rect, Sources, TileSet,
};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{grid, several, tile};

/// Which constructor of [`Options`] is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Spreading,
    Away,
    Towards,
}

struct Inputs {
    obstacles: TileSet,
    terrain: Option<Layer<u16>>,
    sources: BTreeMap<Pos, i32>,
    costs: [u16; 2],
    corners: Corners,
    limit: Option<u32>,
    heading: Heading,
    unit_size: u32,
    tolls: BTreeMap<(Pos, Pos), Option<u32>>,
    links: Vec<Link>,
}

impl Inputs {
    fn apply(&mut self, edit: Edit) {
        let grid = self.obstacles.grid();
        match edit {
            Edit::Block(area) => self.obstacles.insert_rect(area),
            Edit::Unblock(area) => self.obstacles.remove_rect(area),
            Edit::Terrain(area, cost) => {
                let terrain = self.terrain.get_or_insert_with(|| Layer::filled(grid, 1));
                area.tiles(grid).for_each(|pos| *terrain.get_mut(pos).unwrap() = cost);
            }
            Edit::AddSource(pos, start) => _ = self.sources.insert(pos, start),
            Edit::RemoveSource(pos) => _ = self.sources.remove(&pos),
            Edit::Edge(from, to, toll) => _ = self.tolls.insert((from, to), toll),
            Edit::AddLink(link) => self.links.push(link),
            Edit::RemoveLink(link) => self.links.retain(|&other| other != link),
            _ => unreachable!(),
        }
    }

    fn with_movement<T>(&self, work: impl FnOnce(Movement) -> T) -> T {
        let toll = |from, to| *self.tolls.get(&(from, to)).unwrap_or(&Some(0));
        let mut movement = Movement::new().obstacles(&self.obstacles).corners(self.corners);
        movement = movement.step_costs(self.costs[0], self.costs[1]).unit_size(self.unit_size);
        movement = self.terrain.as_ref().map_or(movement, |terrain| movement.tile_costs(terrain));
        work(movement.edges(&toll).links(&self.links))
    }

    fn spreading(&self) -> Options<'_> {
        let options = Options::new().obstacles(&self.obstacles).corners(self.corners);
        let options = options.step_costs(self.costs[0], self.costs[1]);
        self.terrain.as_ref().map_or(options, |terrain| options.terrain(terrain))
    }

    fn with_arguments<T>(&self, work: impl FnOnce(Sources, Options) -> T) -> T {
        let valued: Vec<_> = self.sources.clone().into_iter().collect();
        let plain: Vec<_> = self.sources.keys().copied().collect();
        let is_plain = self.sources.values().all(|&start| start == 0);
        let sources = if is_plain { plain[..].into() } else { Sources::valued(&valued) };
        self.with_movement(|movement| {
            let options = match self.heading {
                Heading::Spreading => self.spreading(),
                Heading::Away => Options::away(movement),
                Heading::Towards => Options::towards(movement),
            };
            work(sources, self.limit.map_or(options, |limit| options.limit(limit)))
        })
    }

    fn update(&self, field: &mut Field) {
        self.with_arguments(|sources, options| field.update(sources, options)).unwrap();
    }

    fn in_slices(&self, work: u32) -> Field {
        let grid = self.obstacles.grid();
        let mut pending =
            self.with_arguments(|sources, options| Pending::new(grid, sources, options)).unwrap();
        while pending.advance(work).unwrap().is_none() {}
        pending.finish().unwrap()
    }

    /// The factor on a step into `pos`; 0 if it is barred.
    fn factor(&self, pos: Pos) -> i64 {
        let on_map = self.obstacles.grid().normalize(pos).is_some();
        let open = on_map && !self.obstacles.contains(pos);
        let terrain = self.terrain.as_ref().and_then(|terrain| terrain.get(pos));
        if open { terrain.map_or(1, |&cost| cost.into()) } else { 0 }
    }

    /// The tiles to which a value spreads from `pos`, and at what cost.
    fn spread(&self, pos: Pos) -> Vec<(Pos, i64)> {
        let grid = self.obstacles.grid();
        let offsets = grid.topology().offsets(pos.y);
        let towards = |step: usize| pos.offset(offsets[step].0, offsets[step].1);
        let way = |step: usize| {
            let is_diagonal = offsets.len() == 8 && step >= 4;
            let sides = [step % 4, (step + 1) % 4].map(towards);
            let sides = sides.map(|side| grid.index(side).is_none() || self.factor(side) > 0);
            let passes = match self.corners {
                Corners::OneOpen => sides[0] || sides[1],
                Corners::BothOpen => sides[0] && sides[1],
                _ => true,
            };
            let next = grid.normalize(towards(step))?;
            let cost = i64::from(self.costs[usize::from(is_diagonal)]) * self.factor(next);
            (cost > 0 && (passes || !is_diagonal)).then_some((next, cost))
        };
        (0..offsets.len()).filter_map(way).collect()
    }

    /// The same, by the steps that [`Movement`] allows.
    fn ways(&self, pos: Pos) -> Vec<(Pos, i64)> {
        self.with_movement(|movement| {
            let moves = movement.on(self.obstacles.grid()).unwrap();
            let mut ways = match self.heading {
                Heading::Spreading => return self.spread(pos),
                Heading::Away => {
                    moves.steps_from(pos).map(|step| (step.to, step.cost.into())).collect()
                }
                Heading::Towards => {
                    Vec::from_iter(moves.steps_into(pos).map(|step| (step.from, step.cost.into())))
                }
            };
            ways.retain(|&(next, _)| moves.fits(next));
            ways
        })
    }

    /// Where paths may end, after their starting values.
    fn ends(&self) -> Vec<(i64, Pos)> {
        let starts = self.sources.iter().map(|(&pos, &start)| (i64::from(start), pos));
        if self.heading != Heading::Towards {
            return starts.collect();
        }
        self.with_movement(|movement| {
            let moves = movement.on(self.obstacles.grid()).unwrap();
            let arrivals = |(start, goal)| moves.arrivals(goal).map(move |pos| (start, pos));
            starts.flat_map(arrivals).collect()
        })
    }

    fn oracle(&self) -> Layer<Option<i64>> {
        let mut values = Layer::filled(self.obstacles.grid(), None);
        let mut queue: BinaryHeap<_> = self.ends().into_iter().map(Reverse).collect();
        while let Some(Reverse((value, pos))) = queue.pop() {
            let known = values.get_mut(pos).unwrap();
            if known.is_none() && self.limit.is_none_or(|limit| value <= limit.into()) {
                *known = Some(value);
                let offer = |(next, cost)| Reverse((value + cost, next));
                queue.extend(self.ways(pos).into_iter().map(offer));
            }
        }
        values
    }
}

/// A change to an edge or a link.
fn crossing(input: &mut Unstructured, inputs: &Inputs, from: Pos) -> Result<Edit> {
    let grid = inputs.obstacles.grid();
    let offsets = grid.topology().offsets(from.y);
    let &(dx, dy) = input.choose(if offsets.len() == 6 { offsets } else { &offsets[..4] })?;
    let (end, price) = (tile(input, grid)?, *input.choose(&[0, 0, 1, 12, 5000])?);
    let link = input.choose(&[Link::one_way, Link::both_ways])?(from, end, price);
    Ok(match (input.int_in_range(0..=3)?, grid.normalize(from.offset(dx, dy))) {
        (0, Some(to)) => Edit::Edge(from, to, None),
        (1, Some(to)) => Edit::Edge(from, to, Some(price)),
        (2, _) => Edit::RemoveLink(inputs.links.first().copied().unwrap_or(link)),
        _ => Edit::AddLink(link),
    })
}

fn edit(input: &mut Unstructured, inputs: &Inputs, weighted: bool) -> Result<Edit> {
    let pos = tile(input, inputs.obstacles.grid())?;
    if weighted && inputs.heading != Heading::Spreading && input.ratio(1, 4)? {
        return crossing(input, inputs, pos);
    }
    let area = Rect::new(pos, input.int_in_range(0..=40)?, input.int_in_range(0..=6)?);
    Ok(match input.int_in_range(0..=if weighted { 7 } else { 5 })? {
        0 => Edit::AddSource(pos, 0),
        1 => Edit::RemoveSource(inputs.sources.range(pos..).next().map_or(pos, |found| *found.0)),
        2 => Edit::Block(area),
        3 => Edit::Block(Rect::new(pos, area.height, area.width)),
        4 => Edit::Block(Rect::square(pos, 1)),
        5 => Edit::Unblock(area),
        6 => Edit::Terrain(area, *input.choose(&[0, 1, 2, 9, 255, 3000])?),
        _ => Edit::AddSource(pos, input.arbitrary::<i16>()?.into()),
    })
}

fn run(input: &mut Unstructured) -> Result<()> {
    // Wide maps span several vectors, but the oracle is slow on them.
    let widest = *input.choose(&[12, 12, 36, 140])?;
    let grid = grid(input, widest, 20)?;
    let weighted = input.ratio(1, 3)?;
    let heading = *input.choose(&[Heading::Spreading, Heading::Away, Heading::Towards])?;
    let mut inputs = Inputs {
        obstacles: TileSet::new(grid),
        terrain: None,
        sources: BTreeMap::new(),
        costs: *input.choose(&[[1, 1], [1, 1], [1, 1], [3, 3], [10, 14], [5, 2], [1, 200]])?,
        corners: *input.choose(&[
            Corners::Cut,
            Corners::Cut,
            Corners::OneOpen,
            Corners::BothOpen,
        ])?,
        limit: input.ratio(1, 4)?.then_some(input.arbitrary::<u8>()?.into()),
        heading,
        unit_size: if heading == Heading::Spreading { 1 } else { *input.choose(&[1, 1, 2, 3])? },
        tolls: BTreeMap::new(),
        links: Vec::new(),
    };
    let (mut repaired, mut updated) = (Field::new(grid), Field::new(grid));
    inputs.update(&mut repaired);
    for _ in 0..input.int_in_range(1..=6)? {
        let edits = several(input, 12, |input| edit(input, &inputs, weighted))?;
        edits.iter().for_each(|&edit| inputs.apply(edit));
        let mut fresh = Field::new(grid);
        inputs.update(&mut fresh);
        inputs.update(&mut updated);
        repaired.repair(&edits).unwrap();
        assert_eq!(inputs.in_slices(input.int_in_range(1..=200)?), fresh, "in slices");

        let expected = inputs.oracle();
        for (name, field) in [("fresh", &fresh), ("updated", &updated), ("repaired", &repaired)] {
            for pos in grid.tiles() {
                assert_eq!(field.signed(pos), *expected.get(pos).unwrap(), "{name} at {pos}");
            }
        }
        let from = tile(input, grid)?;
        let source =
            repaired.nearest(from).filter(|&end| inputs.ends().iter().any(|&(_, pos)| pos == end));
        assert_eq!(repaired.straight_path(from).last(), source.as_ref(), "straight from {from}");
        assert_eq!(source.is_some(), repaired.get(from).is_some(), "the path from {from}");
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
