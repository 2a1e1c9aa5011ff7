//! The WebAssembly half of the npm package. The other half, in `js/`, checks the types and ranges of
//! what users pass, so this one gets whole numbers, typed arrays and plain objects.
//!
//! Positions cross as `x, y` pairs in one flat list, and areas as `x, y, width, height`. Both are in
//! the user's own columns and rows.
#![allow(
    unreachable_pub,
    missing_debug_implementations,
    reason = "only JavaScript uses the exports"
)]

mod crowd;
mod fault;
mod field;
mod influence;
mod map;
#[cfg(target_arch = "wasm32")]
mod memory;
mod placement;
mod places;
mod record;
mod region;
mod road;
mod route;
mod view;
