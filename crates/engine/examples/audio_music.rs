//! The music queue and buses: a standard playlist, a fanfare that interrupts it, music that ducks
//! under a bell, a low-pass, and a volume that is still there at the next start.

use std::f32::consts::TAU;

use engine::prelude::*;

#[derive(Default)]
struct Jukebox {
    fanfare: Handle<Sound>,
    bell: Handle<Sound>,
    volume: f32,
}

impl Module for Jukebox {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        // A game would stream its tracks: `cx.load::<Music>("verse.ogg")?`.
        let mut tune =
            |name: &str, notes: &[i8]| pluck(notes).map(|it| cx.assets_mut().insert(name, it));
        let opener = tune("opener", &[-12, -5, 0, 2])?;
        let verses = [
            tune("minor", &[0, 3, 7, 12, 7, 3, 7, 3])?,
            tune("major", &[-4, 0, 3, 8, 3, 0, 3, 0])?,
            tune("turn", &[-2, 2, 5, 10, 5, 2, 5, 7])?,
        ];
        self.fanfare = tune("fanfare", &[12, 12, 16, 19, 24, 19, 24, 24])?;
        self.bell = tune("bell", &[31, 24])?;

        let audio = cx.audio();
        audio.set_music_fade(0.2);
        audio.set_standard_music(Playlist::new(verses).opener(opener).shuffled());
        audio.bus(Bus::MUSIC).duck_under(Bus::EFFECTS, 0.2);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let dt = cx.dt();
        let (audio, input) = cx.services::<(&mut Audio, &Input)>()?;
        if input.pressed(Key::F) {
            audio.play_music(Playlist::single(self.fanfare).once());
        }
        if input.pressed(Key::N) {
            audio.skip_track();
        }
        if input.pressed(Key::B) {
            audio.play(self.bell);
        }
        self.volume = audio.volume(Bus::MUSIC);
        let mut music = audio.bus(Bus::MUSIC);
        music.set_volume(self.volume + input.direction().x * dt);
        music.set_low_pass(input.held(Key::Space).then_some(300.0));
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x161a26));
        let keys = [("F", "fanfare"), ("N", "next track"), ("B", "bell"), ("Space", "under water")];
        for (row, (key, effect)) in
            (0_u8..).zip(keys.into_iter().chain([("Left, right", "volume")]))
        {
            let y = 160.0 + f32::from(row) * 130.0;
            g.text(key, vec2(860.0, y)).size(72.0).top_right().color(Color::GOLD);
            g.text(effect, vec2(940.0, y)).size(72.0);
        }
        let bar = |part: f32| Rect::new(460.0, 850.0, 1000.0 * part, 40.0);
        g.rect(bar(1.0), Color::hex(0x3a4466)).rounded(20.0);
        g.rect(bar(self.volume.clamp(0.0, 1.0)), Color::SKY).rounded(20.0);
    }
}

/// A quarter of a second for each note, given in semitones from A.
fn pluck(notes: &[i8]) -> Result<Sound> {
    let note = |&semitones: &i8| {
        let hertz = 220.0 * (f32::from(semitones) / 12.0).exp2();
        (0..12_000).map(|frame| frame as f32 / 48_000.0).map(move |t| {
            let tone: f32 = [1.0, 2.0, 3.0].map(|n| (TAU * hertz * n * t).sin() / n).iter().sum();
            tone * 5.0 * (0.25 - t).powi(2)
        })
    };
    Ok(Sound::from_samples(48_000, 1, &notes.iter().flat_map(note).collect::<Vec<_>>())?)
}

fn main() -> Result {
    App::new("Audio music").run(Jukebox::default())
}
