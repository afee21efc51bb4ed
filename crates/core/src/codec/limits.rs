//! How much input the codec accepts.

/// Input past any of these limits is refused at once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of YAML text: 64 MiB.
    pub size: usize,
    /// Scalars, lists and maps in one file: 8 million.
    pub nodes: usize,
    /// Lists and maps inside one another: 128.
    pub depth: usize,
    /// Nodes that aliases stand for, in all; 32 bytes of text count as one more: 1 million.
    pub aliased_nodes: usize,
    /// Bytes after decompression: 256 MiB.
    pub decompressed_size: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            size: 64 << 20,
            nodes: 8_000_000,
            depth: 128,
            aliased_nodes: 1_000_000,
            decompressed_size: 256 << 20,
        }
    }
}
