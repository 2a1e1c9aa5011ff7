//! What the processor offers beyond plain code. No result depends on it.

use fearless_simd::Level;

/// The widest vectors that it has.
#[inline]
pub(crate) fn vector_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Asks for an item to be brought into the cache, where there is a safe way to. Any index will do.
#[inline]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
    #[cfg(target_arch = "x86_64")]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(sse2) = Level::baseline().as_sse2() {
            fetch(sse2, address.cast());
        }
    }
}
