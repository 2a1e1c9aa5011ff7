//! Round robins: who plays whom, and what the results say.
//!
//! A [`Schedule`] lists [`Fixture`]s that do not depend on each other, so they may be played in any
//! order, on any thread or machine. [`Standings`] adds up their results.
//!
//! ```
//! use arena::tournament::{Schedule, Standings};
//!
//! let schedule = Schedule::new(1, 2, 10, 7); // one map, two entrants, ten games, seed 7
//! let mut standings = Standings::new(2);
//! for fixture in schedule.fixtures() {
//!     // Here entrant 0 always wins. `fixture.play` finds out.
//!     let winning_seat = fixture.seats.iter().position(|&entrant| entrant == 0);
//!     standings.add(fixture.seats, winning_seat)?;
//! }
//! let record = standings.record(0);
//! assert_eq!((record.wins, record.games()), (10, 10));
//! assert!(*record.win_interval().start() > 0.72);
//! # Ok::<(), arena::tournament::SeatError>(())
//! ```

mod schedule;
mod standings;

pub use schedule::{Fixture, Schedule, Shard, ShardError};
pub use standings::{Record, SeatError, Standings};
