//! Each stated limit, and the value just past it.

use std::time::Duration;

use engine_audio::{Audio, AudioConfig, Bus, DeviceOutput, Music, Output, Play, Sound, WavOutput};

use crate::signal::*;

#[test]
fn a_setting_out_of_range_names_its_key() {
    for voices in [0, 4097] {
        let mut config = AudioConfig::default();
        config.voices = voices;
        let error = Audio::new(&config).err().unwrap().to_string();
        assert_eq!(error, format!("audio.voices is {voices}; it must be from 1 to 4096"));
    }
    for buffer in [63, 16_385] {
        let error = DeviceOutput::start(Rig::new().mixer, buffer).err().unwrap().to_string();
        assert_eq!(error, format!("audio.buffer is {buffer}; it must be from 64 to 16384"));
    }
}

#[test]
fn rates_go_from_100_to_768000_hz_and_samples_have_one_or_two_channels() {
    for (rate, fits) in [(99, false), (100, true), (768_000, true), (768_001, false)] {
        let accepted = [
            Music::decode(&wav(rate, 1, &[0.5]), "a.wav").is_ok(),
            Sound::from_samples(rate, 1, &[0.5]).is_ok(),
            Rig::new().mixer.set_rate(rate).is_ok(),
        ];
        assert_eq!(accepted, [fits; 3], "{rate} Hz");
    }
    let accepted = [0, 2, 3].map(|channels| Sound::from_samples(RATE, channels, &[0.0; 6]).is_ok());
    assert_eq!(accepted, [false, true, false]);
}

#[test]
fn a_control_past_its_range_sounds_as_at_its_end() {
    let quiet = tone(440.0, 0.01);
    type Change = fn(&mut Audio, Play, f32) -> Play;
    let controls: [(Change, [f32; 3]); 8] = [
        (|_, play, value| play.volume(value), [15.9, 16.0, 16.1]),
        (|_, play, value| play.volume(value), [0.1, 0.0, -0.1]),
        (|_, play, value| play.pan(value), [0.9, 1.0, 1.1]),
        (|_, play, value| play.pan(value), [-0.9, -1.0, -1.1]),
        (|_, play, value| play.pitch(value), [15.9, 16.0, 16.1]),
        (|_, play, value| play.pitch(value), [0.07, 0.0625, 0.06]),
        (
            |audio, play, value| (audio.bus(Bus::EFFECTS).set_gain(value), play).1,
            [15.9, 16.0, 16.1],
        ),
        (|audio, play, value| (audio.bus(Bus::EFFECTS).set_volume(value), play).1, [0.9, 1.0, 1.1]),
    ];
    for (change, values) in controls {
        let [within, end, past] = values.map(|value| {
            let mut rig = Rig::new();
            let play = change(&mut rig.audio, Play::new(&quiet), value);
            rig.audio.play(play);
            rig.stereo(1000)
        });
        assert!(within != end && end == past, "{values:?}");
    }
}

#[test]
fn a_beep_keeps_from_20_to_6000_hz() {
    let heard = |hertz| Rig::playing(&Sound::beep(hertz, 0.02)).left(1000);
    for values in [[21.0, 20.0, 19.0], [5999.0, 6000.0, 6001.0]] {
        let [within, end, past] = values.map(heard);
        assert!(within != end && end == past, "{values:?}");
    }
}

#[test]
fn a_ninth_stream_waits_for_its_turn() {
    let (mut rig, music) = (Rig::new(), level_music(0.05, 4800));
    (0..9).for_each(|_| _ = rig.audio.play(&music));
    let heard = rig.left(13_000);
    assert_near(heard[2000], 0.4, 1e-3);
    assert_near(heard[8000], 0.05, 1e-3);
    assert_near(heard[12_999], 0.0, 1e-6);
}

#[test]
fn a_recording_stops_short_of_4_gb_and_keeps_what_it_has() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trailer.wav");
    let mut output = WavOutput::create(&path, Rig::new().mixer).unwrap();
    output.advance(Duration::from_secs(1)).unwrap();
    // At 48 kHz, 4 GB are 11,184.8 seconds.
    let error = output.advance(Duration::from_secs(11_184)).unwrap_err().to_string();
    assert!(error.contains("trailer.wav") && error.contains("4 GB"), "{error}");
    output.finish().unwrap();
    assert_eq!(hound::WavReader::open(path).unwrap().duration(), RATE);
}
