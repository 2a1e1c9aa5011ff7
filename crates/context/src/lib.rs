#![doc = include_str!("../README.md")]

mod books;
mod controller;
mod dice;
mod fields;
mod force;
mod intel;
mod outlook;
mod own_reason;
mod plugin;
mod reason;
pub mod settings;
mod siting;
mod tech;
mod threat;
mod turn;
mod ventures;

pub use books::{Books, Project, Trip, Wish};
pub use controller::{AnyModule, Controller, ControllerSettings};
pub use dice::Dice;
pub use fields::{FieldKey, Fields, Route, Source};
pub use force::{Force, Odds};
pub use intel::{Intel, Sighting};
pub use outlook::{Breeding, Outlook, Way};
pub use own_reason::OwnReason;
pub use plugin::{Plugin, UnknownKind};
pub use reason::{Counted, OrderTag, Reason};
pub use settings::{Bounded, Count, Divisor, Optional, Percent, Staff, Ticks, Tiles};
pub use siting::{Siting, Term, Verdict};
pub use tech::Lack;
pub use threat::threat;
pub use turn::Context;
pub use ventures::{Agenda, Benefit, Harvest, Venture};
pub use {gradients, imap, orders, scheduler, workforce, world};

/// What nearly every module uses.
pub mod prelude {
    pub use orders::Handle;
    pub use scheduler::{Module, Progress, Status};
    pub use workforce::{Demand, Priority, Task};
    pub use world::*;

    pub use crate::{
        Bounded, Context, Count, Counted, Divisor, FieldKey, Optional, Percent, Plugin, Reason,
        Route, Source, Staff, Ticks, Tiles, UnknownKind, plugin, settings,
    };
}
