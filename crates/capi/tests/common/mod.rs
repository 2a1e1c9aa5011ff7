use std::ffi::CStr;

use margrave_c::{MargraveStatus, margrave_last_error};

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
