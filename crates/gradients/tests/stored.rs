//! Fields that the first release stored.
#![cfg(feature = "serde")]

use gradients::Field;

/// A unit of 2 by 2 over terrain, with a limit and starting values, as commit c94f810 wrote it.
const RELEASED: [u8; 44] = [
    0, 10, 14, 2, 1, 60, 2, 5, 4, 1, 1, 3, 128, 0, 0, 20, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2,
    3, 1, 2, 3, 1, 2, 1, 2, 0, 0, 5, 6, 4, 80,
];

#[test]
fn a_released_field_keeps_its_values_and_its_bytes() {
    let field: Field = postcard::from_bytes(&RELEASED).unwrap();
    let picture = "-3  .  . 25 17\n27  .  . 41 11\n39  . 49 39 41\n .  .  .  .  .\n";
    assert_eq!(field.to_string(), picture);
    assert_eq!(postcard::to_allocvec(&field).unwrap(), RELEASED);
}
