//! Packing an object's content into zstd frames, on several threads when it is large.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

use zstd::bulk::Compressor;

/// Content is cut into frames of this many bytes, which are packed independently.
const FRAME: usize = 512 << 10;
const LEVEL: i32 = 1;
const MAX_THREADS: usize = 8;

thread_local! {
    // Setting one up costs more than packing a small save.
    static COMPRESSOR: RefCell<Option<Compressor<'static>>> = const { RefCell::new(None) };
}

fn pack_frame(content: &[u8]) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|slot| match slot {
        Some(compressor) => compressor.compress(content),
        None => slot.insert(Compressor::new(LEVEL)?).compress(content),
    })
}

/// The frames that hold `content`, in order. Empty content has none.
pub(crate) fn pack(content: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    let count = content.len().div_ceil(FRAME);
    if count < 2 {
        return content.chunks(FRAME).map(pack_frame).collect();
    }
    let frames: Vec<OnceLock<io::Result<Vec<u8>>>> = (0..count).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(chunk) = content.chunks(FRAME).nth(number) else { return };
            frames[number].get_or_init(|| pack_frame(chunk));
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 1..cores.min(count).min(MAX_THREADS) {
            // Without a further thread, this one does all the work.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    frames.into_iter().filter_map(OnceLock::into_inner).collect()
}
