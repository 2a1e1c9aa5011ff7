//! The native half of the Python package `margrave`. Its README and `docs/python.md` describe it.

#![cfg(feature = "extension")]
#![allow(clippy::too_many_arguments, reason = "Python passes them by keyword")]
#![allow(clippy::struct_field_names, reason = "a class is named after the type that it wraps")]

mod arguments;
mod arrays;
mod board;
mod crowd;
mod field;
mod fog;
mod influence;
mod placement;
mod positions;
mod region;
mod roads;
mod route;
mod view;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::crowd::{Crowd, plan_trips};
    #[pymodule_export]
    use crate::field::{Field, distances};
    #[pymodule_export]
    use crate::fog::Fog;
    #[pymodule_export]
    use crate::influence::Influence;
    #[pymodule_export]
    use crate::placement::{origins, place};
    #[pymodule_export]
    use crate::region::{Joins, Pass, Regions, find_regions, would_cut};
    #[pymodule_export]
    use crate::roads::{Roads, plan_roads};
    #[pymodule_export]
    use crate::route::{Finder, Route, find_route, reach, smooth};
    #[pymodule_export]
    use crate::view::{field_of_view, sees};

    #[pymodule_export]
    const UNREACHABLE: u32 = u32::MAX;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
