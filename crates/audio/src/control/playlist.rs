//! Lists of tracks for the music queue.

use std::sync::Arc;

use crate::{Bus, Music, Play, Sound};

#[derive(Clone, Debug, PartialEq)]
enum Tracks {
    /// So that playing one track allocates nothing.
    One(Play),
    Many(Arc<[Play]>),
}

/// Tracks to play one after another, with no gap, for ever unless it is [`once`](Self::once).
/// Clones share the list. A single track converts into a playlist that loops it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Playlist {
    pub(super) opener: Option<Play>,
    tracks: Tracks,
    pub(super) shuffled: bool,
    pub(super) once: bool,
    pub(super) crossfade: f32,
}

impl Playlist {
    /// A list of tracks, in order. It allocates.
    pub fn new(tracks: impl IntoIterator<Item = impl Into<Play>>) -> Self {
        Self::with(Tracks::Many(tracks.into_iter().map(as_track).collect()))
    }

    /// One track, which loops between its loop points.
    pub fn single(track: impl Into<Play>) -> Self {
        Self::with(Tracks::One(as_track(track)))
    }

    /// A track to play first, and only once.
    pub fn opener(self, track: impl Into<Play>) -> Self {
        Self { opener: Some(as_track(track)), ..self }
    }

    /// Plays each round in a new order, and never a track twice running.
    pub fn shuffled(self) -> Self {
        Self { shuffled: true, ..self }
    }

    /// Plays the list once; then the music that it interrupted starts again.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// Starts each track this many seconds before the last one ends, and fades between them.
    pub fn crossfade(self, seconds: f32) -> Self {
        Self { crossfade: seconds.max(0.0), ..self }
    }

    fn with(tracks: Tracks) -> Self {
        Self { opener: None, tracks, shuffled: false, once: false, crossfade: 0.0 }
    }

    pub(super) fn tracks(&self) -> &[Play] {
        match &self.tracks {
            Tracks::One(track) => std::slice::from_ref(track),
            Tracks::Many(tracks) => tracks,
        }
    }
}

fn as_track(track: impl Into<Play>) -> Play {
    let track = track.into();
    // A NaN would make the list differ from itself, and so restart with each frame.
    let position = track.position.filter(|position| !position.is_nan());
    let bus = if track.bus == Bus::EFFECTS { Bus::MUSIC } else { track.bus };
    Play { bus, position, fade_in: track.fade_in.max(0.0), from: track.from.max(0.0), ..track }
}

impl From<&Playlist> for Playlist {
    fn from(playlist: &Playlist) -> Self {
        playlist.clone()
    }
}

macro_rules! single_track {
    ($($track:ty),*) => {$(
        impl From<$track> for Playlist {
            fn from(track: $track) -> Self {
                Self::single(track)
            }
        }
    )*};
}

single_track!(Play, &Music, &Sound, engine_resource::Handle<Music>, engine_resource::Handle<Sound>);
