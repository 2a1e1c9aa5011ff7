//! The bot: its life, what it is shown, and what it orders.

mod activity;
mod arms;
mod catalogue;
mod command;
mod errand;
mod handle;
mod kinds;
mod observe;
mod order;
mod pieces;
mod research;
mod rules;
mod saved;
mod shown;
mod wealth;

pub use activity::*;
pub use arms::*;
pub use catalogue::*;
pub use command::*;
pub use errand::*;
pub use handle::*;
pub use observe::*;
pub use order::*;
pub use pieces::*;
pub use research::*;
pub use rules::*;
pub use wealth::*;
