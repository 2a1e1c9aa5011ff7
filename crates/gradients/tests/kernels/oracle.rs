//! Random inputs, and their field by relaxing every step until nothing changes.

use std::collections::{BTreeMap, VecDeque};

use gradients::{
    Corners, Edit, Field, Grid, Layer, Link, Movement, Options, Pos, Rect, Sources, TileSet,
    Topology, Wrap,
};
use proptest::prelude::Rng as _;
use proptest::test_runner::TestRng;

pub(super) const TOPOLOGIES: [Topology; 5] =
    [Topology::Square4, Topology::Square8, Topology::Iso, Topology::Hex, Topology::IsoHex];

pub(super) struct Dice(pub(super) TestRng);

impl Dice {
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn pos(&mut self, grid: Grid) -> Pos {
        grid.pos(self.below(grid.area() as u32) as usize)
    }

    fn rect(&mut self, grid: Grid) -> Rect {
        Rect::new(self.pos(grid).offset(-1, -1), 1 + self.below(5), 1 + self.below(5))
    }

    /// Two tiles that share an edge, unless the one that was drawn is at the rim.
    fn edge(&mut self, grid: Grid) -> Option<(Pos, Pos)> {
        let from = self.pos(grid);
        let offsets = grid.topology().offsets(from.y);
        let (dx, dy) = self.pick(if offsets.len() == 6 { offsets } else { &offsets[..4] });
        Some((from, grid.normalize(from.offset(dx, dy))?))
    }

    fn toll(&mut self) -> Option<u32> {
        self.pick(&[None, None, Some(0), Some(1), Some(7), Some(3000)])
    }

    fn link(&mut self, grid: Grid, others: &[Link]) -> Link {
        // Links that meet make chains and circles.
        let mut ends = vec![self.pos(grid), self.pos(grid), self.pos(grid)];
        ends.extend(others.iter().rev().take(3).map(|link| link.to));
        let make = self.pick(&[Link::one_way, Link::both_ways]);
        make(self.pick(&ends), self.pick(&ends), self.pick(&[0, 0, 1, 12, 5000]))
    }
}

/// Which constructor of [`Options`] a case uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Spreading,
    Away,
    Towards,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) grid: Grid,
    pub(super) sources: BTreeMap<Pos, i32>,
    /// Whether sources that all start at 0 are given as a set.
    as_set: bool,
    obstacles: TileSet,
    terrain: Option<Layer<u16>>,
    costs: (u16, u16),
    corners: Corners,
    limit: Option<u32>,
    unit_size: u32,
    heading: Heading,
    tolls: BTreeMap<(Pos, Pos), Option<u32>>,
    links: Vec<Link>,
}

