//! Influence maps.

mod brush;
mod error;
mod map;
mod palette;
mod reading;
mod stamp;
#[cfg(feature = "serde")]
mod stored;

pub use error::InfluenceError;
pub use map::{Influence, StampId};
pub use stamp::{Falloff, Stamp};
