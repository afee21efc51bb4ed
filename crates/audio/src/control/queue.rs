//! The music queue. Modules ask for playlists, the latest request is heard, and when it goes the
//! one beneath returns. The next track waits in the mixer, which starts it on the exact frame.

use engine_core::{Owner, Rng};

use super::voices::frames;
use crate::mixer::message::Cue;
use crate::{Audio, Play, Playlist, Voice};

/// An owner has at most one request of each kind.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Standard,
    Repeating,
    Once,
}

struct Request {
    owner: Option<Owner>,
    kind: Kind,
    /// `None` asks for silence.
    playlist: Option<Playlist>,
}

pub(super) struct Queue {
    requests: Vec<Request>,
    fade: f32,
    playing: Option<Playlist>,
    /// What is left of this round, last first.
    round: Vec<usize>,
    last_track: Option<usize>,
    current: Voice,
    next: Voice,
    /// The track that follows `current`, once it is chosen.
    upcoming: Option<Play>,
    rng: Rng,
}

impl Queue {
    pub(super) fn new(fade: f32) -> Self {
        Self {
            requests: Vec::with_capacity(32),
            fade,
            playing: None,
            round: Vec::with_capacity(256),
            last_track: None,
            current: Voice::NONE,
            next: Voice::NONE,
            upcoming: None,
            rng: Rng::new(0),
        }
    }

    pub(super) fn release(&mut self, owner: Owner) {
        self.requests.retain(|request| request.owner != Some(owner));
    }

    pub(super) fn requests(&self) -> usize {
        self.requests.len()
    }

    fn request(&mut self, owner: Option<Owner>, kind: Kind, playlist: Option<Playlist>) {
        let replaces = |old: Kind| old == kind || (old, kind) == (Kind::Once, Kind::Repeating);
        self.requests.retain(|old| old.owner != owner || !replaces(old.kind));
        self.requests.push(Request { owner, kind, playlist });
    }

    fn wanted(&self) -> Option<&Playlist> {
        let chosen = self.requests.iter().rfind(|request| request.kind != Kind::Standard);
        chosen.or(self.requests.last())?.playlist.as_ref()
    }

    fn choose_track(&mut self) -> Option<Play> {
        let playlist = self.playing.as_ref()?;
        let tracks = playlist.tracks();
        if self.round.is_empty() && !(playlist.once && self.last_track.is_some()) {
            self.round.extend((0..tracks.len()).rev());
            if playlist.shuffled && tracks.len() > 1 {
                self.rng.shuffle(&mut self.round);
                if self.round.last() == self.last_track.as_ref() {
                    self.round.reverse();
                }
            }
        }
        let track = tracks[*self.last_track.insert(self.round.pop()?)].clone();
        Some(if tracks.len() == 1 && !playlist.once { track.looping() } else { track })
    }
}

impl Audio {
    /// Plays a track in a loop, or a [`Playlist`], cross-fading from what played before.
    ///
    /// It plays until other music is asked for, or the module that asked goes; then the music
    /// that it interrupted starts again. Asking for what is already playing does not restart it.
    pub fn play_music(&mut self, music: impl Into<Playlist>) {
        let playlist = music.into();
        let kind = if playlist.once { Kind::Once } else { Kind::Repeating };
        self.queue.request(self.owner, kind, Some(playlist));
    }

    /// Sets what plays whenever no module asks for other music.
    pub fn set_standard_music(&mut self, music: impl Into<Playlist>) {
        self.queue.request(self.owner, Kind::Standard, Some(music.into()));
    }

    /// Forgets all that `play_music` and `stop_music` asked for, and so returns to the standard
    /// music.
    pub fn play_standard_music(&mut self) {
        self.queue.requests.retain(|request| request.kind == Kind::Standard);
    }

    /// Fades the music out. Like `play_music`, the silence lasts as long as the module that asked.
    pub fn stop_music(&mut self) {
        self.queue.request(self.owner, Kind::Repeating, None);
    }

    /// Sets the seconds of cross-fade when other music takes over; at first `audio.music_fade_s`.
    pub fn set_music_fade(&mut self, seconds: f32) {
        self.queue.fade = seconds;
    }

    /// Cross-fades to the playlist's next track.
    pub fn skip_track(&mut self) {
        let fade = self.fade_out_music();
        self.start_track(fade);
    }

    /// The voice of the track that is playing, as of the last frame, to pause, seek or time it.
    pub fn music_voice(&self) -> Voice {
        self.queue.current
    }

    pub(crate) fn seed_shuffle(&mut self, seed: u64) {
        self.queue.rng = Rng::new(seed);
    }

    pub(super) fn advance_queue(&mut self) {
        let Queue { current, next, .. } = self.queue;
        if self.is_playing(next) && (self.place(next).is_some() || self.slot(current).is_none()) {
            (self.queue.current, self.queue.next, self.queue.upcoming) = (next, Voice::NONE, None);
        } else if next != Voice::NONE && !self.is_playing(next) {
            (self.queue.next, self.queue.upcoming) = (Voice::NONE, None);
        }
        let is_wanted = self.queue.wanted() == self.queue.playing.as_ref();
        if is_wanted && self.queue.playing.is_some() && self.slot(self.queue.current).is_none() {
            self.start_track(0.0);
        }
        if self.queue.wanted() != self.queue.playing.as_ref() {
            let fade = self.fade_out_music();
            let queue = &mut self.queue;
            queue.playing = queue.wanted().cloned();
            queue.upcoming = queue.playing.as_ref().and_then(|playlist| playlist.opener.clone());
            queue.round.clear();
            queue.last_track = None;
            self.start_track(fade);
        }
    }

    /// Gives the seconds over which the new track should come in: none after silence.
    fn fade_out_music(&mut self) -> f32 {
        let Queue { current, next, fade, .. } = self.queue;
        let is_heard = self.place(current).is_some();
        (self.queue.current, self.queue.next) = (Voice::NONE, Voice::NONE);
        self.voice(current).fade_out(fade);
        self.voice(next).fade_out(fade);
        if is_heard { fade } else { 0.0 }
    }

    fn start_track(&mut self, fade: f32) {
        let queue = &mut self.queue;
        match queue.upcoming.take().or_else(|| queue.choose_track()) {
            Some(track) => self.queue.current = self.play_track(track, fade, None),
            None => {
                let ended = queue.playing.take();
                queue.requests.retain(|request| ended.is_none() || request.playlist != ended);
            }
        }
    }

    /// Whether it did cue one.
    pub(super) fn cue_next_track(&mut self) -> bool {
        let Queue { current, next, ref playing, .. } = self.queue;
        let leader = self.slot(current).filter(|slot| slot.sent.is_some() && !slot.play.looping);
        let (Some(leader), Some(playlist), Voice::NONE) = (leader, playing, next) else {
            return false;
        };
        let fade = playlist.crossfade.min(leader.duration / 2.0);
        let cue = Cue { slot: current.slot, serial: current.serial, overlap: frames(fade) };
        self.queue.upcoming = self.queue.upcoming.take().or_else(|| self.queue.choose_track());
        let Some(track) = self.queue.upcoming.clone() else { return false };
        self.queue.next = self.play_track(track, fade, Some(cue));
        true
    }

    fn play_track(&mut self, track: Play, fade: f32, cue: Option<Cue>) -> Voice {
        let fade_in = track.fade_in.max(fade);
        self.occupy(track.fade_in(fade_in)).map_or(Voice::NONE, |slot| {
            (slot.is_queued, slot.cue) = (true, cue);
            slot.voice
        })
    }
}