impl Case {
    /// Step counts on a map with sides in `sides`.
    pub(super) fn plain(dice: &mut Dice, topologies: &[Topology], sides: (u32, u32)) -> Self {
        let topology = dice.pick(topologies);
        let wrap = dice.pick(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]);
        let [width, height] = [(); 2].map(|()| sides.0 + dice.below(sides.1 - sides.0));
        let even = u32::from(topology.is_staggered() && wrap.y()) * (height % 2);
        let grid = Grid::new(width, height + even, topology, wrap).unwrap();
        let percent = dice.pick(&[0, 0, 3, 20, 40, 55]);
        let count = dice.pick(&[0, 1, 1, 2, 5, 40, grid.area() as u32]);
        Self {
            grid,
            obstacles: TileSet::from_tiles(
                grid,
                grid.tiles().filter(|_| dice.below(100) < percent),
            ),
            sources: (0..count).map(|_| (dice.pos(grid), 0)).collect(),
            as_set: dice.below(2) == 0,
            terrain: None,
            costs: (1, 1),
            corners: dice.pick(&[Corners::Cut, Corners::Cut, Corners::OneOpen, Corners::BothOpen]),
            limit: (dice.below(4) == 0).then(|| dice.below(30)),
            unit_size: dice.pick(&[1, 1, 1, 1, 2, 3]),
            heading: Heading::Spreading,
            tolls: BTreeMap::new(),
            links: Vec::new(),
        }
    }

    /// Any options.
    pub(super) fn any(dice: &mut Dice, sides: (u32, u32)) -> Self {
        let mut case = Self::plain(dice, &TOPOLOGIES, sides);
        case.costs = dice.pick(&[(1, 1), (1, 1), (10, 14), (2, 3), (7, 3), (2, 9), (985, 1393)]);
        case.limit = case.limit.map(|limit| limit * u32::from(case.costs.0));
        let (least, spread) = dice.pick(&[(0, 0), (0, 0), (0, 6), (1, 4), (5, 3), (1, 900)]);
        let cost = |_| (least + dice.below(spread)) as u16;
        case.terrain = (spread > 0).then(|| Layer::from_fn(case.grid, cost));
        let (least, spread) = dice.pick(&[(0, 1), (0, 1), (0, 9), (-20, 40), (-90_000, 200_000)]);
        case.sources.values_mut().for_each(|start| *start = least + dice.below(spread) as i32);
        case
    }

    /// Any movement, towards the sources or away. A third have no edges and no links.
    pub(super) fn moving(dice: &mut Dice, sides: (u32, u32)) -> Self {
        let is_plain = dice.below(4) == 0;
        let mut case =
            if is_plain { Self::plain(dice, &TOPOLOGIES, sides) } else { Self::any(dice, sides) };
        case.heading = dice.pick(&[Heading::Away, Heading::Towards, Heading::Towards]);
        let area = case.grid.area() as u32;
        let (edges, links) =
            dice.pick(&[(0, 0), (0, 0), (area / 8, 0), (area, 0), (0, 12), (area / 2, 4)]);
        for _ in 0..edges {
            let Some((from, to)) = dice.edge(case.grid) else { continue };
            let (there, other) = (dice.toll(), dice.toll());
            case.tolls
                .extend([((from, to), there), ((to, from), dice.pick(&[there, other, Some(0)]))]);
        }
        for _ in 0..links {
            case.links.push(dice.link(case.grid, &case.links));
        }
        case
    }

    fn with_movement<T>(&self, work: impl FnOnce(Movement) -> T) -> T {
        let ((straight, diagonal), toll) =
            (self.costs, |from, to| *self.tolls.get(&(from, to)).unwrap_or(&Some(0)));
        let movement = Movement::new().obstacles(&self.obstacles).step_costs(straight, diagonal);
        let movement = movement.corners(self.corners).unit_size(self.unit_size).links(&self.links);
        let movement = self.terrain.as_ref().map_or(movement, |costs| movement.tile_costs(costs));
        work(if self.tolls.is_empty() { movement } else { movement.edges(&toll) })
    }

    fn spreading(&self) -> Options<'_> {
        let (straight, diagonal) = self.costs;
        let options = Options::new().obstacles(&self.obstacles).step_costs(straight, diagonal);
        let options = options.corners(self.corners).unit_size(self.unit_size);
        self.terrain.as_ref().map_or(options, |costs| options.terrain(costs))
    }

    pub(super) fn with_inputs<T>(&self, work: impl FnOnce(Sources, Options) -> T) -> T {
        self.with_movement(|movement| {
            let options = match self.heading {
                Heading::Spreading => self.spreading(),
                Heading::Away => Options::away(movement),
                Heading::Towards => Options::towards(movement),
            };
            let options = self.limit.map_or(options, |limit| options.limit(limit));
            self.with_sources(|sources| work(sources, options))
        })
    }

    pub(super) fn load_into(&self, field: &mut Field) {
        self.with_inputs(|sources, options| field.update(sources, options).unwrap());
    }

    pub(super) fn with_sources<T>(&self, work: impl FnOnce(Sources) -> T) -> T {
        if self.as_set && self.sources.values().all(|&start| start == 0) {
            work((&TileSet::from_tiles(self.grid, self.sources.keys().copied())).into())
        } else {
            work(Sources::valued(&Vec::from_iter(self.sources.clone())))
        }
    }

    pub(super) fn move_sources(&mut self, dice: &mut Dice) {
        self.sources = self.sources.values().map(|&start| (dice.pos(self.grid), start)).collect();
    }

    /// Makes a random change, and returns it.
    pub(super) fn edit(&mut self, dice: &mut Dice, keep_plain: bool) -> Edit {
        let (grid, area, pos) = (self.grid, dice.rect(self.grid), dice.pos(self.grid));
        let source = self.sources.keys().nth(dice.below(3) as usize).map_or(pos, |&source| source);
        let edits = [
            Edit::Block(area),
            Edit::Unblock(area),
            Edit::AddSource(pos, 0),
            Edit::RemoveSource(source),
            Edit::AddSource(dice.pick(&[pos, source]), dice.below(30) as i32 - 8),
            Edit::Terrain(area, dice.below(5) as u16),
        ];
        let mut edits = Vec::from(if keep_plain { &edits[..4] } else { &edits });
        if self.heading != Heading::Spreading {
            edits.extend(dice.edge(grid).map(|(from, to)| Edit::Edge(from, to, dice.toll())));
            edits.push(Edit::AddLink(dice.link(grid, &self.links)));
            edits.extend(self.links.get(dice.below(4) as usize).copied().map(Edit::RemoveLink));
        }
        let edit = dice.pick(&edits);
        match edit {
            Edit::Block(area) => self.obstacles.insert_rect(area),
            Edit::Unblock(area) => self.obstacles.remove_rect(area),
            Edit::AddSource(pos, start) => _ = self.sources.insert(pos, start),
            Edit::RemoveSource(pos) => _ = self.sources.remove(&pos),
            Edit::Terrain(area, cost) => {
                let terrain = self.terrain.get_or_insert_with(|| Layer::filled(grid, 1));
                area.tiles(grid).for_each(|pos| *terrain.get_mut(pos).unwrap() = cost);
            }
            Edit::Edge(from, to, toll) => _ = self.tolls.insert((from, to), toll),
            Edit::AddLink(link) => self.links.push(link),
            Edit::RemoveLink(link) => self.links.retain(|&other| other != link),
            _ => unreachable!("no other edit is made here"),
        }
        edit
    }

    fn terrain(&self, pos: Pos) -> i64 {
        self.terrain.as_ref().map_or(1, |costs| costs.get(pos).map_or(0, |&cost| cost.into()))
    }

    fn can_stand(&self, pos: Pos) -> bool {
        let tiles = Rect::square(pos, self.unit_size).tiles(self.grid);
        let free = tiles.filter(|&tile| !self.obstacles.contains(tile) && self.terrain(tile) > 0);
        free.count() as u32 == self.unit_size.pow(2)
    }

    /// The tiles from which `to` can take its value, in order, and the cost from each.
    pub(super) fn ways_in(&self, to: Pos) -> Vec<(Pos, i64)> {
        self.with_movement(|movement| {
            let moves = movement.on(self.grid).unwrap();
            match self.heading {
                Heading::Spreading => self.ways_spreading_to(to),
                _ if !moves.fits(to) => Vec::new(),
                Heading::Away => {
                    moves.steps_into(to).map(|step| (step.from, step.cost.into())).collect()
                }
                Heading::Towards => {
                    moves.steps_from(to).map(|step| (step.to, step.cost.into())).collect()
                }
            }
        })
    }

    /// Where paths may end, and with what value.
    pub(super) fn ends(&self) -> Vec<(Pos, i64)> {
        let starts = self.sources.iter().map(|(&pos, &start)| (pos, i64::from(start)));
        if self.heading != Heading::Towards {
            return starts.collect();
        }
        self.with_movement(|movement| {
            let moves = movement.on(self.grid).unwrap();
            starts
                .flat_map(|(goal, start)| moves.arrivals(goal).map(move |pos| (pos, start)))
                .collect()
        })
    }

    fn ways_spreading_to(&self, to: Pos) -> Vec<(Pos, i64)> {
        let offsets = self.grid.topology().offsets(to.y);
        let neighbour = |at: usize| self.grid.normalize(to.offset(offsets[at].0, offsets[at].1));
        let way = |at: usize| {
            let diagonal = offsets.len() == 8 && at >= 4;
            if diagonal && self.corners != Corners::Cut {
                let sides = [at - 4, (at - 3) % 4].into_iter().filter_map(neighbour);
                let blocked = sides.filter(|&side| !self.can_stand(side)).count();
                if blocked == 2 || blocked == 1 && self.corners == Corners::BothOpen {
                    return None;
                }
            }
            let cost = if diagonal { self.costs.1 } else { self.costs.0 };
            Some((neighbour(at)?, i64::from(cost) * self.terrain(to)))
        };
        if self.can_stand(to) { (0..offsets.len()).filter_map(way).collect() } else { Vec::new() }
    }

    pub(super) fn expected(&self) -> Layer<Option<i64>> {
        let mut ways_out = Layer::filled(self.grid, Vec::new());
        for to in self.grid.tiles() {
            for (from, cost) in self.ways_in(to) {
                ways_out.get_mut(from).unwrap().push((to, cost));
            }
        }
        let mut values = Layer::filled(self.grid, None);
        let mut offers = VecDeque::from(self.ends());
        while let Some((pos, offer)) = offers.pop_front() {
            let value = values.get_mut(pos).unwrap();
            if value.is_none_or(|old| offer < old) {
                *value = Some(offer);
                offers.extend(
                    ways_out.get(pos).unwrap().iter().map(|&(to, cost)| (to, offer + cost)),
                );
            }
        }
        values.map(|value| value.filter(|&v| self.limit.is_none_or(|limit| v <= limit.into())))
    }
}
