//! The bot: its life, what it is shown, and what it orders.

mod catalogue;
mod handle;
mod observe;
mod order;
mod pieces;
mod saved;
mod shown;

pub use catalogue::*;
pub use handle::*;
pub use observe::*;
pub use order::*;
pub use pieces::*;
