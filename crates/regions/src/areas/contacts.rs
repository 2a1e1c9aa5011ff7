//! The steps that lead from one basin to another.

use alloc::vec::Vec;

use crate::compass::{directions, forward, sides};
use crate::ground::Ground;

/// Each step between basins once, as its two tiles.
pub(super) fn between(ground: &Ground, labels: &[u32]) -> Vec<(u32, u32)> {
    let topology = ground.grid.topology();
    let (forward, sides) = (forward(topology), sides(topology));
    let mut contacts = Vec::new();
    ground.open_tiles().for_each(|tile| {
        let (around, exits) = (ground.compass.around(tile), ground.exits[tile]);
        let differs =
            |direction: usize| u8::from(labels[around(direction)] != labels[tile]) << direction;
        let borders = (differs(1) | differs(2) | differs(4) | differs(5)) & forward & exits;
        for direction in directions(borders) {
            if sides >> direction & 1 == 1 || is_squeeze(ground, tile, direction) {
                contacts.push((tile as u32, around(direction) as u32));
            }
        }
    });
    contacts
}

/// Whether no two straight steps can stand in for the diagonal one from `tile`.
fn is_squeeze(ground: &Ground, tile: usize, diagonal: usize) -> bool {
    let has = |tile: usize, side: usize| ground.exits[tile] >> side & 1 == 1;
    let goes = |out, on| has(tile, out) && has(ground.compass.around(tile)(out), on);
    let (first, second) = (diagonal % 4, (diagonal + 1) % 4);
    !goes(first, second) && !goes(second, first)
}
