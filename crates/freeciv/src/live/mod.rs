//! Plans for a game that is running on the unmodified `freeciv-server` 3.0, 3.1 or 3.2.
//!
//! A [`Session`] starts the server on loopback, unannounced, and joins it with one client for each
//! player. The server waits for these clients in every turn, so there is time to save the game, plan
//! from the save with a [`Steward`], and send the tasks.
//!
//! ```no_run
//! use std::process::Command;
//!
//! use freeciv::live::{Launch, Session, Steward};
//! use freeciv::{Game, Ruleset, Save, Scope, Way, roadnet::Planner};
//! # fn play(start: &Save, ruleset: &Ruleset, scratch: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
//!
//! let launch = Launch::new(Command::new("freeciv-server"), scratch).turns(30);
//! let (mut session, mut steward) = (Session::start(launch, start, &[0])?, Steward::new(Planner::new()));
//! while let Some(save) = session.next_phase()? {
//!     let game = Game::new(&save, ruleset)?;
//!     let works = game.works(&save.players()[0], Way::Road, Scope::Today)?;
//!     session.assign(&works, &steward.update(&works, Ok)?)?;
//! }
//! std::fs::write("later.sav", session.finish())?;
//! # Ok(())
//! # }
//! ```

mod connection;
mod error;
mod front;
mod host;
mod inbox;
mod launch;
mod orders;
mod protocol;
mod proxy;
mod server;
mod session;
mod settings;
mod stalls;
mod steward;
mod wire;

pub use error::Error;
pub use launch::Launch;
pub use session::Session;
pub use steward::Steward;
