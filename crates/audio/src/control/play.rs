//! What to play, and how.

use engine_core::glam::Vec2;
use engine_resource::Handle;

use crate::mixer::MAX_PITCH;
use crate::{Bus, Music, Sound};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Source {
    Sound(Sound),
    Music(Music),
    SoundHandle(Handle<Sound>),
    MusicHandle(Handle<Music>),
}

/// A sound, and how to start it. A [`Sound`], a [`Music`] or a handle to one converts into it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Play {
    pub(super) source: Source,
    pub(super) bus: Bus,
    pub(super) volume: f32,
    pub(super) pan: f32,
    pub(super) pitch: f32,
    pub(super) position: Option<Vec2>,
    pub(super) looping: bool,
    pub(super) priority: i32,
    pub(super) fade_in: f32,
    pub(super) from: f32,
}

impl Play {
    /// Once, at full volume, in the centre: a `Sound` on the effects bus, `Music` on the music bus.
    pub fn new(sound: impl Into<Self>) -> Self {
        sound.into()
    }

    /// The bus to play on.
    pub fn bus(self, bus: Bus) -> Self {
        Self { bus, ..self }
    }

    /// A factor on the amplitude, from 0 to 16.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: as_volume(volume), ..self }
    }

    /// From -1 (left) to 1 (right).
    pub fn pan(self, pan: f32) -> Self {
        Self { pan: as_pan(pan), ..self }
    }

    /// The speed, from 1/16 to 16; 2 is an octave up.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch: as_pitch(pitch), ..self }
    }

    /// A place in the world, which the [`Listener`] hears by its side and distance.
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Repeats between the file's loop points, or all of it, until it is stopped.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// At the voice limit, the lowest priority gives way. The default is 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Rises from silence over these seconds.
    pub fn fade_in(self, seconds: f32) -> Self {
        Self { fade_in: seconds, ..self }
    }

    /// Starts this many seconds into the sound.
    pub fn starting_at(self, seconds: f32) -> Self {
        Self { from: seconds, ..self }
    }

    fn of(source: Source, bus: Bus) -> Self {
        Self {
            source,
            bus,
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            position: None,
            looping: false,
            priority: 0,
            fade_in: 0.0,
            from: 0.0,
        }
    }
}

impl From<&Sound> for Play {
    fn from(sound: &Sound) -> Self {
        Self::of(Source::Sound(sound.clone()), Bus::EFFECTS)
    }
}

impl From<&Music> for Play {
    fn from(music: &Music) -> Self {
        Self::of(Source::Music(music.clone()), Bus::MUSIC)
    }
}

impl From<Handle<Sound>> for Play {
    fn from(handle: Handle<Sound>) -> Self {
        Self::of(Source::SoundHandle(handle), Bus::EFFECTS)
    }
}

impl From<Handle<Music>> for Play {
    fn from(handle: Handle<Music>) -> Self {
        Self::of(Source::MusicHandle(handle), Bus::MUSIC)
    }
}

/// A game's 0/0 must not reach the mixer.
pub(super) fn within(value: f32, min: f32, max: f32, if_nan: f32) -> f32 {
    if value.is_nan() { if_nan } else { value.clamp(min, max) }
}

pub(super) fn as_volume(volume: f32) -> f32 {
    within(volume, 0.0, 16.0, 0.0)
}

pub(super) fn as_pan(pan: f32) -> f32 {
    within(pan, -1.0, 1.0, 0.0)
}

pub(super) fn as_pitch(pitch: f32) -> f32 {
    within(pitch, MAX_PITCH.recip(), MAX_PITCH, 1.0)
}

/// The ears for sounds that have a position. The default hears all of a 1920x1080 screen fully.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listener {
    /// Where it is.
    pub position: Vec2,
    /// Sounds within this distance are at full volume.
    pub near: f32,
    /// Sounds beyond this distance are silent.
    pub far: f32,
    /// A sound this far to one side is heard only on that side.
    pub width: f32,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: Vec2::new(960.0, 540.0), near: 1200.0, far: 2400.0, width: 1400.0 }
    }
}

impl Listener {
    /// The gains of left and right. The centre is 1 on both, and a side never gets more.
    pub(super) fn sides(&self, pan: f32, position: Option<Vec2>) -> [f32; 2] {
        let (pan, gain) = position.map_or((pan, 1.0), |position| {
            let offset = position - self.position;
            let span = (self.far - self.near).max(f32::EPSILON);
            let closeness = within(1.0 - (offset.length() - self.near) / span, 0.0, 1.0, 0.0);
            (as_pan(pan + offset.x / self.width), closeness * closeness)
        });
        [1.0 - pan, 1.0 + pan].map(|share| share.min(1.0).sqrt() * gain)
    }
}
