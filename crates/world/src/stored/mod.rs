//! Worlds inside saved games, for hosts that store one beside their own state.
//!
//! A body is a row of values. [`Writer`] puts them in CBOR, which names each field, so a new field
//! needs only a default. [`Reader`] takes them from that, or from format 1, which was postcard.
//!
//! ```
//! use world::stored::{Reader, Writer};
//! use world::{Catalogue, Grid, Pos, TeamId, Topology, World, Wrap};
//!
//! let grid = Grid::new(512, 512, Topology::Square8, Wrap::Both)?;
//! let world = World::new(Catalogue::default(), grid, TeamId(0), Pos::new(8, 8));
//! let mut writer = Writer::default();
//! writer.world(&world);
//! let body = writer.into_bytes();
//!
//! assert!(body.len() < 4000);
//! assert_eq!(Reader::new(&body).world(grid.area())?, world);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod format1;
mod format2;
mod runs;
mod stream;

pub use runs::Runs;
pub use stream::{Error, Reader, Writer};
