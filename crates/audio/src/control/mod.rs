//! The game thread's half: it keeps what should be playing, and tells the mixer the difference.

pub(crate) mod buses;
pub(crate) mod play;
pub(crate) mod playlist;
mod queue;
mod send;
pub(crate) mod voices;

use std::sync::atomic::Ordering;

use engine_core::{Owner, Service};
use engine_resource::Assets;

use self::buses::{Options, Strip};
use self::play::Source;
use self::queue::Queue;
use self::voices::{Slot, VoiceMut};
use crate::error::check_range;
use crate::mixer::message::{Link, NOT_BEGUN};
use crate::mixer::seconds;
use crate::streamer::STREAMS;
use crate::{AudioConfig, AudioError, Listener, Mixer, Play, Voice};

/// Slots that only the music queue can take.
const QUEUE_SLOTS: usize = 16;

/// Plays sounds and music: the service behind `cx.audio()`, or alone, the controls of a [`Mixer`].
///
/// No call waits for the mixer, and none allocates but [`add_bus`](Self::add_bus). What it
/// answers depends on the device's clock, so keep its answers out of the simulation.
pub struct Audio {
    link: Link,
    slots: Vec<Option<Slot>>,
    vacant: Vec<usize>,
    voice_limit: usize,
    /// Counts voices and seeks.
    serial: u64,
    vacant_streams: Vec<usize>,
    buses: Vec<Strip>,
    options: Options,
    pub(crate) option_changes: u64,
    listener: Listener,
    listener_owner: Option<Owner>,
    queue: Queue,
    owner: Option<Owner>,
    /// Handles that were played without being loaded, and have had their warning.
    warned: Vec<u64>,
    /// A replay is seeking: nothing is heard, and only what lasts is started.
    pub(crate) skipping: bool,
}

engine_core::opaque_debug!(Audio);

impl Audio {
    /// Makes the controls and their mixer. Of the config, it reads `voices`, `music_fade_s` and
    /// `simd`.
    pub fn new(config: &AudioConfig) -> Result<(Self, Mixer), AudioError> {
        check_range("audio.voices", config.voices, 1..=4096)?;
        // Voices that gave way still need their slots while they fade.
        let slots = 3 * config.voices as usize + 2 * QUEUE_SLOTS;
        let (mixer, link) = Mixer::new(slots, config.simd);
        let mut audio = Self {
            link,
            slots: (0..slots).map(|_| None).collect(),
            vacant: (0..slots).rev().collect(),
            voice_limit: config.voices as usize,
            serial: 0,
            vacant_streams: (0..STREAMS).collect(),
            buses: Strip::stock(),
            options: Options::default(),
            option_changes: 0,
            listener: Listener::default(),
            listener_owner: None,
            queue: Queue::new(config.music_fade_s),
            owner: None,
            warned: Vec::with_capacity(64),
            skipping: false,
        };
        audio.update();
        Ok((audio, mixer))
    }

    /// Starts a sound. One that is still loading starts when it has loaded.
    ///
    /// At the voice limit, the voice of the lowest priority gives way: of equals, a one-shot before
    /// a loop, and then the oldest. If that is the new one, this returns [`Voice::NONE`].
    pub fn play(&mut self, sound: impl Into<Play>) -> Voice {
        let play = sound.into();
        let skipped = self.skipping && !play.looping && !play.source.is_streamed();
        if skipped || self.vacant.len() <= QUEUE_SLOTS || !self.make_room(&play) {
            return Voice::NONE;
        }
        self.occupy(play).map_or(Voice::NONE, |slot| slot.voice)
    }

