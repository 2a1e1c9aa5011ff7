//! How calls end: status codes, the message of the last failure, and the net under panics.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. After a failure, `margrave_last_error` names the cause and the call has changed
/// nothing. Later releases may add codes.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum MargraveStatus {
    /// It worked.
    Ok = 0,
    /// A pointer that is needed was null.
    Null = 1,
    /// A count does not fit the map, a record size is wrong, or a limit is exceeded.
    Size = 2,
    /// A value is out of range.
    Invalid = 3,
    /// The profile is unknown or faulty.
    Profile = 4,
    /// The bytes are not that kind of save, are damaged, or come from a later release.
    Restore = 5,
    /// The order must not reach the game.
    Refused = 6,
    /// A fault in the library. The handle may be half changed: free it.
    Panic = 7,
}

impl MargraveStatus {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure { status: self, message: cause.to_string() }
    }
}

#[derive(Debug)]
pub(crate) struct Failure {
    status: MargraveStatus,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) fn invalid(cause: impl Display) -> Failure {
    MargraveStatus::Invalid.because(cause)
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, so that neither an error nor a panic gets past it.
pub(crate) fn boundary(body: impl FnOnce() -> Result<()>) -> MargraveStatus {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return MargraveStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            MargraveStatus::Panic.because(text.unwrap_or("a panic"))
        }
    };
    // The slot is gone when a destructor of the host calls in while its thread ends.
    _ = LAST_ERROR.try_with(|slot| slot.replace(c_text(&failure.message)));
    failure.status
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Why this thread's latest failed call failed, as UTF-8; empty if none has. The text lasts until the
/// thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn margrave_last_error() -> *const c_char {
    LAST_ERROR.try_with(|slot| slot.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(boundary(|| panic!("tile {}\0", 7)), MargraveStatus::Panic);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("tile 7\\0"));
    }
}
