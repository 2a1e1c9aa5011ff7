//! Says so when memory runs out, where Rust alone would stop with "unreachable".
#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};

struct Outspoken;

#[global_allocator]
static ALLOCATOR: Outspoken = Outspoken;

// SAFETY: every call goes to `System` as it came, and its answer is passed on unchanged. A
// JavaScript exception leaves Rust as an abort does, without running any of its code.
unsafe impl GlobalAlloc for Outspoken {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        wasm_bindgen::throw_str("out of memory: call free() on objects that are no longer needed");
    }
    block
}
