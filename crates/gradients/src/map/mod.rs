//! A field's own copy of its options, and the steps that they allow.

mod ground;
mod links;
mod tables;
mod tolls;
mod ways;

pub(crate) use tables::Map;
pub(crate) use ways::{Flow, Way};
