//! The caller's pointers, checked as far as they can be. Each function relies on the contract at the
//! top of the header: a pointer that is not null leads to as much live memory as the call says.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, MargraveStatus, Result, invalid};

/// A struct of the header, which later releases may extend at its end.
///
/// # Safety
/// Any bytes, zeroes above all, are a valid value, and it has no padding.
pub(crate) unsafe trait Record: Copy {
    /// Its size in the first release that had it.
    const FIRST_SIZE: usize;

    /// The bytes that wait for later fields.
    fn spare(&self) -> &[u8] {
        &[]
    }
}

/// Declares [`Record`]s. A first size is never edited: it is what old programs still pass.
macro_rules! records {
    ($($record:ty $(: $spare:ident)? = $first_size:expr),* $(,)?) => {$(
        // SAFETY: these structs hold only integers and raw pointers, and name their spare bytes.
        unsafe impl $crate::raw::Record for $record {
            const FIRST_SIZE: usize = $first_size;
            $(fn spare(&self) -> &[u8] {
                &self.$spare
            })?
        }
        const _: () = assert!(size_of::<$record>() >= $first_size);
    )*};
}
pub(crate) use records;

pub(crate) const POINTER: usize = size_of::<usize>();

fn check<T>(pointer: *const T, name: &str) -> Result<()> {
    if pointer.is_null() {
        Err(MargraveStatus::Null.because(format_args!("`{name}` is null")))
    } else if pointer.is_aligned() {
        Ok(())
    } else {
        Err(invalid(format_args!("`{name}` is not aligned")))
    }
}

fn byte_count(count: usize, size: usize, name: &str) -> Result<usize> {
    let bytes = count.checked_mul(size).filter(|&bytes| isize::try_from(bytes).is_ok());
    bytes.ok_or_else(|| MargraveStatus::Size.because(format_args!("`{name}` cannot hold {count}")))
}

fn check_size<T: Record>(size: usize, name: &str) -> Result<()> {
    if size >= T::FIRST_SIZE && size.is_multiple_of(align_of::<T>()) {
        return Ok(());
    }
    let cause = format!("`{name}` has a record size of {size}; expected {}", size_of::<T>());
    Err(MargraveStatus::Size.because(cause))
}

pub(crate) unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    check(pointer, name).map(|()| unsafe { &*pointer })
}

pub(crate) unsafe fn unique<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    check(pointer, name).map(|()| unsafe { &mut *pointer })
}

/// A place for a result, which the caller need not have initialised.
pub(crate) unsafe fn out<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>> {
    unsafe { unique(pointer.cast(), name) }
}

pub(crate) unsafe fn slice<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(items, name)?;
    byte_count(count, size_of::<T>(), name)?;
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// A place for `count` results.
pub(crate) unsafe fn slice_out<'a, T>(
    items: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(items, name)?;
    byte_count(count, size_of::<T>(), name)?;
    Ok(unsafe { std::slice::from_raw_parts_mut(items.cast(), count) })
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    check(text, name)?;
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|error| invalid(format_args!("`{name}` is not UTF-8: {error}")))
}

/// An array of records as the caller's header declared them: fields that it lacks read zero, and
/// fields that this release lacks must be zero.
pub(crate) unsafe fn array<'a, T: Record>(
    items: *const T,
    count: usize,
    size: usize,
    name: &str,
) -> Result<impl ExactSizeIterator<Item = T> + Clone + use<'a, T>> {
    check_size::<T>(size, name)?;
    let bytes: &'a [u8] = unsafe { slice(items.cast(), byte_count(count, size, name)?, name) }?;
    let items = bytes.chunks_exact(size);
    let records = items.clone().map(read::<T>);
    let is_set = |bytes: &[u8]| bytes.iter().any(|&byte| byte != 0);
    let beyond = size > size_of::<T>() && items.clone().any(|item| is_set(&item[size_of::<T>()..]));
    if beyond || records.clone().any(|record| is_set(record.spare())) {
        return Err(unknown_fields(name));
    }
    Ok(records)
}

#[inline]
fn read<T: Record>(bytes: &[u8]) -> T {
    // SAFETY: any bytes are a `Record`, and no copy is longer than either side.
    unsafe {
        if bytes.len() >= size_of::<T>() {
            return bytes.as_ptr().cast::<T>().read_unaligned();
        }
        let mut record = MaybeUninit::<T>::zeroed();
        bytes.as_ptr().copy_to_nonoverlapping(record.as_mut_ptr().cast(), bytes.len());
        record.assume_init()
    }
}

pub(crate) fn unknown_fields(name: &str) -> Failure {
    invalid(format_args!("`{name}` was not zeroed, or sets fields of a later release"))
}

/// One record, read as in [`array()`].
pub(crate) unsafe fn record<T: Record>(record: *const T, size: usize, name: &str) -> Result<T> {
    let mut records = unsafe { array(record, 1, size, name) }?;
    Ok(records.next().expect("an array of one has a first item"))
}

/// One record, unless the pointer is null.
pub(crate) unsafe fn optional_record<T: Record>(
    item: *const T,
    size: usize,
    name: &str,
) -> Result<Option<T>> {
    (!item.is_null()).then(|| unsafe { record(item, size, name) }).transpose()
}

/// A place for a record, checked before any work is done. It takes as much as the caller's header
/// declared, and zeroes beyond what this release knows.
pub(crate) unsafe fn record_out<T: Record>(
    place: *mut T,
    size: usize,
    name: &str,
) -> Result<impl FnOnce(T) + use<T>> {
    check(place, name)?;
    check_size::<T>(size, name)?;
    byte_count(1, size, name)?;
    Ok(move |record: T| unsafe {
        let place = place.cast::<u8>();
        place.write_bytes(0, size);
        place.copy_from_nonoverlapping((&raw const record).cast(), size.min(size_of::<T>()));
    })
}

/// A place for a view of items that a handle keeps.
pub(crate) unsafe fn view_out<T>(
    items: *mut *const T,
    count: *mut usize,
    name: &str,
) -> Result<impl FnOnce(&[T]) + use<T>> {
    check(items, name)?;
    check(count, "count")?;
    Ok(move |view: &[T]| unsafe {
        items.write(view.as_ptr());
        count.write(view.len());
    })
}

pub(crate) fn into_handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A record that has gained its second field since the first release.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown(u32, u32);
    records!(Grown = 4);

    fn read(words: &[u32], size: usize) -> Option<Vec<Grown>> {
        let count = size_of_val(words) / size.max(1);
        Some(unsafe { array(words.as_ptr().cast(), count, size, "items") }.ok()?.collect())
    }

    #[test]
    fn records_of_older_and_newer_headers_are_read() {
        assert_eq!(read(&[1, 2], 4), Some(vec![Grown(1, 0), Grown(2, 0)]));
        assert_eq!(read(&[1, 2, 0, 3, 4, 0], 12), Some(vec![Grown(1, 2), Grown(3, 4)]));
        assert_eq!(read(&[1, 2, 0, 3, 4, 5], 12), None);
        assert_eq!(read(&[1, 2], 0), None);
        assert_eq!(read(&[1, 2, 3], 6), None);
    }

    #[test]
    fn results_fill_exactly_the_size_given() {
        for (size, expected) in [(4, [1, 9, 9, 9]), (8, [1, 2, 9, 9]), (12, [1, 2, 0, 9])] {
            let mut words = [9_u32; 4];
            unsafe { record_out(words.as_mut_ptr().cast(), size, "out") }.unwrap()(Grown(1, 2));
            assert_eq!(words, expected);
        }
    }
}
