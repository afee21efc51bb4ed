//! The layout of a recording; `docs/replays.md` specifies it.
//!
//! ```text
//! "ENGINEREPLAY" | version: u32 | frame...
//! frame = length: u32 | crc32(length) | postcard Record | crc32(record)
//! ```

use serde::{Deserialize, Serialize};

pub(super) const MAGIC: &[u8; 12] = b"ENGINEREPLAY";
pub(super) const VERSION: u32 = 1;
/// The longest record, which is one tick with the saves that it read.
pub(super) const MAX_RECORD: usize = 256 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) game: String,
    pub(crate) version: String,
    pub(crate) seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Record<'a> {
    Header(Header),
    /// Names the next index of the state's parts.
    Part {
        source: &'a str,
        name: &'a str,
    },
    /// The start-up, and then each tick. `parts` holds `index: u16 | digest: u32` for each part
    /// that changed.
    Tick {
        #[serde(serialize_with = "in_one_piece")]
        entries: &'a [u8],
        hash: u64,
        parts: &'a [u8],
    },
    /// The tick in which the run failed or panicked.
    Unfinished {
        #[serde(serialize_with = "in_one_piece")]
        entries: &'a [u8],
    },
    End,
    /// A tick whose state was not hashed.
    Unchecked {
        #[serde(serialize_with = "in_one_piece")]
        entries: &'a [u8],
    },
}

/// Serde would hand a slice over byte by byte. What is written is the same.
fn in_one_piece<S: serde::Serializer>(bytes: &&[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(bytes)
}

/// Appends a record as one frame.
pub(super) fn put_frame(out: &mut Vec<u8>, record: &Record) -> Result<(), String> {
    let start = out.len();
    out.extend([0; 8]);
    postcard::to_io(record, &mut *out).map_err(|error| error.to_string())?;
    let length = out.len() - start - 8;
    if length > MAX_RECORD {
        out.truncate(start);
        return Err(format!("one tick took in more than {} MiB", MAX_RECORD >> 20));
    }
    let length = (length as u32).to_le_bytes();
    out[start..start + 4].copy_from_slice(&length);
    out[start + 4..start + 8].copy_from_slice(&crc32fast::hash(&length).to_le_bytes());
    out.extend(crc32fast::hash(&out[start + 8..]).to_le_bytes());
    Ok(())
}
