//! Voices: ramps, handles, positions, the limit and the limiter.

use engine_audio::{Bus, Play, Sound, Voice, VoiceMut};
use engine_core::glam::vec2;
use engine_core::{Rng, allocations};

use crate::signal::*;

#[test]
fn a_fresh_start_keeps_its_attack_and_its_length() {
    for play in both_ways(&wav(RATE, 1, &[0.9; 1000])) {
        let output = Rig::playing(play).left(2000);
        assert_eq!((output[0], output[999], sounding(&output)), (0.9, 0.9, 1000));
    }
}

#[test]
fn pause_resume_and_stop_ramp_for_a_few_milliseconds() {
    // A constant is a sine that is always at its peak.
    for play in both_ways(&wav(RATE, 1, &[0.9; 20_000])) {
        let mut rig = Rig::new();
        let voice = rig.audio.play(play);
        let mut output = rig.left(1000);
        rig.audio.voice(voice).pause();
        output.extend(rig.left(1000));
        assert_eq!(peak(&output[1600..]), 0.0);
        let paused_at = rig.audio.time(voice);
        output.extend(rig.left(1000));
        assert_eq!(rig.audio.time(voice), paused_at);
        rig.audio.voice(voice).resume();
        output.extend(rig.left(1000));
        assert_eq!(peak(&output[3600..]), 0.9);
        rig.audio.voice(voice).stop();
        assert!(!rig.audio.is_playing(voice));
        output.extend(rig.left(1000));
        assert_eq!(peak(&output[4600..]), 0.0);
        assert!(largest_step(&output) < 0.9 / 240.0);
    }
}

#[test]
fn no_change_to_a_loud_sine_makes_a_step() {
    let changes: [fn(&mut VoiceMut); 8] = [
        |voice| _ = voice.set_volume(0.0),
        |voice| _ = voice.set_pan(1.0),
        |voice| _ = voice.set_pitch(0.3),
        |voice| _ = voice.set_position(vec2(9000.0, 0.0)),
        |voice| _ = voice.seek(0.0225),
        |voice| _ = voice.seek(0.0),
        |voice| _ = voice.pause(),
        |voice| voice.stop(),
    ];
    for play in both_ways(&wav(RATE, 1, &sine(100.0, RATE, 4800, 0.9))) {
        for (index, change) in changes.iter().enumerate() {
            let mut rig = Rig::new();
            let voice = rig.audio.play(play.clone());
            // The next block starts at frame 1,024, near a crest.
            let mut output = rig.left(900);
            change(&mut rig.audio.voice(voice));
            output.extend(rig.left(2000));
            // The sine's own largest step is 0.0118.
            assert!(largest_step(&output) < 0.016, "change {index}");
            assert!(
                largest_difference(&output, &sine(100.0, RATE, 2900, 0.9)) > 0.3,
                "change {index}"
            );
        }
    }
}

#[test]
fn a_seek_lands_on_its_frame_and_past_the_end_ends_the_voice() {
    let ramp: Vec<f32> = (0..48_000).map(|n| n as f32 / 100_000.0).collect();
    for play in both_ways(&wav(RATE, 1, &ramp)) {
        let mut rig = Rig::new();
        let voice = rig.audio.play(play);
        rig.left(500);
        rig.audio.voice(voice).seek(0.5);
        assert_eq!(rig.audio.time(voice), Some(0.5));
        // The mixer has run 64 frames past these.
        let last = rig.left(2560 - 64 - 500).pop().unwrap();
        assert!((0.25..0.26).contains(&last));
        assert_near(rig.audio.time(voice).unwrap() * 48_000.0, f64::from(last) * 1e5 + 65.0, 0.1);
        rig.audio.voice(voice).seek(5.0);
        assert_eq!((rig.left(2000)[1999], rig.audio.is_playing(voice)), (0.0, false));
    }
}

#[test]
fn pitch_scales_the_frequency() {
    let mut rig = Rig::new();
    let voice = rig.audio.play(Play::new(&tone(440.0, 0.5)).looping());
    for pitch in [0.25, 1.5, 16.0] {
        rig.audio.voice(voice).set_pitch(pitch);
        assert_near(frequency(&rig.left(6000)[1200..], RATE) / 440.0, pitch.into(), 1e-3);
    }
}

