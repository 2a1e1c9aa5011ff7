#![doc = include_str!("../README.md")]

mod allocation;
mod controller;
mod dice;
mod fields;
mod money;
mod opening;
mod own_reason;
mod plugin;
mod reason;
mod settings;
mod sighting;
mod siting;
mod threat;
mod turn;
mod way;

pub use allocation::Allocation;
pub use controller::{AnyModule, Controller, ControllerSettings};
pub use dice::Dice;
pub use fields::{FieldKey, Fields, Route, Source};
pub use opening::Opening;
pub use own_reason::OwnReason;
pub use plugin::Plugin;
pub use reason::{OrderTag, OrderTag as Decision, Reason};
pub use settings::{Bounded, Count, Divisor, Percent, Staff, Ticks, Tiles, UnknownKind};
pub use siting::{Siting, Term, Verdict};
pub use threat::threat;
pub use turn::Context;
pub use way::Way;
pub use {gradients, imap, orders, scheduler, workforce, world};
