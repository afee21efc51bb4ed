//! Counting allocations, to hold a game to "a frame allocates nothing".
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
    static BYTES: Cell<i64> = const { Cell::new(0) };
}

/// The system's allocator, counting each thread's calls.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;
///
/// let before = engine_core::allocations();
/// std::hint::black_box(vec![1, 2, 3]);
/// assert_eq!(engine_core::allocations(), before + 1);
/// ```
#[derive(Debug)]
pub struct CountingAllocator;

/// How often this thread has allocated or reallocated; always 0 without [`CountingAllocator`].
pub fn allocations() -> u64 {
    COUNT.get()
}

/// The bytes that this thread has allocated less those that it has freed, for leak tests.
pub fn allocated_bytes() -> i64 {
    BYTES.get()
}

/// Whether [`CountingAllocator`] is installed. Finding out takes an allocation.
#[doc(hidden)]
pub fn is_counting_allocations() -> bool {
    let before = allocations();
    drop(std::hint::black_box(Box::new(0u8)));
    allocations() != before
}

fn count(calls: u64, bytes: i64) {
    COUNT.set(COUNT.get() + calls);
    BYTES.set(BYTES.get().wrapping_add(bytes));
}

// SAFETY: every call goes unchanged to `System`. The counters are const-initialised and have no
// destructor, so touching them neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        // SAFETY: the caller keeps `alloc_zeroed`'s contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as i64 - layout.size() as i64);
        // SAFETY: the caller keeps `realloc`'s contract, and the block came from `System`.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, -(layout.size() as i64));
        // SAFETY: the caller keeps `dealloc`'s contract, and the block came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}
