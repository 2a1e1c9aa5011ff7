//! The comparisons. Each checks the answers of all contenders before it times them.

pub mod crowds;
mod fields;
mod general;
mod influence;
pub mod placement;
mod python;
pub mod regions;
pub mod repair;
pub mod roads;
pub mod routes;
mod saves;
mod sight;
mod squads;

use anyhow::Result;

use crate::maps::Map;
use crate::report::Row;

/// Makes the rows of a group, given the maps of the run.
pub type Group = fn(&[Map]) -> Result<Vec<Row>>;

/// Every group by name, in the order of the report.
pub const GROUPS: &[(&str, Group)] = &[
    ("open", fields::open),
    ("obstacles", fields::obstacles),
    ("corners", fields::corners),
    ("hex", fields::hex),
    ("weighted", fields::weighted),
    ("repair", repair::rows),
    ("repair-many", repair::many),
    ("routes", routes::even),
    ("routes-corners", routes::published),
    ("routes-terrain", routes::terrain),
    ("routes-hex", routes::hex),
    ("routes-wrapped", routes::wrapped),
    ("routes-build", routes::build),
    ("regions", regions::rows),
    ("sight", sight::views),
    ("sight-slice", sight::views_of_slices),
    ("fog", sight::fog),
    ("influence", influence::rows),
    ("crowds", crowds::ticks),
    ("assignment", crowds::assignment),
    ("roads", roads::greedy),
    ("roads-best", roads::best),
    ("roads-scale", roads::scale),
    ("shortcuts", roads::shortcuts),
    ("shortcuts-scale", roads::shortcuts_scale),
    ("replan", roads::replan),
    ("write-save", saves::rows),
    ("placement", placement::rows),
    ("squads", squads::rows),
    ("general", general::rows),
    ("kernels", fields::kernels),
    ("corridors", fields::corridors),
    ("scaling", fields::scaling),
    ("limit", fields::limit),
    ("python", python::rows),
];
