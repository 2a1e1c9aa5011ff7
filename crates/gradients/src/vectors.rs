//! The choice of vector instructions, for tests and benchmarks.

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::Field;

impl Field {
    /// Each instruction set that the CPU has, by name.
    #[doc(hidden)]
    pub fn vector_levels() -> Vec<(&'static str, Level)> {
        let mut levels = alloc::vec![("portable", Some(Level::baseline()))];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(best) = Level::try_detect() {
            levels.push(("sse4.2", best.as_sse4_2().map(Level::Sse4_2)));
            levels.push(("avx2", best.as_avx2().map(Level::Avx2)));
            levels.push(("avx512", best.as_avx512().map(Level::Avx512)));
        }
        levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
    }

    /// A copy of this field for each of those, which it then keeps to.
    #[doc(hidden)]
    pub fn for_each_kernel(&self) -> Vec<(&'static str, Self)> {
        let levels = Self::vector_levels().into_iter();
        levels.map(|(name, level)| (name, self.keeping_to(level))).collect()
    }

    /// A copy of this field that uses only `level`.
    #[doc(hidden)]
    #[must_use]
    pub fn keeping_to(&self, level: Level) -> Self {
        let mut field = self.clone();
        field.with_scratch(|_, scratch| scratch.kernels.level = Some(level));
        field
    }
}
