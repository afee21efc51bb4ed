//! Songs: tracks of notes in sixteenths, which loop without a seam.

use engine_core::{Error, Result};
use serde::Deserialize;

use crate::synth::{RATE, Tone, effect};

#[derive(Deserialize)]
pub(crate) struct Song {
    /// Quarter notes a minute.
    tempo: f32,
    bars: usize,
    tracks: Vec<Track>,
}

#[derive(Deserialize)]
struct Track {
    /// What one note sounds like. A pitched note scales the tones' 440 Hz to its own pitch.
    voice: Vec<Tone>,
    /// Repeated until the song ends: `a3`, `c#4` or a chord `a3+e4`; `x` plays the voice as it is;
    /// `.` rests; `:N` after any of them makes it N sixteenths long; `|` is for the eye.
    notes: String,
    /// Semitones by which each bar in turn is moved.
    #[serde(default)]
    transpose: Vec<i32>,
    #[serde(default)]
    from_bar: usize,
    #[serde(default)]
    pan: f32,
    /// The volume of an echo from the other side, three sixteenths later.
    #[serde(default)]
    echo: f32,
}

impl Song {
    pub(crate) fn render(&self) -> Result<[Vec<f32>; 2]> {
        let sixteenth = 15.0 / self.tempo;
        let frame_of = |step: usize| (step as f32 * sixteenth * RATE as f32) as usize;
        let length = frame_of(self.bars * 16);
        let mut channels = [vec![0.0; length], vec![0.0; length]];
        for track in &self.tracks {
            let mut step = track.from_bar * 16;
            for word in track.notes.split_whitespace().filter(|word| *word != "|").cycle() {
                if step >= self.bars * 16 {
                    break;
                }
                let (notes, steps) = word.split_once(':').unwrap_or((word, "1"));
                let steps = steps.parse::<usize>()?.max(1);
                let shift = track.transpose.iter().cycle().nth(step / 16).unwrap_or(&0);
                for note in notes.split('+').filter(|note| *note != ".") {
                    let samples = track.play(note, *shift, steps as f32 * sixteenth)?;
                    for repeat in 0..3 {
                        let volume = track.echo.powi(repeat as i32);
                        let pan = if repeat % 2 == 0 { track.pan } else { -track.pan };
                        for (channel, gain) in channels.iter_mut().zip([1.0 - pan, 1.0 + pan]) {
                            // What rings past the end sounds at the start.
                            for (at, sample) in (frame_of(step + repeat * 3)..).zip(&samples) {
                                channel[at % length] += sample * volume * gain.min(1.0);
                            }
                        }
                    }
                }
                step += steps;
            }
        }
        Ok(channels)
    }
}

impl Track {
    fn play(&self, note: &str, shift: i32, seconds: f32) -> Result<Vec<f32>> {
        let mut voice = self.voice.clone();
        if note != "x" {
            let semitones =
                semitones(note).ok_or_else(|| Error::msg(format!("`{note}` is no note")))?;
            let ratio = ((semitones + shift) as f32 / 12.0).exp2();
            for tone in &mut voice {
                (tone.from, tone.to, tone.length) =
                    (tone.from * ratio, tone.to.map(|to| to * ratio), seconds);
            }
        }
        Ok(effect(&voice))
    }
}

/// From A4.
fn semitones(note: &str) -> Option<i32> {
    let (name, octave) = note.split_at_checked(note.len().checked_sub(1)?)?;
    let names = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
    Some(
        names.iter().position(|known| *known == name)? as i32 - 9
            + (octave.parse::<i32>().ok()? - 4) * 12,
    )
}
