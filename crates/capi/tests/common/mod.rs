#![allow(dead_code, reason = "each test file uses a part of this")]

use std::ffi::CStr;

use margrave_c::{MargraveGrid, MargravePos, MargraveStatus, margrave_last_error};

pub(crate) const fn pos(x: i32, y: i32) -> MargravePos {
    MargravePos { x, y }
}

pub(crate) fn grid(width: u32, height: u32) -> MargraveGrid {
    MargraveGrid { width, height, ..Default::default() }
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(margrave_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
pub(crate) fn ok(status: MargraveStatus) {
    assert_eq!(status, MargraveStatus::Ok, "{}", last_error());
}

#[track_caller]
pub(crate) fn fails(status: MargraveStatus, expected: MargraveStatus, cause: &str) {
    assert_eq!(status, expected, "{}", last_error());
    assert!(last_error().contains(cause), "{}", last_error());
}
