//! Where a voice's frames come from: memory, or a stream's ring.

use rtrb::Consumer;

use super::kernel::{Run, Target};
use super::timeline::{ONE, Timeline};
use super::{BLOCK, MAX_PITCH};
use crate::Sound;
use crate::streamer::{CHUNK_FRAMES, Chunk};

pub(crate) enum Feed {
    Memory(Sound),
    /// The index of a stream.
    Stream(usize),
    /// Music that nobody hears, and so nobody decodes.
    Clock,
}

/// A voice's way through its sound.
pub(super) struct Cursor {
    pub timeline: Timeline,
    pub place: u64,
    pub step: u64,
    pub looping: bool,
    /// Once in the seam, it must play to the seam's end even if the loop is turned off.
    pub in_seam: bool,
}

impl Cursor {
    /// Adds a block of the sound; false at its end.
    pub(super) fn play(&mut self, sound: &Sound, target: &mut Target) -> bool {
        let (samples, Timeline { length, loop_length, .. }) = (&*sound.0, self.timeline);
        let seam = samples.seam_frames.start << 32..samples.seam_frames.end << 32;
        let (channels, step) = (samples.channels, self.step);
        while target.frames() > 0 {
            self.in_seam |= self.looping && self.place >= seam.start;
            if !self.in_seam {
                let run = Run { samples: &samples.body, channels, place: self.place, step };
                self.place += target.add(run, if self.looping { seam.start } else { length });
                if !self.looping {
                    return self.place < length;
                }
            } else if self.place < seam.end {
                let run =
                    Run { samples: &samples.seam, channels, place: self.place - seam.start, step };
                self.place += target.add(run, seam.end - seam.start);
            } else if self.looping {
                self.place -= ((self.place - seam.end) / loop_length + 1) * loop_length;
                self.in_seam = false;
            } else {
                (self.place, self.in_seam) = (self.timeline.wrap(self.place), false);
            }
        }
        true
    }

    /// Keeps time for frames that come from elsewhere; false at the end.
    pub(super) fn advance(&mut self, frames: usize) -> bool {
        self.place += self.step * frames as u64;
        if self.looping {
            self.place = self.timeline.wrap(self.place);
        }
        self.place < self.timeline.length
    }
}

/// The mixer's end of a stream.
pub(super) struct Stream {
    ring: Consumer<Chunk>,
    epoch: u64,
    /// The frames in reach, from one before `place`. Its capacity is never passed.
    window: Vec<[f32; 2]>,
    place: u64,
    /// The frames that follow the window.
    remaining: u64,
}

impl Stream {
    /// The taps past the last frame that plays.
    const TAIL: usize = 3;

    pub(super) fn new(ring: Consumer<Chunk>) -> Self {
        let window = Vec::with_capacity(2 * BLOCK * MAX_PITCH as usize + 2 * CHUNK_FRAMES);
        Self { ring, epoch: 0, window, place: 0, remaining: u64::MAX }
    }

    /// Forgets every frame of an earlier epoch.
    pub(super) fn restart(&mut self, epoch: u64) {
        (self.epoch, self.place, self.remaining) = (epoch, 0, u64::MAX);
        self.window.clear();
        self.drop_stale();
    }

    fn drop_stale(&mut self) {
        while self.ring.peek().is_ok_and(|chunk| chunk.epoch < self.epoch) {
            let _stale = self.ring.pop();
        }
    }

    /// Takes in two blocks' worth, so that there is still one to fade on when the decoder falls
    /// behind. False if there is not that much.
    pub(super) fn refill(&mut self, step: u64) -> bool {
        self.drop_stale();
        let played = ((self.place >> 32) as usize).min(self.window.len());
        self.window.drain(..played);
        self.place -= played as u64 * ONE;
        while self.remaining > 0 && self.end() <= self.place + 2 * BLOCK as u64 * step {
            let Some(chunk) = self.ring.peek().ok().filter(|chunk| chunk.epoch == self.epoch)
            else {
                return false;
            };
            if self.window.is_empty() {
                self.window.push(chunk.frames[0]);
            }
            self.window.extend_from_slice(&chunk.frames[..chunk.len]);
            self.remaining = chunk.remaining;
            if let (0, Some(&last)) = (self.remaining, self.window.last()) {
                self.window.extend([last; Self::TAIL]);
            }
            let _taken = self.ring.pop();
        }
        true
    }

    /// The place up to which the window can be played.
    fn end(&self) -> u64 {
        self.window.len().saturating_sub(1 + Self::TAIL) as u64 * ONE
    }

    /// The distance to the stream's end, once that is known.
    pub(super) fn distance_left(&self) -> Option<u64> {
        let tail = match self.remaining {
            u64::MAX => return None,
            0 => 0,
            remaining => remaining + Self::TAIL as u64,
        };
        Some((self.end() + tail * ONE).saturating_sub(self.place))
    }

    /// Adds what there is of a block; false at the end.
    pub(super) fn play(&mut self, cursor: &mut Cursor, target: &mut Target) -> bool {
        let (samples, wanted) = (self.window.as_flattened(), target.frames());
        let run = Run { samples, channels: 2, place: self.place, step: cursor.step };
        self.place += target.add(run, self.end());
        cursor.advance(wanted - target.frames());
        // The decoder is ahead, and may have gone round again before the loop was turned off.
        if let Some(left) = self.distance_left() {
            cursor.place = cursor.timeline.length.saturating_sub(left);
        }
        self.distance_left() != Some(0)
    }
}
