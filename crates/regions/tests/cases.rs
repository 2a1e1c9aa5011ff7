//! Small maps with known answers.

use imap::{Footprint, Imap};
use regions::{
    Corners, Cuts, Detail, Grid, Joins, Layer, Link, Movement, MovementError, Pos, Rect, Regions,
    TileSet, Topology, Wrap, would_cut,
};

fn flat(width: u32, height: u32) -> Grid {
    Grid::new(width, height, Topology::Square4, Wrap::None).unwrap()
}

fn walls(picture: &str, wrap: Wrap) -> TileSet {
    Layer::parse(picture, Topology::Square4, wrap).unwrap().select(|&c| c == '#')
}

fn divide(walls: &TileSet) -> Regions {
    Regions::new(walls.grid(), Movement::new().obstacles(walls)).unwrap()
}

fn widths(regions: &Regions) -> Vec<u32> {
    regions.passes().iter().map(|pass| pass.width).collect()
}

/// Seeded noise from 0 to 99.
fn noise(Pos { x, y }: Pos) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix((x as u64) << 32 | y as u64)) >> 32) % 100
}

#[test]
fn a_tower_by_the_only_pass_leaves_it_open() {
    let (grid, tower) = (flat(10, 6), Footprint::square(2));
    let ridge = |Pos { x, y }| (4..=5).contains(&x) && !(2..=3).contains(&y);
    let to_pass = |Pos { x, y }| ((4 - x).max(x - 5) + (2 - y).max(y - 3)) as u16;
    let (to_pass, mut imap) = (Layer::from_fn(grid, to_pass), Imap::new(grid));
    let layers = [(to_pass.as_slice().into(), 1)];
    imap.reset(&ridge).unwrap();
    assert_eq!(imap.place(tower, &layers).unwrap().unwrap().origin, Pos::new(4, 2));

    let mut cuts = Cuts::new(grid, Movement::new().obstacles(&ridge)).unwrap();
    let place = imap.place_where(tower, &layers, |site| !cuts.would_cut(site)).unwrap().unwrap();
    assert_eq!(place.origin, Pos::new(2, 1));
    imap.block(tower.at(place.origin));
    let joins = Joins::new(grid, Movement::new().obstacles(imap.unusable())).unwrap();
    assert!(joins.joined(Pos::new(0, 0), Pos::new(9, 0)));
}

#[test]
fn two_halls_and_a_door_are_two_regions_and_one_pass() {
    let rules = [
        (Topology::Square4, Corners::Cut),
        (Topology::Square8, Corners::Cut),
        (Topology::Square8, Corners::BothOpen),
    ];
    let halls = [(3, 3, 3), (4, 4, 6), (5, 12, 7), (10, 10, 10), (30, 16, 21)];
    for (topology, corners) in rules {
        for (west, east, height) in halls {
            for (thickness, door) in
                [(1, 1), (1, 2), (2, 2), (1, 3), (9, 1), (4, 4), (1, 7), (3, 8)]
            {
                let tops = (0..=height - door).filter(|_| 2 * door <= west.min(east).min(height));
                for top in tops {
                    let doorway = Rect::new(Pos::new(west, top), thickness, door as u32);
                    let width = (west + east) as u32 + thickness;
                    let grid = Grid::new(width, height as u32, topology, Wrap::None).unwrap();
                    let mut walls = TileSet::new(grid);
                    walls.insert_rect(Rect::new(Pos::new(west, 0), thickness, height as u32));
                    walls.remove_rect(doorway);
                    let movement = Movement::new().obstacles(&walls).corners(corners);
                    let found = Regions::new(grid, movement).unwrap();
                    assert_eq!(found.regions().len(), 2, "\n{found}");
                    assert_eq!(widths(&found), [door as u32], "\n{found}");
                    assert!(doorway.contains(grid, found.passes()[0].at), "\n{found}{found:?}");
                }
            }
        }
    }
}

#[test]
fn two_halls_and_a_door_are_found_on_every_topology() {
    for topology in [Topology::Iso, Topology::Hex, Topology::IsoHex] {
        let grid = Grid::new(15, 41, topology, Wrap::None).unwrap();
        let wall = |Pos { x, y }| (19..=22).contains(&y) && !(7..=8).contains(&x);
        let found = Regions::new(grid, Movement::new().obstacles(&wall)).unwrap();
        assert_eq!((found.regions().len(), found.passes().len()), (2, 1), "{topology:?}\n{found}");
    }
}

