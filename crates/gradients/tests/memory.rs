//! What a field allocates.

use allocation_counter::measure;
use gradients::{Edit, Field, Grid, Layer, Options, Pos, Rect, TileSet, Topology, Wrap};

fn woods(side: u32, topology: Topology) -> TileSet {
    let grid = Grid::new(side, side, topology, Wrap::Both).unwrap();
    TileSet::from_tiles(grid, grid.tiles().filter(|pos| (pos.x * 7 + pos.y * pos.y) % 9 == 0))
}

#[test]
fn a_warm_field_allocates_nothing() {
    for topology in [Topology::Square8, Topology::Hex, Topology::Iso] {
        let woods = woods(64, topology);
        let mut field = Field::new(woods.grid());
        let mut nearest = Layer::filled(woods.grid(), None);
        let (open, hut) = (Options::new(), Rect::square(Pos::new(9, 9), 4));
        let mut round = || {
            for options in
                [open, open.obstacles(&woods), open.step_costs(10, 14), open.limit(3).unit_size(2)]
            {
                field.update(&woods, options).unwrap();
                field.recompute(&[Pos::new(1, 2), Pos::new(30, 40)]).unwrap();
                field.repair([Edit::Block(hut), Edit::AddSource(Pos::new(5, 5), 0)]).unwrap();
                field.nearest_all(&mut nearest);
            }
        };
        (0..2).for_each(|_| round());
        assert_eq!(measure(round).count_total, 0, "{topology:?}");
    }
}

#[test]
fn a_plain_field_and_its_scratch_take_at_most_8_bytes_a_tile() {
    let (woods, hexes) = (woods(512, Topology::Square8), woods(512, Topology::Hex));
    let (grid, open) = (woods.grid(), Options::new());
    let winding = |Pos { x, y }| x == 511 || y % 4 == 3 && x != if y % 8 == 3 { 510 } else { 0 };
    let cases = [
        (grid, open),
        (grid, open.obstacles(&woods)),
        (grid, open.obstacles(&winding)),
        (hexes.grid(), open.obstacles(&hexes)),
    ];
    for (number, (grid, options)) in cases.into_iter().enumerate() {
        let peak = measure(|| _ = Field::compute(grid, Pos::new(1, 0), options).unwrap()).bytes_max;
        assert!(peak <= 8 * grid.area() as u64, "case {number} takes {peak} bytes");
    }
}
