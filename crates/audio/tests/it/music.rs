//! The music queue. Tracks are constants, so the output says which is playing.

use engine_audio::{Music, Play, Playlist};

use crate::signal::*;

fn track(number: u8) -> Music {
    level_music(f32::from(number) / 16.0, 2000 + usize::from(number))
}

/// Each stretch of one track: its number and its frames. Silence is track 0.
fn heard(samples: &[f32]) -> Vec<(u8, usize)> {
    samples.chunk_by(|a, b| a == b).map(|run| ((run[0] * 16.0) as u8, run.len())).collect()
}

fn numbers(samples: &[f32]) -> Vec<u8> {
    heard(samples).into_iter().filter(|run| run.1 > 500).map(|run| run.0).collect()
}

fn rig() -> Rig {
    Rig::with(|config| config.music_fade_s = 0.0)
}

#[test]
fn the_opener_plays_once_and_the_list_repeats_with_no_gap() {
    let mut rig = rig();
    rig.audio.play_music(Playlist::new([&track(1), &track(2)]).opener(&track(9)));
    let expected = [(9, 2009), (1, 2001), (2, 2002), (1, 2001), (2, 2002), (1, 985)];
    assert_eq!(heard(&rig.left(11_000)), expected);
}

#[test]
fn a_converted_opener_runs_into_its_loop_without_a_click() {
    let samples = sine(441.0, 44_100, 4525, 0.5);
    let [opener, body] = [&samples[..2225], &samples[2225..]].map(|part| wav(44_100, 1, part));
    for (opener, body) in both_ways(&opener).into_iter().zip(both_ways(&body)) {
        let mut rig = rig();
        rig.audio.play_music(Playlist::single(body).opener(opener));
        let output = rig.left(12_000);
        // The sine's own largest step is 0.0289. Its start out of silence is a corner, which rings.
        assert!(largest_step(&output[100..]) < 0.03);
        assert_near(frequency(&output, RATE), 441.0, 0.05);
    }
}

#[test]
fn a_shuffle_plays_every_track_each_round_and_none_twice_running() {
    let (mut rig, tracks) = (rig(), [1, 2, 3].map(track));
    rig.audio.play_music(Playlist::new(&tracks).shuffled());
    let order = numbers(&rig.left(10 * 6006));
    assert_eq!(order.len(), 30);
    assert!(order.chunks(3).all(|round| [1, 2, 3].iter().all(|number| round.contains(number))));
    assert!(order.chunks(3).any(|round| round != &order[..3]));
}

#[test]
fn the_standard_list_returns_after_other_music() {
    let mut rig = rig();
    rig.audio.set_standard_music(&track(1));
    assert_eq!(numbers(&rig.left(5000)), [1]);
    rig.audio.play_music(Playlist::new([&track(2), &track(3)]).once());
    assert!(numbers(&rig.left(9000)).into_iter().filter(|&number| number > 0).eq([2, 3, 1]));
    rig.audio.play_music(&track(4));
    assert_eq!(numbers(&rig.left(9000)), [4]);
    rig.audio.stop_music();
    assert_eq!(numbers(&rig.left(3000)), [0]);
    rig.audio.play_standard_music();
    assert_eq!(numbers(&rig.left(3000)), [1]);
}

#[test]
fn skipping_goes_to_the_next_track_and_asking_again_does_not_restart() {
    let (mut rig, tracks) = (rig(), [1, 2, 3].map(track));
    let list = Playlist::new(&tracks);
    rig.audio.play_music(&list);
    rig.left(600);
    rig.audio.skip_track();
    assert_eq!(numbers(&rig.left(1300)), [2]);
    rig.audio.play_music(&list);
    assert_eq!(numbers(&rig.left(4000)), [2, 3, 1]);
}

#[test]
fn cross_fades_keep_the_power_constant() {
    // One track on each side, so that both gains can be read.
    let side = |pan| Play::new(&level_music(0.5, 12_000)).pan(pan);
    let check = |output: &[[f32; 2]]| {
        let overlap = output.iter().filter(|[left, right]| *left > 0.0 && *right > 0.0).count();
        assert!((4500..5200).contains(&overlap), "{overlap}");
        output.iter().for_each(|[left, right]| assert_near(left.hypot(*right), 0.5, 0.02));
        assert_eq!(output.last(), Some(&[0.0, 0.5]));
    };
    let mut in_list = rig();
    in_list.audio.play_music(Playlist::new([side(-1.0), side(1.0)]).crossfade(0.1));
    check(&in_list.stereo(13_000));

    let mut on_request = Rig::with(|config| config.music_fade_s = 0.1);
    on_request.audio.play_music(side(-1.0));
    assert_eq!(on_request.stereo(1000)[0], [0.5, 0.0]);
    on_request.audio.play_music(side(1.0));
    check(&on_request.stereo(6000));
}

#[test]
fn a_paused_track_holds_the_queue_and_effects_cannot_take_its_voice() {
    let mut rig = Rig::with(|config| config.voices = 1);
    rig.audio.play_music(Playlist::new([&track(1), &track(2)]));
    rig.left(600);
    let voice = rig.audio.music_voice();
    rig.audio.voice(voice).pause();
    rig.audio.play(Play::new(&level(0.0, 10)).priority(i32::MAX));
    assert_eq!(numbers(&rig.left(6000)), [0]);
    rig.audio.voice(voice).resume();
    assert_eq!(numbers(&rig.left(3000)), [1, 2]);
}

#[test]
fn an_empty_playlist_is_passed_over() {
    let mut rig = rig();
    rig.audio.set_standard_music(&track(1));
    rig.audio.play_music(Playlist::new(Vec::<Play>::new()));
    assert_eq!(rig.left(3000)[2999], 1.0 / 16.0);
}

#[test]
fn a_stream_that_runs_dry_fades_and_loses_nothing() {
    let mut rig = Rig::playing(&level_music(0.5, 100_000));
    rig.mixer.stream_in_background().unwrap();
    // Rendering without a pause outruns the decoder's thread.
    let mut output = Vec::new();
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while rig.audio.voice_count() > 0 {
        assert!(std::time::Instant::now() < deadline);
        let part = rig.left(256);
        if peak(&part) == 0.0 {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        output.extend(part);
    }
    let start = output.iter().position(|&sample| sample > 0.0).unwrap();
    let played = &output[start..sounding(&output)];
    assert!(largest_step(played) < 0.002);
    assert_near(played.iter().filter(|&&sample| sample > 0.0).count() as f64, 100_000.0, 200.0);
}
