//! Decodes music ahead of the mixer, into one ring of chunks for each stream.

use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};

use crate::decode::{Decoder, Downmix};
use crate::mixer::MIX_RATE;
use crate::resample::Resampler;
use crate::{AudioError, Music};

/// How many voices can stream at once.
pub(crate) const STREAMS: usize = 8;
pub(crate) const CHUNK_FRAMES: usize = 512;
/// Half a second ahead.
const RING_CHUNKS: usize = 48;
const POLL: Duration = Duration::from_millis(10);

/// Stereo at the mix rate.
pub(crate) struct Chunk {
    /// Each start and seek has a higher epoch, by which the mixer drops what came before.
    pub epoch: u64,
    pub frames: [[f32; 2]; CHUNK_FRAMES],
    pub len: usize,
    /// Frames still to come; `u64::MAX` in a loop.
    pub remaining: u64,
}

/// What a stream should be playing. A known epoch changes only `looping`.
pub(crate) struct Order {
    pub stream: usize,
    pub epoch: u64,
    pub music: Option<Music>,
    /// In frames of the mix rate.
    pub from: u64,
    pub looping: bool,
}

pub(crate) struct Streamer {
    orders: Consumer<Order>,
    streams: Vec<(Producer<Chunk>, Option<Reader>)>,
}

impl Streamer {
    pub(crate) fn new() -> (Self, Producer<Order>, Vec<Consumer<Chunk>>) {
        let (sender, orders) = RingBuffer::new(8 * STREAMS);
        let rings = (0..STREAMS).map(|_| RingBuffer::new(RING_CHUNKS));
        let (streams, outlets) = rings.map(|(inlet, outlet)| ((inlet, None), outlet)).unzip();
        (Self { orders, streams }, sender, outlets)
    }

    /// Fills the rings on a thread that ends when the mixer is dropped.
    pub(crate) fn spawn(mut self) -> Result<(), AudioError> {
        let log = tracing::dispatcher::get_default(Clone::clone);
        let run = move || {
            let _log = tracing::dispatcher::set_default(&log);
            while !self.streams[0].0.is_abandoned() {
                self.fill();
                std::thread::sleep(POLL);
            }
        };
        let thread = std::thread::Builder::new().name("audio-stream".into());
        thread.spawn(run).map(drop).map_err(AudioError::Thread)
    }

    pub(crate) fn fill(&mut self) {
        while let Ok(order) = self.orders.pop() {
            match &mut self.streams[order.stream].1 {
                Some(reader) if reader.epoch == order.epoch && order.music.is_some() => {
                    reader.looping = order.looping;
                }
                reader => *reader = Reader::new(order),
            }
        }
        // In turns, so that a stream that starts does not starve the others.
        for _ in 0..RING_CHUNKS {
            for (ring, reader) in &mut self.streams {
                if let Some(reader) = reader.as_mut().filter(|r| !r.is_done && !ring.is_full()) {
                    let _has_room = ring.push(reader.chunk());
                }
            }
        }
    }
}

/// Unrolls the loop before the resampler, which so reads across the join.
struct Reader {
    epoch: u64,
    looping: bool,
    decoder: Decoder,
    downmix: Downmix,
    resampler: Resampler,
    /// The file's frames that have gone into the resampler.
    fed: u64,
    last_frame: [f32; 2],
    is_drained: bool,
    is_done: bool,
}

impl Reader {
    fn new(order: Order) -> Option<Self> {
        let file = order.music?.0;
        let (rate, downmix) = (file.format.rate, file.downmix());
        let mut decoder = Decoder::new(file);
        decoder.frame =
            (order.from * u64::from(rate) + u64::from(MIX_RATE / 2)) / u64::from(MIX_RATE);
        Some(Self {
            epoch: order.epoch,
            looping: order.looping,
            decoder,
            downmix,
            resampler: Resampler::new(rate, MIX_RATE),
            fed: 0,
            last_frame: [0.0; 2],
            is_drained: false,
            is_done: false,
        })
    }

    fn remaining(&self) -> u64 {
        let unread = match (self.is_drained, self.looping) {
            (true, _) => 0,
            (false, true) => return u64::MAX,
            (false, false) => self.decoder.file.format.frames.saturating_sub(self.decoder.frame),
        };
        self.resampler.filter.output_frames(self.fed + unread).saturating_sub(self.resampler.pulled)
    }

    fn chunk(&mut self) -> Chunk {
        let (mut frames, mut len) = ([[0.0; 2]; CHUNK_FRAMES], 0);
        while len < CHUNK_FRAMES && self.remaining() > 0 {
            match self.resampler.pull() {
                Some(frame) => (frames[len], len) = (frame, len + 1),
                None if self.is_drained => self.resampler.push(self.last_frame),
                None => self.feed(),
            }
        }
        self.is_done = self.remaining() == 0;
        Chunk { epoch: self.epoch, frames, len, remaining: self.remaining() }
    }

    fn feed(&mut self) {
        let looped = self.decoder.file.format.loop_range();
        if self.looping && self.decoder.frame >= looped.end {
            self.decoder.frame = looped.start;
        }
        let channels = self.decoder.read(if self.looping { looped.end } else { u64::MAX });
        let Ok(Some(channels)) = channels.inspect_err(|error| tracing::error!("{error}")) else {
            self.is_drained = true;
            return;
        };
        let sides = self.downmix.apply(channels);
        for (&left, &right) in sides[0].iter().zip(&sides[sides.len() - 1]) {
            self.last_frame = [left, right];
            self.resampler.push(self.last_frame);
            self.fed += 1;
        }
    }
}
