//! Views beside single lines, lines beside geometry, and fog beside views, on every topology and wrap.

use std::collections::BTreeMap;

use proptest::prelude::*;
use sight::{Eye, Fog, Gaps, Grid, Pos, Rect, Seen, Sight, TileSet, Topology, View, Wrap, sees};
use testkit::{grids, seeded, topologies};

#[derive(Clone, Debug)]
struct Land {
    grid: Grid,
    seed: u64,
    walls_percent: u64,
    gaps: Option<Gaps>,
    /// Whether it has thin walls, hills and smoke.
    extras: [bool; 3],
}

impl Land {
    /// From 0 to 99.
    fn noise(&self, Pos { x, y }: Pos, layer: i32) -> u64 {
        assert_eq!(self.grid.normalize(Pos::new(x, y)), Some(Pos::new(x, y)));
        let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(mix(self.seed ^ (x << 20 | y << 10 | layer) as u64)) >> 32) % 100
    }

    fn walls(&self) -> TileSet {
        let is_wall = |&pos: &Pos| self.noise(pos, 0) < self.walls_percent;
        TileSet::from_tiles(self.grid, self.grid.tiles().filter(is_wall))
    }

    fn with<T>(&self, walls: &TileSet, work: impl FnOnce(Sight) -> T) -> T {
        let hides = |one, other: Pos| self.noise(one, 3 + other.x + 13 * other.y) < 6;
        let ground = |pos| self.noise(pos, 1) as i32 / 20 - 2;
        let smoke = |pos| self.noise(pos, 2) as u32 / 40;
        let is_wall = |pos| walls.contains(pos);
        let flags: Vec<_> = self.grid.tiles().map(is_wall).collect();
        let byte = |pos| if is_wall(pos) { 0 } else { 1 << (self.noise(pos, 1) % 8) };
        let bytes: Vec<u8> = self.grid.tiles().map(byte).collect();
        let sight = match self.seed % 4 {
            0 => Sight::new().opaque(walls),
            1 => Sight::new().opaque(&flags),
            2 => Sight::new().opaque(sight::Tiles::zeros(&bytes)),
            _ => Sight::new().opaque(&is_wall),
        };
        let sight = self.gaps.map_or(sight, |gaps| sight.gaps(gaps));
        let sight = if self.extras[0] { sight.edges(&hides) } else { sight };
        let sight = if self.extras[1] { sight.heights(&ground, 2) } else { sight };
        work(if self.extras[2] { sight.cover(&smoke, 3) } else { sight })
    }
}

fn lands(
    grids: impl Strategy<Value = Grid>,
    walls: std::ops::Range<u64>,
) -> impl Strategy<Value = Land> {
    let gaps = prop::sample::select(&[None, Some(Gaps::Open), Some(Gaps::Shut)][..]);
    let extras = prop::array::uniform3(prop::bool::weighted(0.2));
    (grids, any::<u64>(), walls, gaps, extras).prop_map(
        |(grid, seed, walls_percent, gaps, extras)| Land {
            grid,
            seed,
            walls_percent,
            gaps,
            extras,
        },
    )
}

#[derive(Clone, Copy, Debug)]
struct Look {
    tile: usize,
    radius: u32,
    in_steps: bool,
    cone: Option<(i32, u32)>,
}

impl Look {
    fn all_round(self, at: Pos) -> Eye {
        let eye = Eye::new(at, self.radius);
        if self.in_steps { eye.in_steps() } else { eye }
    }

    fn eye(self, grid: Grid) -> Eye {
        let eye = self.all_round(grid.pos(self.tile % grid.area()));
        self.cone.map_or(eye, |(facing, width)| eye.cone(facing, width))
    }
}

