//! Buses: volume, nesting, pause, low-pass and ducking.

use engine_audio::{Bus, Play};

use crate::signal::*;

fn hum(value: f32, bus: Bus) -> Play {
    Play::new(&level(value, 300)).looping().bus(bus)
}

#[test]
fn volumes_multiply_down_to_the_master_without_a_step() {
    let mut rig = Rig::new();
    let steps = rig.audio.add_bus("steps", Bus::EFFECTS).unwrap();
    assert_eq!(rig.audio.add_bus("steps", Bus::EFFECTS).unwrap(), steps);
    rig.audio.play(hum(0.8, steps));
    let mut output = rig.left(1000);
    for (bus, expected) in
        [(Bus::MUSIC, 0.8), (steps, 0.4), (Bus::EFFECTS, 0.2), (Bus::MASTER, 0.1)]
    {
        rig.audio.bus(bus).set_volume(0.5);
        output.extend(rig.left(1000));
        assert_eq!(output.last(), Some(&expected));
    }
    for (muted, expected) in [(true, 0.0), (false, 0.1)] {
        rig.audio.bus(steps).set_muted(muted);
        output.extend(rig.left(1000));
        assert_eq!((output.last(), rig.audio.volume(steps)), (Some(&expected), 0.5));
    }
    assert!(largest_step(&output) < 0.002);
}

#[test]
fn a_paused_bus_holds_its_voices_and_those_of_its_children() {
    let mut rig = Rig::new();
    let steps = rig.audio.add_bus("steps", Bus::EFFECTS).unwrap();
    rig.audio.play(hum(0.125, Bus::MUSIC));
    rig.audio.play(Play::new(&level(0.5, 3000)).bus(steps));
    rig.settled();
    rig.audio.bus(Bus::EFFECTS).set_paused(true);
    assert_eq!(rig.left(9000)[1000], 0.125);
    rig.audio.bus(Bus::EFFECTS).set_paused(false);
    assert_eq!(rig.settled(), [0.625; 2]);
}

#[test]
fn the_low_pass_is_a_two_pole_butterworth_that_glides_in_and_out() {
    for (hertz, gain) in [(100.0, 1.0), (1000.0, 0.707), (4000.0, 0.06)] {
        let mut rig = Rig::playing(&tone(hertz, 0.5));
        let mut output = rig.left(1000);
        rig.audio.bus(Bus::EFFECTS).set_low_pass(1000.0);
        output.extend(rig.left(6000));
        assert_near(peak(&output[6000..]) / 0.5, gain, 0.005);
        rig.audio.bus(Bus::EFFECTS).set_low_pass(None);
        output.extend(rig.left(6000));
        let dry = sine(hertz, RATE, 13_000, 0.5);
        assert_eq!(output[12_000..], dry[12_000..]);
        assert!(largest_step(&output) < largest_step(&dry) * 1.2, "{hertz} Hz");
    }
}

#[test]
fn music_ducks_under_speech_and_comes_back() {
    let mut rig = Rig::new();
    let speech = rig.audio.add_bus("speech", Bus::MASTER).unwrap();
    rig.audio.bus(Bus::MUSIC).duck_under(speech, 0.25);
    rig.audio.play(hum(0.8, Bus::MUSIC));
    assert_eq!(rig.settled(), [0.8; 2]);
    rig.audio.play(Play::new(&level(0.1, 12_000)).bus(speech).pan(1.0));
    let output = rig.left(72_000);
    assert_near(output[6000], 0.2, 0.005);
    assert_near(output[15_000], 0.2, 0.005);
    assert_near(output[71_999], 0.8, 0.005);
    assert!(largest_step(&output) < 0.001);
}

#[test]
fn one_bus_too_many_is_an_error() {
    let mut rig = Rig::new();
    let error = (0..).find_map(|n| rig.audio.add_bus(&format!("bus{n}"), Bus::MASTER).err());
    assert!(error.unwrap().to_string().contains("`bus29`: there are already 32"));
}
