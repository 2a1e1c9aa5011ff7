//! Random cases, with the sizes and values that tell the kernels apart.

use gradients::{Corners, Edit, Grid, Layer, Link, Pos, Rect, Topology, Wrap};
use proptest::prelude::Rng as _;
use proptest::test_runner::TestRng;

use crate::case::{Case, Heading};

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

    pub(super) fn pos(&mut self, grid: Grid) -> Pos {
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
        let mut case = Self::new(grid);
        case.ground.walls.extend(grid.tiles().filter(|_| dice.below(100) < percent));
        case.sources = (0..count).map(|_| (dice.pos(grid), 0)).collect();
        case.as_set = dice.below(2) == 0;
        case.ground.corners =
            dice.pick(&[Corners::Cut, Corners::Cut, Corners::OneOpen, Corners::BothOpen]);
        case.limit = (dice.below(4) == 0).then(|| dice.below(30));
        case.ground.unit_size = dice.pick(&[1, 1, 1, 1, 2, 3]);
        case
    }

    /// Any options.
    pub(super) fn any(dice: &mut Dice, sides: (u32, u32)) -> Self {
        let mut case = Self::plain(dice, &TOPOLOGIES, sides);
        case.ground.step_costs =
            dice.pick(&[(1, 1), (1, 1), (10, 14), (2, 3), (7, 3), (2, 9), (985, 1393)]);
        case.limit = case.limit.map(|limit| limit * u32::from(case.ground.step_costs.0));
        let (least, spread) = dice.pick(&[(0, 0), (0, 0), (0, 6), (1, 4), (5, 3), (1, 900)]);
        let cost = |_| (least + dice.below(spread)) as u16;
        case.terrain = (spread > 0).then(|| Layer::from_fn(case.grid(), cost));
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
        let area = case.grid().area() as u32;
        let (edges, links) =
            dice.pick(&[(0, 0), (0, 0), (area / 8, 0), (area, 0), (0, 12), (area / 2, 4)]);
        for _ in 0..edges {
            let Some((from, to)) = dice.edge(case.grid()) else { continue };
            let (there, other) = (dice.toll(), dice.toll());
            case.ground
                .tolls
                .extend([((from, to), there), ((to, from), dice.pick(&[there, other, Some(0)]))]);
        }
        for _ in 0..links {
            case.ground.links.push(dice.link(case.grid(), &case.ground.links));
        }
        case
    }

    pub(super) fn move_sources(&mut self, dice: &mut Dice) {
        self.sources = self.sources.values().map(|&start| (dice.pos(self.grid()), start)).collect();
    }

    /// Makes a random change, and returns it.
    pub(super) fn edit(&mut self, dice: &mut Dice, keep_plain: bool) -> Edit {
        let (grid, area, pos) = (self.grid(), dice.rect(self.grid()), dice.pos(self.grid()));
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
        if self.heading != Heading::Plain {
            edits.extend(dice.edge(grid).map(|(from, to)| Edit::Edge(from, to, dice.toll())));
            edits.push(Edit::AddLink(dice.link(grid, &self.ground.links)));
            edits.extend(
                self.ground.links.get(dice.below(4) as usize).copied().map(Edit::RemoveLink),
            );
        }
        let edit = dice.pick(&edits);
        self.apply(edit);
        edit
    }
}