fn looks() -> impl Strategy<Value = Look> {
    let radii = prop_oneof![3 => 0..12_u32, 1 => Just(u32::MAX)];
    let cones = prop::option::weighted(
        0.3,
        ((-30..30).prop_map(|n| n * 15), (0..25_u32).prop_map(|n| n * 15)),
    );
    (0..1_usize << 20, radii, any::<bool>(), cones)
        .prop_map(|(tile, radius, in_steps, cone)| Look { tile, radius, in_steps, cone })
}

/// The centre of a tile in the plane.
fn centre(topology: Topology, Pos { x, y }: Pos) -> (f64, f64) {
    let (halves, y) = (f64::from(2 * x + (y & 1)), f64::from(y));
    match topology {
        Topology::Iso => (halves / 2_f64.sqrt(), y / 2_f64.sqrt()),
        Topology::Hex => (halves / 2.0, y * 0.75_f64.sqrt()),
        Topology::IsoHex => (halves * 0.75_f64.sqrt(), y / 2.0),
        _ => (x.into(), y),
    }
}

fn check_view(land: &Land, eye: Eye) {
    let grid = land.grid;
    land.with(&land.walls(), |sight| {
        let view = View::new(grid, sight, eye).unwrap();
        let lines = grid.tiles().filter(|&pos| sees(grid, sight, eye, pos).unwrap());
        let lines = TileSet::from_tiles(grid, lines);
        assert_eq!(view.to_string(), lines.to_string(), "\n{view}\n{lines}\n{}", land.walls());
        assert_eq!([view.count(), view.tiles().count()], [lines.len(); 2]);
        assert!(grid.tiles().all(|pos| view.contains(pos) == lines.contains(pos)));
        let mut flags: Vec<_> = grid.tiles().map(|pos| pos.x == 1).collect();
        view.mark(&mut flags).unwrap();
        assert!(grid.tiles().map(|pos| pos.x == 1 || lines.contains(pos)).eq(flags));
    });
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_view_holds_the_tiles_whose_lines_are_clear(land in lands(grids(1..=16), 0..40), look in looks()) {
        check_view(&land, look.eye(land.grid));
    }

    #[test]
    fn sight_is_mutual(land in lands(grids(1..=9), 0..40), look in looks()) {
        let grid = land.grid;
        let views: Vec<_> = land.with(&land.walls(), |sight| {
            grid.tiles().map(|pos| View::new(grid, sight, look.all_round(pos)).unwrap()).collect()
        });
        for (from, view) in grid.tiles().zip(&views) {
            prop_assert!(grid.tiles().zip(&views).all(|(to, back)| view.contains(to) == back.contains(from)));
        }
    }

    #[test]
    fn an_open_map_shows_the_radius_and_the_cone(topology in topologies(), look in looks()) {
        let grid = Grid::new(15, 19, topology, Wrap::None)?;
        let (eye, radius) = (look.eye(grid), f64::from(look.radius));
        let view = View::new(grid, Sight::new(), eye)?;
        for pos in grid.tiles() {
            let (from, to) = (centre(topology, eye.pos()), centre(topology, pos));
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let distance = if look.in_steps { grid.distance(eye.pos(), pos).into() } else { dx.hypot(dy) };
            let is_ahead = look.cone.is_none_or(|(facing, width)| {
                let off = (dy.atan2(dx).to_degrees() - f64::from(facing) + 180.0).rem_euclid(360.0) - 180.0;
                pos == eye.pos() || off.abs() <= f64::from(width) / 2.0 + 1e-6
            });
            prop_assert_eq!(view.contains(pos), distance <= radius + 1e-6 && is_ahead, "{}", pos);
        }
    }

    /// The oracle rounds evenly spaced points of the true line, a little to its left or its right.
    #[test]
    fn open_tiles_see_each_other_along_the_true_line(
        topology in topologies(), land in lands(grids(1..=1), 0..30), ends: [u8; 2],
    ) {
        let grid = Grid::new(9, 12, topology, Wrap::None)?;
        let mut walls = Land { grid, ..land }.walls();
        let [from, to] = ends.map(|end| grid.pos(usize::from(end) % grid.area()));
        walls.remove(from);
        walls.remove(to);
        let square = Grid::new(9, 12, Topology::Square8, Wrap::None)?;
        let steps = if topology == Topology::Square4 { square } else { grid }.distance(from, to);
        let (start, end) = (centre(topology, from), centre(topology, to));
        let (dx, dy) = (end.0 - start.0, end.1 - start.1);
        let is_clear = |nudge: f64| (1..steps).all(|step| {
            let share = f64::from(step) / f64::from(steps);
            let point = (start.0 + dx * share - dy * nudge, start.1 + dy * share + dx * nudge);
            let off = |pos| (centre(topology, pos).0 - point.0).hypot(centre(topology, pos).1 - point.1);
            let around = (-1..10).flat_map(|x| (-1..13).map(move |y| Pos::new(x, y)));
            let tile = around.min_by(|&one, &other| off(one).total_cmp(&off(other))).unwrap();
            grid.normalize(tile).is_some() && !walls.contains(tile)
        });
        let seen = sees(grid, Sight::new().opaque(&walls).gaps(Gaps::Open), from, to)?;
        prop_assert_eq!(seen, is_clear(1e-6) || is_clear(-1e-6));
    }

    #[test]
    fn fog_is_the_sum_of_its_views(
        land in lands(grids(1..=14), 0..30),
        turns in prop::collection::vec((0..5, 0..4_u64, looks()), 1..12),
    ) {
        let (grid, mut walls) = (land.grid, land.walls());
        let (mut fog, mut eyes, mut explored) = (Fog::new(grid), BTreeMap::new(), TileSet::new(grid));
        for (deed, id, look) in turns {
            let (before, eye): (Vec<_>, _) = (grid.tiles().map(|pos| fog.seen(pos)).collect(), look.eye(grid));
            match deed {
                0 => prop_assert_eq!(fog.remove(id), eyes.remove(&id).is_some()),
                1 => {
                    if !walls.insert(eye.pos()) {
                        walls.remove(eye.pos());
                    }
                    land.with(&walls, |sight| fog.update(Rect::square(eye.pos(), 1), sight))?;
                }
                _ => {
                    eyes.insert(id, eye);
                    land.with(&walls, |sight| fog.watch(id, eye, sight))?;
                }
            }
            #[cfg(feature = "serde")]
            if deed % 2 == 0 {
                fog = postcard::from_bytes(&postcard::to_allocvec(&fog)?)?;
            }
            let mut visible = TileSet::new(grid);
            for &eye in eyes.values() {
                visible.extend(land.with(&walls, |sight| View::new(grid, sight, eye))?.tiles());
            }
            explored.union_with(&visible);
            prop_assert_eq!((fog.visible(), fog.explored()), (&visible, &explored));
            let changed = grid.tiles().zip(before).filter(|&(pos, was)| fog.seen(pos) != was);
            prop_assert!(fog.changes().eq(changed.clone().map(|(pos, _)| (pos, fog.seen(pos)))));
            prop_assert!(fog.revealed().eq(changed.filter(|&(_, was)| was == Seen::Never).map(|(pos, _)| pos)));
            fog.clear_changes();
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn views_that_just_fill_a_word_hold_the_same(land in lands(grids(58..=66), 0..6), look in looks()) {
        let grid = Grid::new(land.grid.width(), land.grid.height(), Topology::Square8, land.grid.wrap())?;
        for radius in [15, 16, 30, 31, 99] {
            check_view(&Land { grid, extras: [false; 3], ..land }, Look { radius, ..look }.eye(grid));
        }
    }

    #[test]
    fn views_wider_than_a_word_hold_the_same(land in lands(grids(80..=140), 0..2), look in looks()) {
        let look = Look { radius: look.radius.saturating_add(60), ..look };
        check_view(&Land { extras: [false; 3], ..land }, look.eye(land.grid));
    }
}
