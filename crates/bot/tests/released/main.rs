//! What users stored with a release opens whole and plays on. The fixtures are never made again.

mod format_1;
mod format_2;
mod whole;