#[test]
fn fades_take_their_time() {
    let mut rig = Rig::new();
    let voice = rig.audio.play(Play::new(&level(0.8, 100)).looping().fade_in(0.1));
    let rise = rig.left(6000);
    assert_eq!((rise[0], rise[5000]), (0.0, 0.8));
    assert_near(rise[2400], 0.8 * 0.5f64.sqrt(), 0.01);
    rig.audio.voice(voice).fade_to(0.5, 0.1);
    let dip = rig.left(6000);
    assert_near(dip[2400], 0.6, 0.03);
    assert_eq!(dip[5500], 0.4);
    rig.audio.voice(voice).fade_out(0.1);
    assert!((4800..5400).contains(&sounding(&rig.left(6000))));
}

#[test]
fn a_position_is_heard_by_its_side_and_distance() {
    let mut rig = Rig::new();
    let voice = rig.audio.play(Play::new(&level(0.8, 100)).looping().at(vec2(0.0, 0.0)));
    let listener = rig.audio.listener_mut();
    (listener.near, listener.far, listener.width) = (100.0, 300.0, 100.0);
    for (from, expected) in [
        (vec2(0.0, 50.0), [0.8, 0.8]),
        (vec2(100.0, 0.0), [0.8, 0.0]),
        (vec2(-75.0, 0.0), [0.4, 0.8]),
        (vec2(0.0, 200.0), [0.2, 0.2]),
        (vec2(0.0, 300.0), [0.0, 0.0]),
    ] {
        rig.audio.listener_mut().position = from;
        assert_eq!(rig.settled(), expected, "from {from}");
    }
    assert!(rig.audio.is_playing(voice));
}

#[test]
fn an_old_handle_does_not_reach_the_voice_that_took_its_place() {
    let mut rig = Rig::new();
    let old = rig.audio.play(&level(0.5, 10));
    rig.settled();
    rig.audio.play(Play::new(&level(0.25, 10)).looping());
    rig.audio.voice(old).stop();
    rig.audio.voice(Voice::NONE).stop();
    assert_eq!((rig.settled(), rig.audio.time(old)), ([0.25; 2], None));
}

#[test]
fn at_the_limit_the_least_important_voice_fades_away() {
    let mut rig = Rig::with(|config| config.voices = 3);
    let sound = |value| Play::new(&level(value, 9000));
    let hum = rig.audio.play(sound(0.01).looping());
    let oldest = rig.audio.play(sound(0.4));
    let speech = rig.audio.play(sound(0.2).priority(1));
    let mut output = rig.left(1000);
    assert_eq!(rig.audio.play(sound(0.3).priority(-1)), Voice::NONE);
    for _ in 0..1000 {
        assert_ne!(rig.audio.play(sound(0.001)), Voice::NONE);
    }
    output.extend(rig.left(1000));
    assert_eq!([hum, oldest, speech].map(|voice| rig.audio.is_playing(voice)), [true, false, true]);
    assert_near(output[1999], 0.211, 1e-6);
    assert!(largest_step(&output) < 0.003);
    assert_eq!(rig.audio.voice_count(), 3);
}

#[test]
fn there_is_no_clipping_with_256_voices() {
    let (mut rig, sound) = (Rig::new(), tone(440.0, 1.0));
    (0..256).for_each(|_| _ = rig.audio.play(&sound));
    let output = rig.left(3000);
    assert_eq!(rig.audio.voice_count(), 256);
    // Turned down, and still a sine: clipping would flatten its crests.
    assert!(peak(&output) <= 0.9801);
    assert!(largest_difference(&output[300..], &sine(440.0, RATE, 3000, 0.98)[300..]) < 0.002);

    rig.audio.stop_all();
    rig.audio.play(Play::new(&level(0.5, 100)).looping());
    assert_eq!(rig.left(48_000)[47_999], 0.5);
}

#[test]
fn the_limiter_sees_a_sudden_peak_coming() {
    for at in [1, 63, 64, 255, 256, 300] {
        let mut samples = vec![0.1; 600];
        samples[at] = 8.0;
        let output = Rig::playing(&Sound::from_samples(RATE, 1, &samples).unwrap()).left(600);
        assert!(peak(&output) <= 0.9801 && output[at] > 0.9, "at {at}");
    }
}

