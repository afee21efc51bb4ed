//! The long run.

use std::path::PathBuf;
use std::time::Instant;

use engine::prelude::Time;

use crate::outing::Outing;
use crate::{Subject, heap};

/// A shorter run may not have been everywhere, nor have filled the caches.
const JUDGED_FROM_MINUTES: u64 = 30;
const WEIGHINGS: u64 = 16;
/// By how much the heap may rise from the second quarter of the run to the last.
const MOST_GROWTH: usize = 512 * 1024;

fn number(variable: &str, default: u64) -> u64 {
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{variable} is no number"));
    std::env::var(variable).map_or(default, parse)
}

/// Plays for `MONKEY_MINUTES` (60) from `MONKEY_SEED` (1), and keeps the recording in the folder
/// `MONKEY_KEEP`, if that is set. [`Heap`](crate::Heap) must be the global allocator.
pub fn soak<S: Subject>() {
    let (seed, minutes) = (number("MONKEY_SEED", 1), number("MONKEY_MINUTES", 60));
    let scratch = tempfile::tempdir().unwrap();
    let folder = std::env::var_os("MONKEY_KEEP").map_or(scratch.path().into(), PathBuf::from);
    std::fs::create_dir_all(&folder).unwrap();
    let recording = folder.join(format!("{}-{seed}.replay", S::NAME));
    assert!(heap::live_bytes() > 0, "the heap is not counted");

    println!("{}: {minutes} minutes from seed {seed}", S::NAME);
    let began = Instant::now();
    let outing =
        Outing::play::<S>(seed, minutes * 60 * u64::from(Time::RATE), WEIGHINGS, &recording);
    println!("{outing}");
    let kib: Vec<usize> = outing.weights.iter().map(|bytes| bytes / 1024).collect();
    println!("  live KiB: {kib:?}");
    outing.check_replay::<S>(&recording);
    println!("  replayed to tick {} and the hash {:016x}", outing.ticks, outing.hash);
    outing.check_coverage();
    if minutes < JUDGED_FROM_MINUTES {
        println!("  memory and places are judged only from {JUDGED_FROM_MINUTES} minutes on");
    } else {
        for place in S::PLAY {
            assert!(outing.places.contains_key(*place), "the monkey never played in `{place}`");
        }
        // The least, since the language and the options of the moment weigh something.
        let least = |quarter| *outing.weights.chunks(4).nth(quarter).unwrap().iter().min().unwrap();
        let grown = least(3).saturating_sub(least(1));
        assert!(grown <= MOST_GROWTH, "the heap grew by {grown} bytes after its warm-up");
    }
    println!("  passed in {} s", began.elapsed().as_secs());
}
