//! The cap on memory. A request past it fails, which aborts the process.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Twice the largest image that the limits allow.
pub(crate) const BYTES: usize = 2 << 30;

struct Capped(AtomicUsize);

#[global_allocator]
static ALLOCATOR: Capped = Capped(AtomicUsize::new(0));

impl Capped {
    fn within_cap(&self, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let fits = size <= BYTES && self.0.fetch_add(size, Relaxed) + size <= BYTES;
        if fits { allocate() } else { std::ptr::null_mut() }
    }
}

// SAFETY: each call goes unchanged to `System`, or gives null, which means that it has failed.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps `alloc`'s contract.
        self.within_cap(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps `alloc_zeroed`'s contract.
        self.within_cap(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.0.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps `realloc`'s contract, and the block came from `System`.
        self.within_cap(size, || unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps `dealloc`'s contract, and the block came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}
