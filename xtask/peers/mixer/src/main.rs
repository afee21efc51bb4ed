//! One second of 256 stereo voices, each with its own pitch and pan, beside kira. Both use
//! four-point cubic interpolation and buffers of 512 frames; ours also runs its buses and limiter.

mod floor;

use std::f64::consts::TAU;

use engine_audio::{Audio, AudioConfig, Play, Sound};
use harness::Row;
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame};

const RATE: usize = 48_000;
const VOICES: usize = 256;
const SOUNDS: usize = 16;
const BUFFER: usize = 512;

/// A sound at any place, quiet enough that the sum is neither limited nor clipped.
fn signal(sound: usize, frame: f64) -> [f32; 2] {
    let hertz = 200.0 + 37.0 * sound as f64;
    [1.0, 1.5].map(|ratio| (TAU * hertz * ratio * frame / RATE as f64).sin() as f32 / 256.0)
}

fn frames(sound: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..2 * RATE).map(move |frame| signal(sound, frame as f64))
}

/// The sound, pitch and pan of each voice.
fn voices() -> impl Iterator<Item = (usize, f32, f32)> {
    let share = |n: usize| (n % VOICES) as f32 / VOICES as f32;
    (0..VOICES).map(move |n| (n % SOUNDS, 0.501 + 1.4 * share(n), 1.8 * share(n * 37) - 0.899))
}

/// Compares an output with the sum worked out directly. `most` is the pan law's highest gain.
fn check(name: &str, output: &[[f32; 2]], most: f32) {
    for frame in (100..RATE).step_by(997) {
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let voice = |(sound, pitch, pan): (usize, f32, f32)| {
                signal(sound, frame as f64 * f64::from(pitch))[side]
                    * (1.0 + sign * pan).sqrt().min(most)
            };
            let (expected, found): (f32, _) = (voices().map(voice).sum(), output[frame][side]);
            assert!((found - expected).abs() < 1e-4, "{name} at {frame}: {found}, not {expected}");
        }
    }
}

/// Hands kira's renderer to the caller.
struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE as u32))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn main() {
    if !harness::wanted("mixer") {
        return;
    }
    let sound =
        |index| Sound::from_samples(RATE as u32, 2, &frames(index).flatten().collect::<Vec<_>>());
    let sounds: Vec<Sound> = (0..SOUNDS).map(|index| sound(index).unwrap()).collect();
    let mut ours = || {
        let (mut audio, mut mixer) = Audio::new(&AudioConfig::default()).unwrap();
        for (sound, pitch, pan) in voices() {
            audio.play(Play::new(&sounds[sound]).pitch(pitch).pan(pan));
        }
        audio.update();
        let mut output = vec![[1.0; 2]; RATE];
        let time = harness::time(|| output.chunks_mut(BUFFER).for_each(|part| mixer.render(part)));
        check("ours", &output, 1.0);
        time
    };

    let data = |index| StaticSoundData {
        sample_rate: RATE as u32,
        frames: frames(index).map(|[left, right]| Frame::new(left, right)).collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    };
    let data: Vec<_> = (0..SOUNDS).map(data).collect();
    let mut kira = || {
        let settings = AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().sound_capacity(VOICES),
            internal_buffer_size: BUFFER,
            ..AudioManagerSettings::default()
        };
        let mut manager = AudioManager::<Offline>::new(settings).unwrap();
        for (sound, pitch, pan) in voices() {
            manager.play(data[sound].playback_rate(f64::from(pitch)).panning(pan)).unwrap();
        }
        let renderer = manager.backend_mut().0.as_mut().unwrap();
        let mut output = vec![[1.0; 2]; RATE];
        let time = harness::time(|| {
            for part in output.chunks_mut(BUFFER) {
                renderer.on_start_processing();
                renderer.process(part.as_flattened_mut(), 2);
            }
        });
        check("kira", &output, f32::MAX);
        time
    };

    let [ours, kira, floor] = harness::alternate(7, [&mut ours, &mut kira, &mut floor::mixer()]);
    Row { name: "mixer", unit: "ms", ours, peer: Some(("kira", kira)), floor: Some(floor) }.print();
}