/// The most units that can pass from the top row to the bottom one without sharing a tile, by steps in
/// the first so many `directions`.
fn abreast(walls: &TileSet, directions: usize) -> u32 {
    /// Seeks a way from the entrance (`2 * tile`) or exit (`2 * tile + 1`) of a tile, and reverses it.
    fn augment(arcs: &mut [Vec<usize>], seen: &mut [bool], node: usize, goal: usize) -> bool {
        node == goal
            || !std::mem::replace(&mut seen[node], true)
                && (0..arcs[node].len()).any(|arc| {
                    let next = arcs[node][arc];
                    let found = augment(arcs, seen, next, goal);
                    if found {
                        arcs[node].swap_remove(arc);
                        arcs[next].push(node);
                    }
                    found
                })
    }
    let grid = walls.grid();
    let (top, bottom) = (2 * grid.area(), 2 * grid.area() + 1);
    let mut arcs = vec![Vec::new(); bottom + 1];
    let entrance = |pos| 2 * grid.index(pos).unwrap();
    for pos in grid.tiles().filter(|&pos| !walls.contains(pos)) {
        arcs[entrance(pos)].push(entrance(pos) + 1);
        let offsets = grid.topology().offsets(pos.y).iter().take(directions);
        let beside = offsets.filter_map(|&(dx, dy)| grid.normalize(pos.offset(dx, dy)));
        arcs[entrance(pos) + 1].extend(beside.map(entrance));
        arcs[entrance(pos) + 1].extend((pos.y + 2 >= grid.height() as i32).then_some(bottom));
        arcs[top].extend((pos.y < 2).then(|| entrance(pos)));
    }
    (0..=grid.width())
        .find(|_| !augment(&mut arcs, &mut vec![false; bottom + 1], top, bottom))
        .unwrap()
}

#[test]
fn a_pass_is_as_wide_as_the_units_that_can_cross_abreast() {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    for (topology, sides) in [(Square4, 4), (Square8, 4), (Iso, 4), (Hex, 6), (IsoHex, 6)] {
        for door in 1..=4 {
            let grid = Grid::new(15, 61, topology, Wrap::None).unwrap();
            let mut walls = TileSet::new(grid);
            walls.insert_rect(Rect::new(Pos::new(0, 29), 15, 4));
            walls.remove_rect(Rect::new(Pos::new(5, 29), door, 4));
            // These differ only for diamonds, where the door lies slantwise to the tiles' edges.
            let bounds = abreast(&walls, sides)..=abreast(&walls, 8);
            let &[width] = &widths(&divide(&walls))[..] else { panic!("{topology:?}, {door}") };
            assert!(bounds.contains(&width), "{topology:?}: {width} is not in {bounds:?}");
        }
    }
}

#[test]
fn a_large_unit_has_narrower_passes_or_none() {
    let wall = |Pos { x, y }| x == 10 && !(4..=6).contains(&y);
    let passes = |side| {
        let movement = Movement::new().obstacles(&wall).unit_size(side);
        widths(&Regions::new(flat(21, 11), movement).unwrap())
    };
    assert_eq!([1, 2, 3, 4].map(passes), [vec![3], vec![2], vec![1], vec![]]);
}

#[test]
fn each_door_is_a_pass_also_across_a_seam() {
    let picture = "
        #.....#.....
        #...........
        ......#.....
        ......#.....
        #.....#.....";
    assert_eq!(widths(&divide(&walls(picture, Wrap::None))), [1]);
    let mut both = widths(&divide(&walls(picture, Wrap::X)));
    both.sort_unstable();
    assert_eq!(both, [1, 2]);
}

#[test]
fn open_ground_is_one_region_and_solid_rock_none() {
    for wrap in [Wrap::None, Wrap::X, Wrap::Both] {
        let mut tiles = TileSet::new(Grid::new(20, 12, Topology::Hex, wrap).unwrap());
        assert_eq!(
            divide(&tiles).regions().iter().map(|region| region.tiles).collect::<Vec<_>>(),
            [240]
        );
        tiles.invert();
        assert!(divide(&tiles).regions().is_empty());
    }
}

