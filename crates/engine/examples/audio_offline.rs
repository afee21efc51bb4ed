//! The mixer with no `App`, window or device: a siren drives past, into `siren.wav`.
//!
//! To capture a whole game in this way, run it with `--set audio.wav=FILE`.

use std::f32::consts::TAU;
use std::time::Duration;

use engine::audio::{AudioConfig, Output, WavOutput};
use engine::prelude::*;

const FRAMES: u16 = 240;

fn main() -> Result {
    let (mut audio, mixer) = Audio::new(&AudioConfig::default())?;
    let mut output = WavOutput::create("siren.wav", mixer)?;

    let period: Vec<f32> = (0..80).map(|frame| (TAU * frame as f32 / 80.0).sin() / 2.0).collect();
    let siren = audio.play(Play::new(&Sound::from_samples(48_000, 1, &period)?).looping());
    for frame in 0..FRAMES {
        let offset = vec2(5000.0 * (f32::from(frame) / f32::from(FRAMES) - 0.5), 300.0);
        let note = if frame / 20 % 2 == 0 { 1.0 } else { 0.75 };
        let doppler = 1.0 - 0.08 * offset.normalize().x;
        let position = audio.listener().position + offset;
        audio.voice(siren).set_position(position).set_pitch(note * doppler);
        if frame % 30 == 0 {
            let seconds = f32::from(frame) / 60.0;
            println!("{seconds:.1} s: the siren is at x = {:.0}, pitch {doppler:.2}", offset.x);
        }
        audio.update();
        output.advance(Duration::from_secs(1) / 60)?;
    }
    output.finish()?;
    println!("Wrote siren.wav");
    Ok(())
}