/// Random plays and changes, some of them with absurd values.
fn random_session(seed: u64, simd: bool, wild: bool) -> Vec<f32> {
    let mut rng = Rng::new(seed);
    let mut plays = Vec::new();
    for (rate, channels, frames) in
        [(48_000, 1, 1), (44_100, 2, 37), (22_050, 1, 900), (48_000, 2, 3000)]
    {
        let noise: Vec<f32> = (0..frames * channels).map(|_| rng.f32() * 0.2 - 0.1).collect();
        let [memory, stream] = both_ways(&wav(rate, channels as u16, &noise));
        plays.extend([memory.clone(), memory.clone(), memory, stream]);
    }
    let mut rig = Rig::with(|config| (config.simd, config.voices) = (simd, 12));
    let (mut voices, mut output) = (vec![Voice::NONE], Vec::new());
    for _ in 0..120 {
        let absurd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e30];
        let value =
            if wild && rng.chance(0.5) { absurd[rng.range(0..6usize)] } else { rng.f32() * 2.0 };
        let voice = voices[voices.len() - 1 - rng.range(0..voices.len().min(6))];
        let play = plays[rng.range(0..plays.len())].clone();
        match rng.range(0..11) {
            0 => voices.push(rig.audio.play(play.pitch(value * 8.0).pan(value - 1.0).looping())),
            1 => voices.push(rig.audio.play(play.pitch(value).volume(value).fade_in(value / 50.0))),
            2 => voices.push(
                rig.audio.play(play.starting_at(value / 50.0).at(vec2(value, value)).looping()),
            ),
            3 => _ = rig.audio.voice(voice).set_pitch(value).fade_to(value, value),
            4 => _ = rig.audio.voice(voice).seek(value / 50.0),
            5 => _ = rig.audio.voice(voice).set_looping(rng.chance(0.5)),
            6 => _ = rig.audio.voice(voice).pause(),
            7 => rig.audio.voice(voice).resume().fade_out(value / 50.0),
            8 => _ = rig.audio.bus(Bus::EFFECTS).set_gain(value).set_low_pass(value * 5000.0),
            9 => _ = rig.audio.bus(Bus::MUSIC).duck_under(Bus::EFFECTS, value).set_volume(value),
            _ => rig.audio.listener_mut().width = value * 1000.0,
        }
        output.extend(rig.stereo(rng.range(0..300usize)).as_flattened());
    }
    rig.audio.stop_all();
    rig.audio.bus(Bus::EFFECTS).set_low_pass(None);
    assert_eq!((rig.left(9000)[8999], rig.audio.voice_count()), (0.0, 0), "seed {seed}");
    assert!(voices.iter().all(|&voice| rig.audio.time(voice).is_none()), "seed {seed}");
    output
}

#[test]
fn vector_instructions_give_what_the_plain_path_gives() {
    for seed in 0..3 {
        let (fast, plain) = (random_session(seed, true, false), random_session(seed, false, false));
        assert!(peak(&plain) > 0.1);
        assert!(largest_difference(&fast, &plain) < 1e-5, "seed {seed}");
    }
}

#[test]
fn absurd_values_never_reach_the_output() {
    for seed in 0..6 {
        assert!(random_session(seed, true, true).iter().all(|x| x.abs() <= 1.0), "seed {seed}");
    }
}

#[test]
fn changes_made_while_the_mixer_stands_still_are_not_lost() {
    let mut rig = Rig::with(|config| config.voices = 2);
    let voice = rig.audio.play(Play::new(&level(0.5, 10)).looping());
    for step in 0..=1000 {
        rig.audio.voice(voice).set_volume(step as f32 / 2000.0);
        rig.audio.update();
    }
    rig.settled();
    assert_eq!(rig.settled(), [0.25; 2]);
}

#[test]
fn neither_playing_nor_rendering_allocates() {
    let mut rig = Rig::with(|config| config.voices = 4);
    let (sound, music) = (level(0.5, 900), level_music(0.1, 700));
    let list = engine_audio::Playlist::new([&music, &music, &music]).shuffled();
    rig.mixer.stream_in_background().unwrap();
    rig.mixer.set_rate(44_100).unwrap();
    let (mut buffer, mut loudest) = ([[0.0; 2]; 300], 0.0f32);
    let before = allocations();
    for frame in 0..60 {
        let voice = rig.audio.play(Play::new(&sound).pitch(0.3));
        rig.audio.voice(voice).set_pan(0.5);
        rig.audio.bus(Bus::EFFECTS).set_low_pass(500.0).set_volume(0.9);
        if frame % 20 < 10 {
            rig.audio.play_music(&list)
        } else {
            rig.audio.play_music(&music)
        }
        rig.audio.update();
        rig.mixer.render(&mut buffer);
        loudest = loudest.max(peak(buffer.as_flattened()));
    }
    assert_eq!(allocations(), before);
    assert!(loudest > 0.5);
}