#[test]
fn rough_ground_is_a_handful_of_regions() {
    for topology in [Topology::Square4, Topology::Square8, Topology::Hex] {
        for percent in [2, 10, 20, 30] {
            let grid = Grid::new(128, 128, topology, Wrap::None).unwrap();
            let found = divide(&TileSet::from_tiles(
                grid,
                grid.tiles().filter(|&pos| noise(pos) < percent),
            ));
            assert!(found.regions().len() <= 5, "{topology:?}, {percent}%:\n{found}");
        }
    }
}

#[test]
fn boulders_do_not_hide_a_door() {
    let rock = |pos @ Pos { x, y }| match x {
        40 => !(19..=21).contains(&y),
        37..=43 => false,
        _ => noise(pos) < 5,
    };
    let found = Regions::new(flat(81, 40), Movement::new().obstacles(&rock)).unwrap();
    assert_eq!((found.regions().len(), widths(&found)), (2, vec![3]), "\n{found}");
}

#[test]
fn detail_decides_what_is_a_pass() {
    let wall = |Pos { x, y }| x == 7 && !(2..=4).contains(&y);
    let count = |detail| {
        let found = Regions::with_detail(flat(15, 7), Movement::new().obstacles(&wall), detail);
        found.unwrap().regions().len()
    };
    assert_eq!(count(Detail::new()), 2);
    assert_eq!(count(Detail::new().narrowing(40)), 1);
    assert_eq!(count(Detail::new().fewest_tiles(60)), 1);
}

#[test]
fn a_ledge_is_a_pass_that_leads_one_way() {
    let (grid, top, foot) = (flat(8, 4), Pos::new(0, 0), Pos::new(7, 3));
    let ledge = |from: Pos, to: Pos| (from.x != 4 || to.x != 3).then_some(0);
    let movement = Movement::new().edges(&ledge);
    let found = Regions::new(grid, movement).unwrap();
    let &[pass] = found.passes() else { panic!("{found:?}") };
    assert_eq!((pass.width, pass.one_way), (4, true));
    assert_eq!(pass.between.map(Some), [top, foot].map(|pos| found.region_at(pos)));

    let mut joins = Joins::new(grid, movement).unwrap();
    assert!(joins.reaches(top, foot) && !joins.reaches(foot, top) && !joins.joined(top, foot));
    joins.update(Rect::square(top, 0), movement.links(&[Link::one_way(foot, top, 0)])).unwrap();
    assert!(joins.joined(top, foot));
}

#[test]
fn stairs_join_floors_and_a_footprint_on_them_cuts() {
    let walls = walls("...#...\n...#...\n...#...", Wrap::None);
    let stairs = [Link::both_ways(Pos::new(0, 0), Pos::new(6, 2), 0)];
    let movement = Movement::new().obstacles(&walls).links(&stairs);
    assert_eq!(widths(&Regions::new(walls.grid(), movement).unwrap()), [1]);
    let cuts = |x, y| would_cut(walls.grid(), movement, Rect::square(Pos::new(x, y), 1)).unwrap();
    assert_eq!((cuts(0, 0), cuts(6, 2), cuts(2, 2)), (true, true, false));
}

#[test]
fn bad_input_is_refused() {
    let (grid, site) = (flat(3, 3), Rect::square(Pos::new(1, 1), 1));
    let nowhere = [Link::one_way(Pos::new(0, 0), Pos::new(3, 0), 1)];
    let (movement, error) =
        (Movement::new().links(&nowhere), MovementError::LinkOffMap(nowhere[0]));
    assert_eq!(Regions::new(grid, movement), Err(error.clone()));
    assert_eq!(would_cut(grid, movement, site), Err(error.clone()));
    let mut joins = Joins::new(grid, Movement::new()).unwrap();
    assert_eq!(joins.update(site, movement), Err(error));
    assert!(Joins::new(grid, Movement::new().obstacles(&[true; 8])).is_err());

    let everywhere = Rect::square(Pos::new(i32::MIN, i32::MIN), u32::MAX);
    assert_eq!(would_cut(grid, Movement::new().unit_size(u32::MAX), everywhere), Ok(false));
    joins.update(everywhere, Movement::new().obstacles(&|_| true)).unwrap();
    assert_eq!(joins.part(site.origin), None);
}
