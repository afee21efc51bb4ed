//! The game's side of the buses, and the player's saved volumes.

use std::collections::BTreeMap;

use engine_core::Owner;
use serde::{Deserialize, Serialize};

use super::play::{as_volume, within};
use crate::mixer::MAX_BUSES;
use crate::mixer::message::BusControls;
use crate::{Audio, AudioError};

/// A group of voices with one volume. Every bus ends up in the master.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bus(pub(super) usize);

impl Bus {
    /// All sound; named `master`.
    pub const MASTER: Self = Self(0);
    /// Where [`Music`](crate::Music) and the music queue play; named `music`.
    pub const MUSIC: Self = Self(1);
    /// Where a [`Sound`](crate::Sound) plays; named `effects`.
    pub const EFFECTS: Self = Self(2);
}

impl Default for Bus {
    /// The effects bus.
    fn default() -> Self {
        Self::EFFECTS
    }
}

pub(crate) const OPTIONS_VERSION: u32 = 1;

/// What is stored in the settings. A bus that this run has not added keeps its entry.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    version: u32,
    buses: BTreeMap<String, Level>,
}

impl Default for Options {
    fn default() -> Self {
        Self { version: OPTIONS_VERSION, buses: BTreeMap::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Level {
    volume: f32,
    muted: bool,
}

impl Default for Level {
    fn default() -> Self {
        Self { volume: 1.0, muted: false }
    }
}

/// An effect, which ends with the module that set it.
type Owned<T> = Option<(Option<Owner>, T)>;

#[derive(Default)]
pub(super) struct Strip {
    name: String,
    parent: usize,
    level: Level,
    gain: Owned<f32>,
    paused: Owned<()>,
    low_pass: Owned<f32>,
    duck: Owned<(usize, f32)>,
    pub sent: Option<BusControls>,
}

impl Strip {
    pub(super) fn stock() -> Vec<Self> {
        ["master", "music", "effects"]
            .map(|name| Self { name: name.into(), ..Self::default() })
            .into()
    }

    pub(super) fn controls(&self) -> BusControls {
        let volume = if self.level.muted { 0.0 } else { self.level.volume };
        BusControls {
            parent: self.parent,
            gain: volume * self.gain.map_or(1.0, |(_, gain)| gain),
            paused: self.paused.is_some(),
            low_pass: self.low_pass.map(|(_, hertz)| hertz),
            duck: self.duck.map(|(_, duck)| duck),
        }
    }

    pub(super) fn release(&mut self, owner: Owner) {
        self.gain.take_if(|(by, _)| *by == Some(owner));
        self.paused.take_if(|(by, _)| *by == Some(owner));
        self.low_pass.take_if(|(by, _)| *by == Some(owner));
        self.duck.take_if(|(by, _)| *by == Some(owner));
    }

    pub(super) fn effects(&self) -> usize {
        let set = [
            self.gain.is_some(),
            self.paused.is_some(),
            self.low_pass.is_some(),
            self.duck.is_some(),
        ];
        set.into_iter().map(usize::from).sum()
    }

    fn restore(&mut self, options: &Options) {
        if let Some(saved) = options.buses.get(&self.name) {
            self.level = Level { volume: within(saved.volume, 0.0, 1.0, 1.0), ..*saved };
        }
    }
}

impl Audio {
    /// Changes a bus.
    pub fn bus(&mut self, bus: Bus) -> BusMut<'_> {
        let index = self.known(bus).0;
        BusMut {
            strip: &mut self.buses[index],
            owner: self.owner,
            changes: &mut self.option_changes,
        }
    }

    /// Adds a bus that feeds `parent`, or finds the one of that name. The bus lasts as long as
    /// the run, and the name is the key of its saved volume.
    pub fn add_bus(&mut self, name: &str, parent: Bus) -> Result<Bus, AudioError> {
        if let Some(bus) = self.find_bus(name) {
            return Ok(bus);
        }
        if self.buses.len() == MAX_BUSES {
            return Err(AudioError::TooManyBuses { name: name.into(), limit: MAX_BUSES });
        }
        let mut strip =
            Strip { name: name.into(), parent: self.known(parent).0, ..Strip::default() };
        strip.restore(&self.options);
        self.buses.push(strip);
        Ok(Bus(self.buses.len() - 1))
    }

    /// The bus of this name.
    pub fn find_bus(&self, name: &str) -> Option<Bus> {
        self.buses().find(|(_, other)| *other == name).map(|(bus, _)| bus)
    }

    /// Every bus with its name, as for an options screen.
    pub fn buses(&self) -> impl Iterator<Item = (Bus, &str)> {
        self.buses.iter().enumerate().map(|(index, strip)| (Bus(index), strip.name.as_str()))
    }

    /// The player's volume for a bus, from 0 to 1.
    pub fn volume(&self, bus: Bus) -> f32 {
        self.buses[self.known(bus).0].level.volume
    }

    /// Whether the player has muted a bus.
    pub fn is_muted(&self, bus: Bus) -> bool {
        self.buses[self.known(bus).0].level.muted
    }

    /// A bus of another `Audio` stands for the effects bus.
    pub(super) fn known(&self, bus: Bus) -> Bus {
        if bus.0 < self.buses.len() { bus } else { Bus::EFFECTS }
    }

    pub(crate) fn restore_options(&mut self, options: Options) {
        self.buses.iter_mut().for_each(|strip| strip.restore(&options));
        self.options = options;
    }

    pub(crate) fn options(&self) -> Options {
        let levels = self.buses.iter().map(|strip| (strip.name.clone(), strip.level));
        let mut options = self.options.clone();
        options.buses.extend(levels);
        options
    }
}

/// Changes one bus, with ramps. Volume and mute are the player's, and are saved; the rest is the
/// game's, and ends with the module that set it.
pub struct BusMut<'a> {
    strip: &'a mut Strip,
    owner: Option<Owner>,
    changes: &'a mut u64,
}

engine_core::opaque_debug!(BusMut<'_>);

impl BusMut<'_> {
    /// The player's volume.
    pub fn volume(&self) -> f32 {
        self.strip.level.volume
    }

    /// Whether the player has muted it.
    pub fn is_muted(&self) -> bool {
        self.strip.level.muted
    }

    /// The player's volume: a factor on the amplitude, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) -> &mut Self {
        self.set_level(Level {
            volume: within(volume, 0.0, 1.0, self.volume()),
            ..self.strip.level
        })
    }

