//! Random maps and units, and edits to them.

use proptest::prelude::*;
use proptest::sample::select;
use routes::{Corners, Grid, Layer, Link, Movement, Pos, Rect, TileSet, Topology, Wrap};

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub(crate) grid: Grid,
    walls: TileSet,
    costs: Option<Layer<u8>>,
    /// A byte for each tile, from which the tolls of the edges that leave it are drawn.
    edges: Option<Layer<u8>>,
    links: Vec<Link>,
    step_costs: (u16, u16),
    corners: Corners,
    size: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Block(Rect),
    Open(Rect),
    /// Sets the costs and the edges, where the world has them.
    Paint(Rect, u8),
    AddLink(Pos, Pos, u32, bool),
    DropLink,
    Resize(u32),
}

impl World {
    pub(crate) fn with<T>(&self, act: impl FnOnce(Movement) -> T) -> T {
        let toll = |from: Pos, to: Pos| {
            let drawn = self.edges.as_ref().and_then(|edges| edges.get(from)).copied()?;
            match (i32::from(drawn) + to.x + 2 * to.y) % 8 {
                0 => None,
                1 => Some(7),
                _ => Some(0),
            }
        };
        let plain = Movement::new().obstacles(&self.walls).links(&self.links);
        let plain = plain.step_costs(self.step_costs.0, self.step_costs.1);
        let plain = plain.corners(self.corners).unit_size(self.size);
        let costed = self.costs.as_ref().map_or(plain, |costs| plain.tile_costs(costs));
        act(if self.edges.is_some() { costed.edges(&toll) } else { costed })
    }

    /// Some position of the map for any position at all.
    pub(crate) fn place(&self, pos: Pos) -> Pos {
        Pos::new(pos.x % self.grid.width() as i32, pos.y % self.grid.height() as i32)
    }

    /// Returns the area that has changed.
    pub(crate) fn apply(&mut self, edit: Edit) -> Rect {
        let area = match edit {
            Edit::Block(area) | Edit::Open(area) | Edit::Paint(area, _) => area,
            _ => Rect::square(Pos::default(), 0),
        };
        let area = Rect { origin: self.place(area.origin), ..area };
        match edit {
            Edit::Block(_) => self.walls.insert_rect(area),
            Edit::Open(_) => self.walls.remove_rect(area),
            Edit::Paint(_, value) => {
                for layer in [&mut self.costs, &mut self.edges].into_iter().flatten() {
                    area.spans(self.grid).for_each(|span| layer.as_mut_slice()[span].fill(value));
                }
            }
            Edit::AddLink(from, to, cost, back) => {
                let link = if back { Link::both_ways } else { Link::one_way };
                self.links.push(link(self.place(from), self.place(to), cost));
            }
            Edit::DropLink => _ = self.links.pop(),
            Edit::Resize(size) => self.size = size,
        }
        area
    }
}

pub(crate) fn pos() -> impl Strategy<Value = Pos> {
    (0..1000, 0..1000).prop_map(Pos::from)
}

pub(crate) fn edit() -> impl Strategy<Value = Edit> {
    let area = || {
        let sides = prop_oneof![(1..4_u32, 1..4_u32), Just((1, 50)), Just((50, 1))];
        (pos(), sides).prop_map(|(origin, (width, height))| Rect::new(origin, width, height))
    };
    prop_oneof![
        6 => area().prop_map(Edit::Block),
        6 => area().prop_map(Edit::Open),
        3 => (area(), 0..5_u8).prop_map(|(area, value)| Edit::Paint(area, value)),
        2 => link(),
        2 => Just(Edit::DropLink),
        1 => (1..3_u32).prop_map(Edit::Resize),
    ]
}

fn link() -> impl Strategy<Value = Edit> {
    (pos(), pos(), select(&[0, 1, 30]), any::<bool>())
        .prop_map(|(from, to, cost, back)| Edit::AddLink(from, to, cost, back))
}

/// Every topology and wrap, with every kind of cost.
pub(crate) fn any_world() -> impl Strategy<Value = World> {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    let shapes = (
        1..18_u32,
        1..18_u32,
        select(&[Square4, Square8, Iso, Hex, IsoHex]),
        select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]),
    );
    let grids = shapes.prop_filter_map("an odd height", |(width, height, topology, wrap)| {
        Grid::new(width, height, topology, wrap).ok()
    });
    worlds(grids, 0.4, &[(1, 1), (10, 14), (2, 3), (1, 2), (2, 5), (3, 2)])
}

/// Flat maps of squares with even costs, some of them longer than a word of bits.
pub(crate) fn even_world() -> impl Strategy<Value = World> {
    let sides = prop_oneof![(1..26_u32, 1..26_u32), Just((70, 5)), Just((5, 70))];
    let shapes = (sides, select(&[Topology::Square4, Topology::Square8, Topology::Square8]));
    let grids = shapes.prop_map(|((width, height), topology)| {
        Grid::new(width, height, topology, Wrap::None).unwrap()
    });
    worlds(grids, 0.0, &[(1, 1), (10, 14), (2, 3), (985, 1393)])
}

fn worlds(
    grids: impl Strategy<Value = Grid>,
    uneven: f64,
    step_costs: &'static [(u16, u16)],
) -> impl Strategy<Value = World> {
    let rules = (
        select(step_costs),
        select(&[Corners::Cut, Corners::OneOpen, Corners::BothOpen]),
        select(&[1, 1, 1, 1, 2, 3]),
    );
    let links = prop_oneof![3 => Just(Vec::new()), 1 => prop::collection::vec(link(), 0..20)];
    let kinds =
        (select(&[0, 5, 25, 60, 100]), prop::bool::weighted(uneven), prop::bool::weighted(uneven));
    let noise = prop::collection::vec(any::<[u8; 3]>(), 625).no_shrink();
    (grids, rules, links, kinds, noise).prop_map(|(grid, rules, links, kinds, noise)| {
        let ((step_costs, corners, size), (density, has_costs, has_edges)) = (rules, kinds);
        let noise = Layer::from_vec(grid, noise[..grid.area()].into()).unwrap();
        let cost = |bytes: &[u8; 3]| {
            if bytes[1] < 8 { 0 } else { [2, 2, 3, 9][usize::from(bytes[1] % 4)] }
        };
        let mut world = World {
            grid,
            walls: noise.select(|bytes| u32::from(bytes[0]) * size < density),
            costs: has_costs.then(|| noise.map(cost)),
            edges: has_edges.then(|| noise.map(|bytes| bytes[2])),
            links: Vec::new(),
            step_costs,
            corners,
            size,
        };
        for link in links {
            world.apply(link);
        }
        world
    })
}
