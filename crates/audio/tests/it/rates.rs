//! Rate conversion and loops.

use crate::signal::*;

/// -60 dB of the tones' amplitude of 0.5.
const FLOOR: f32 = 0.0005;

#[test]
fn a_second_of_440_hz_stays_that_at_any_rate_and_across_a_change_of_device() {
    for rate in [22_050, 44_100, 96_000] {
        for play in both_ways(&wav(rate, 1, &sine(440.0, rate, rate as usize, 0.5))) {
            let mut rig = Rig::playing(play);
            let first = rig.left(36_000);
            rig.mixer.set_rate(44_100).unwrap();
            let second = rig.left(12_000);
            assert_near(frequency(&first, RATE), 440.0, 0.01);
            assert_near(frequency(&second[100..11_000], 44_100), 440.0, 0.01);
            assert_near(0.75 + sounding(&second) as f64 / 44_100.0, 1.0, 0.001);
        }
    }
}

#[test]
fn conversion_adds_nothing_above_minus_60_db() {
    // 44,101 Hz shares no factor with the mix rate, and so takes the nearest phases.
    for rate in [8000, 11_025, 22_050, 44_100, 44_101, 96_000] {
        for share in [0.02, 0.41] {
            let hertz = f64::from(rate.min(RATE)) * share;
            for play in both_ways(&wav(rate, 1, &sine(hertz, rate, rate as usize / 20, 0.5))) {
                let (output, ideal) = (Rig::playing(play).left(2000), sine(hertz, RATE, 2000, 0.5));
                let error = largest_difference(&output[300..], &ideal[300..]);
                assert!(error < FLOOR, "{hertz} Hz at {rate}: {error}");
            }
        }
    }
}

#[test]
fn tones_that_the_new_rate_cannot_hold_do_not_fold_back() {
    for (rate, hertz) in [(96_000, 24_100.0), (96_000, 40_000.0), (192_000, 70_000.0)] {
        for play in both_ways(&wav(rate, 1, &sine(hertz, rate, rate as usize / 20, 0.5))) {
            assert!(peak(&Rig::playing(play).left(2000)[300..]) < FLOOR, "{hertz} Hz");
        }
    }
    let mut rig = Rig::playing(&tone(23_000.0, 0.5));
    rig.mixer.set_rate(44_100).unwrap();
    assert!(peak(&rig.left(2000)[300..]) < FLOOR);
}

#[test]
fn a_loop_of_whole_periods_is_one_long_sine() {
    // 100 frames a period; none of the loops is a whole number of frames at the mix rate.
    for (rate, frames) in [(44_100, 1300), (22_050, 700), (44_100, 100), (96_001, 1100)] {
        let hertz = f64::from(rate) / 100.0;
        for pitch in [1.0, 1.37] {
            for play in both_ways(&wav(rate, 1, &sine(hertz, rate, frames, 0.5))) {
                let output = Rig::playing(play.clone().looping().pitch(pitch)).left(9000);
                let ideal = sine(hertz * f64::from(pitch), RATE, 9000, 0.5);
                let error = largest_difference(&output[80..], &ideal[80..]);
                assert!(error < FLOOR, "{play:?} at {rate} Hz, pitch {pitch}: {error}");
            }
        }
    }
}

#[test]
fn loop_points_skip_the_intro_and_the_tail_until_the_loop_is_turned_off() {
    let mut samples = sine(441.0, 44_100, 3000, 0.5);
    samples[..300].fill(0.25);
    samples[2000..].fill(-0.75);
    for play in both_ways(&with_loop(wav(44_100, 1, &samples), 530, 1830)) {
        let mut rig = Rig::new();
        let voice = rig.audio.play(play.looping());
        let (output, ideal) = (rig.left(9000), sine(441.0, RATE, 9000, 0.5));
        assert_near(output[100], 0.25, 1e-4);
        assert!(largest_difference(&output[500..], &ideal[500..]) < FLOOR);
        assert!((530.0..1830.0).contains(&(rig.audio.time(voice).unwrap() * 44_100.0)));

        rig.audio.voice(voice).set_looping(false);
        let rest = rig.left(36_000);
        assert_near(rest[sounding(&rest) - 1], -0.75, 1e-4);
        assert!(!rig.audio.is_playing(voice));
    }
}

#[test]
fn the_sound_does_not_depend_on_the_buffer_size() {
    let render = |size: usize| {
        let mut rig = Rig::new();
        for play in both_ways(&wav(44_100, 1, &sine(441.0, 44_100, 900, 0.3))) {
            rig.audio.play(play.looping().pitch(0.77).fade_in(0.02));
        }
        rig.audio.update();
        let mut output = vec![[0.0; 2]; 5000];
        output.chunks_mut(size).for_each(|buffer| rig.mixer.render(buffer));
        output
    };
    let whole = render(5000);
    assert!(peak(whole.as_flattened()) > 0.5);
    assert!([1, 63, 257, 4099].into_iter().all(|size| render(size) == whole));
}

#[test]
fn a_beep_has_its_pitch_and_length_and_no_click_at_either_end() {
    let beep = engine_audio::Sound::beep(440.0, 0.5);
    let heard = Rig::playing(engine_audio::Play::new(&beep)).left(24_000);
    assert_near(frequency(&heard[1000..20_000], RATE), 440.0, 0.1);
    assert!(heard[1].abs() < 0.001 && heard[23_900..].iter().all(|sample| sample.abs() < 0.001));
    let lengths = [0.5, f32::NAN, 1e9].map(|it| engine_audio::Sound::beep(it, it).seconds());
    assert_eq!(lengths, [0.5, 0.01, 10.0]);
}
