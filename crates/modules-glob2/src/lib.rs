#![doc = include_str!("../README.md")]

mod births;
mod breakout;
mod clearing;
mod cutting;
mod farms;
mod food;
mod hospitality;
mod inns;
mod interception;
mod lanes;
mod orchards;
mod paintwork;
mod raids;
mod sapping;
mod soil;

pub use births::{Births, BirthsSettings, Pace};
pub use breakout::{Breakout, BreakoutSettings};
pub use clearing::{Clearing, ClearingSettings, Cut};
pub use context;
pub use farms::{Crop, Farms, FarmsSettings, Pattern};
pub use hospitality::{Hospitality, HospitalitySettings};
pub use inns::{Inns, InnsSettings, StaffRange};
pub use interception::{Interception, InterceptionSettings};
pub use lanes::{Lanes, LanesSettings};
pub use orchards::{Orchards, OrchardsSettings};
pub use raids::{Raids, RaidsSettings};
pub use sapping::{Sapping, SappingSettings};