    /// Changes a voice, if it is still playing.
    pub fn voice(&mut self, voice: Voice) -> VoiceMut<'_> {
        let slot = self.slots.get_mut(voice.slot).and_then(Option::as_mut);
        VoiceMut(slot.filter(|slot| slot.voice == voice))
    }

    /// Whether a voice has neither ended nor been stopped. A paused one is playing.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.slot(voice).is_some_and(|slot| slot.stop.is_none())
    }

    /// Where a voice is, in seconds from its sound's start.
    pub fn time(&self, voice: Voice) -> Option<f32> {
        let slot = self.slot(voice)?;
        Some(self.place(voice).filter(|_| !slot.seeks).map_or(slot.play.from, seconds))
    }

    /// How many voices count towards the limit now.
    pub fn voice_count(&self) -> usize {
        self.slots.iter().flatten().filter(|slot| slot.is_counted()).count()
    }

    /// Stops every voice but those of the music queue.
    pub fn stop_all(&mut self) {
        let slots = self.slots.iter_mut().flatten();
        slots.filter(|slot| !slot.is_queued).for_each(|slot| slot.stop = Some(0.0));
    }

    /// The ears for sounds that have a position.
    pub fn listener(&self) -> &Listener {
        &self.listener
    }

    /// Changes the listener. It is reset when the module that last changed it goes.
    pub fn listener_mut(&mut self) -> &mut Listener {
        self.listener_owner = self.owner;
        &mut self.listener
    }

    /// Hands all changes to the mixer, and moves the music queue on. [`AudioModule`] does this at
    /// the end of each frame; call it only on an `Audio` of your own.
    ///
    /// [`AudioModule`]: crate::AudioModule
    pub fn update(&mut self) {
        self.update_with(None);
    }

    pub(crate) fn update_with(&mut self, assets: Option<&Assets>) {
        self.collect_ended();
        self.advance_queue();
        self.send(assets);
        // Cued in the same update as its leader, the next track cannot come late.
        if self.cue_next_track() {
            self.send(assets);
        }
    }

    /// Stops all, the music too, before the output closes.
    pub(crate) fn hush(&mut self) {
        self.slots.iter_mut().flatten().for_each(|slot| slot.stop = Some(0.0));
        self.send(None);
    }

    fn slot(&self, voice: Voice) -> Option<&Slot> {
        self.slots.get(voice.slot)?.as_ref().filter(|slot| slot.voice == voice)
    }

    /// `None` until the mixer has begun it.
    fn place(&self, voice: Voice) -> Option<u64> {
        self.slot(voice)?;
        Some(self.link.places[voice.slot].load(Ordering::Relaxed)).filter(|&at| at != NOT_BEGUN)
    }

    fn make_room(&mut self, play: &Play) -> bool {
        let occupied = self.slots.len() - self.vacant.len();
        if occupied < self.voice_limit || self.voice_count() < self.voice_limit {
            return true;
        }
        let rank = |play: &Play| (play.priority, play.looping || play.source.is_streamed());
        let counted = self.slots.iter_mut().flatten().filter(|slot| slot.is_counted());
        let weakest = counted.min_by_key(|slot| (rank(&slot.play), slot.voice.serial));
        let Some(weakest) = weakest.filter(|slot| rank(&slot.play) <= rank(play)) else {
            return false;
        };
        weakest.stop = Some(0.0);
        if weakest.sent.is_none() {
            let index = weakest.voice.slot;
            self.vacate(index);
        }
        true
    }

    fn occupy(&mut self, play: Play) -> Option<&mut Slot> {
        let slot = self.vacant.pop()?;
        self.serial += 1;
        self.link.places[slot].store(NOT_BEGUN, Ordering::Relaxed);
        let (voice, bus) = (Voice { slot, serial: self.serial }, self.known(play.bus));
        Some(self.slots[slot].insert(Slot::new(voice, self.owner, play.bus(bus))))
    }

    fn vacate(&mut self, index: usize) {
        if self.slots[index].take().is_some() {
            self.vacant.push(index);
        }
    }
}

impl Source {
    fn is_streamed(&self) -> bool {
        matches!(self, Self::Music(_) | Self::MusicHandle(_))
    }
}

impl Slot {
    /// A one-shot rings out after its module has gone; anything longer would never end.
    fn needs_owner(&self) -> bool {
        self.is_counted() && (self.play.looping || self.paused || self.play.source.is_streamed())
    }
}

impl Service for Audio {
    fn borrowed_by(&mut self, owner: Owner) {
        self.owner = Some(owner);
    }

    fn release(&mut self, owner: Owner) {
        for slot in self.slots.iter_mut().flatten() {
            if slot.owner == Some(owner) && slot.needs_owner() {
                slot.stop = Some(0.05);
            }
        }
        self.buses.iter_mut().for_each(|strip| strip.release(owner));
        self.queue.release(owner);
        if self.listener_owner.take_if(|by| *by == owner).is_some() {
            self.listener = Listener::default();
        }
    }

    fn registrations(&self) -> usize {
        self.slots.iter().flatten().filter(|slot| slot.needs_owner()).count()
            + self.buses.iter().map(Strip::effects).sum::<usize>()
            + self.queue.requests()
    }
}
