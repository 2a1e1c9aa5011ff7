//! Fields that the first release stored.
#![cfg(feature = "serde")]

use gradients::{Corners, Field, Grid, Options, Pos, Sources, Topology, Wrap};

/// A unit of 2 by 2 over terrain, with a limit and starting values, as commit c94f810 wrote it.
const RELEASED: [u8; 44] = [
    0, 10, 14, 2, 1, 60, 2, 5, 4, 1, 1, 3, 128, 0, 0, 20, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2,
    3, 1, 2, 3, 1, 2, 1, 2, 0, 0, 5, 6, 4, 80,
];

#[test]
fn a_released_field_keeps_all_its_inputs() {
    let field: Field = postcard::from_bytes(&RELEASED).unwrap();
    let grid = Grid::new(5, 4, Topology::Square8, Wrap::X).unwrap();
    let terrain: Vec<u8> = (0..20).map(|tile| 1 + tile % 3).collect();
    let options = Options::new().obstacles(Pos::new(2, 1)).terrain(&terrain).step_costs(10, 14);
    let options = options.corners(Corners::BothOpen).limit(60).unit_size(2);
    let sources = [(Pos::new(0, 0), -3), (Pos::new(3, 2), 40)];
    let expected = Field::compute(grid, Sources::valued(&sources), options).unwrap();
    assert_eq!(field, expected);
    assert_eq!(postcard::to_allocvec(&field), postcard::to_allocvec(&expected));
}
