//! What crosses between the game thread and the mixer.
//!
//! Commands carry whole states, so when their ring is full the game keeps the latest and sends
//! it later. The ring of ended voices has room for every slot, and cannot fill.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use rtrb::{Consumer, Producer};

use super::{Feed, Timeline};
use crate::streamer::Order;

pub(crate) enum Command {
    Start(usize, Start),
    Voice(usize, VoiceControls),
    Bus(usize, BusControls),
}

pub(crate) struct Start {
    pub serial: u64,
    pub feed: Feed,
    pub timeline: Timeline,
    pub controls: VoiceControls,
    /// In blocks.
    pub fade_in: u32,
    pub cue: Option<Cue>,
}

/// Start `overlap` frames before another voice ends, and fade that one out meanwhile.
#[derive(Clone, Copy)]
pub(crate) struct Cue {
    pub slot: usize,
    pub serial: u64,
    pub overlap: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VoiceControls {
    pub bus: usize,
    pub volume: f32,
    pub volume_blocks: u32,
    /// The gains of pan and distance.
    pub sides: [f32; 2],
    pub pitch: f32,
    pub looping: bool,
    pub paused: bool,
    /// The blocks to fade out in.
    pub stop: Option<u32>,
    /// A new epoch is a seek to the frame `from`.
    pub epoch: u64,
    pub from: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BusControls {
    /// Always lower than its own index, but for the master.
    pub parent: usize,
    pub gain: f32,
    pub paused: bool,
    pub low_pass: Option<f32>,
    /// The bus to make way for, and the gain meanwhile.
    pub duck: Option<(usize, f32)>,
}

impl Default for BusControls {
    fn default() -> Self {
        Self { parent: 0, gain: 1.0, paused: false, low_pass: None, duck: None }
    }
}

/// A slot's place until its voice has begun.
pub(crate) const NOT_BEGUN: u64 = u64::MAX;

/// The game thread's ends.
pub(crate) struct Link {
    pub commands: Producer<Command>,
    pub orders: Producer<Order>,
    /// Feeds come back so that the mixer never frees a sound.
    pub ended: Consumer<(usize, Feed)>,
    pub places: Arc<[AtomicU64]>,
}
