//! Mixer, music and sound output.
//!
//! In a game, [`AudioModule`] provides [`Audio`] as `cx.audio()`, and sounds are bound to events
//! with [`AudioCx::sound_on`]. Alone, an `Audio` controls a [`Mixer`], which gives samples and
//! opens no device:
//!
//! ```
//! use engine_audio::{Audio, AudioConfig, Play, Sound};
//!
//! let (mut audio, mut mixer) = Audio::new(&AudioConfig::default())?;
//! let hum = Sound::from_samples(48_000, 1, &[0.5; 100])?;
//! audio.play(Play::new(&hum).pan(-1.0).looping());
//! audio.update();
//!
//! let mut frames = [[0.0; 2]; 512];
//! mixer.render(&mut frames);
//! assert_eq!(frames[511], [0.5, 0.0]);
//! # Ok::<(), engine_audio::AudioError>(())
//! ```

mod config;
mod control;
mod decode;
mod error;
mod mixer;
mod module;
mod music;
mod output;
mod resample;
mod sound;
mod streamer;

pub use config::AudioConfig;
pub use control::Audio;
pub use control::buses::{Bus, BusMut};
pub use control::play::{Listener, Play};
pub use control::playlist::Playlist;
pub use control::voices::{Voice, VoiceMut};
pub use error::AudioError;
pub use mixer::Mixer;
pub use module::{AudioCx, AudioModule};
pub use music::Music;
pub use output::{DeviceOutput, Output, SilentOutput, WavOutput};
pub use sound::{Sound, SoundInfo};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{Audio, AudioCx, Bus, Music, Play, Playlist, Sound, Voice};
}