    /// Silences it, and keeps its volume for later.
    pub fn set_muted(&mut self, muted: bool) -> &mut Self {
        self.set_level(Level { muted, ..self.strip.level })
    }

    fn set_level(&mut self, level: Level) -> &mut Self {
        *self.changes += u64::from(level != self.strip.level);
        self.strip.level = level;
        self
    }

    /// The game's own factor, from 0 to 16, on top of the player's volume.
    pub fn set_gain(&mut self, gain: f32) -> &mut Self {
        self.strip.gain = (gain != 1.0).then(|| (self.owner, as_volume(gain)));
        self
    }

    /// Holds every voice on it and on the buses that feed it, as a pause menu would.
    pub fn set_paused(&mut self, paused: bool) -> &mut Self {
        self.strip.paused = paused.then_some((self.owner, ()));
        self
    }

    /// Muffles it above a cutoff of 20 to 20,000 Hz, by 12 dB an octave.
    pub fn set_low_pass(&mut self, hertz: impl Into<Option<f32>>) -> &mut Self {
        let cutoff = hertz.into().map(|hertz| within(hertz, 20.0, 20_000.0, 20_000.0));
        self.strip.low_pass = cutoff.map(|cutoff| (self.owner, cutoff));
        self
    }

    /// Lowers it to `gain` whenever `other` sounds, as music under speech. A gain of 1 ends that.
    pub fn duck_under(&mut self, other: Bus, gain: f32) -> &mut Self {
        self.strip.duck = (gain < 1.0).then_some((self.owner, (other.0, gain.max(0.0))));
        self
    }
}
