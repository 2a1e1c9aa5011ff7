//! Orders, and the trait of whoever gives them.

mod order;
mod player;

pub use order::{Brush, Order};
pub use player::{Needs, Player};
pub use world;
