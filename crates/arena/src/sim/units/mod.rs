//! Units. Each sleeps through its action, and decides what to do when that ends.

mod explorer;
mod life;
mod state;
mod visits;
mod walking;
mod warrior;
mod worker;

pub(super) use state::{Action, Job, Unit, UnitId};
