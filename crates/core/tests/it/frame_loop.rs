use std::time::Duration;

use engine_core::{Clock, Launch, ManualClock, Runtime, prelude::*};
use proptest::prelude::{ProptestConfig, prop, proptest};

use crate::probe::{acting, runtime};

fn ticks_of(rt: &mut Runtime, seconds: f64) -> u64 {
    let before = rt.cx().tick();
    rt.frame(Duration::from_secs_f64(seconds)).unwrap();
    rt.cx().tick() - before
}

#[test]
fn a_jittering_60_hz_display_gets_one_tick_a_frame() {
    for (hertz, most_odd_frames) in [(60.0, 0), (59.94, 4), (60.05, 4)] {
        let (mut rt, mut rng, mut shown) = (runtime(), Rng::new(1), 0.0);
        let odd = (1..=3600).filter(|&frame| {
            let now = f64::from(frame) / hertz + f64::from(rng.range(-0.002..0.002));
            ticks_of(&mut rt, now - std::mem::replace(&mut shown, now)) != 1
        });
        assert!(odd.count() <= most_odd_frames, "{hertz}");
        assert!(rt.cx().tick().abs_diff((shown * 60.0) as u64) <= 1, "{hertz}");
    }
}

#[test]
fn drawing_advances_evenly_at_other_rates() {
    for hertz in [50.0, 75.0, 144.0] {
        let mut rt = runtime();
        let mut drawn_at = || {
            ticks_of(&mut rt, 1.0 / hertz);
            rt.cx().tick() as f64 + f64::from(rt.cx().alpha())
        };
        let times: Vec<f64> = (0..200).map(|_| drawn_at()).collect();
        assert!(times[20..].windows(2).all(|pair| (pair[1] - pair[0] - 60.0 / hertz).abs() < 1e-4));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_time_is_lost_whatever_the_frames(frames in prop::collection::vec(0.0..0.04f64, 1..300)) {
        let (mut rt, mut passed) = (runtime(), 0.0);
        for frame in frames {
            ticks_of(&mut rt, frame);
            passed += frame;
            assert!((rt.cx().tick() as f64 - passed * 60.0).abs() < 2.0);
            assert!((0.0..=1.0).contains(&rt.cx().alpha()));
        }
    }
}

#[test]
fn a_stall_is_made_up_for_only_so_far() {
    let mut rt = runtime();
    assert_eq!([3600.0, 1.0 / 60.0].map(|seconds| ticks_of(&mut rt, seconds)), [8, 1]);
}

#[test]
fn scale_and_pause_change_how_many_ticks_run() {
    let mut rt = runtime();
    let mut second = |scale, paused| {
        rt.cx_mut().time_mut().set_scale(scale);
        rt.cx_mut().time_mut().set_paused(paused);
        (0..60).map(|_| ticks_of(&mut rt, 1.0 / 60.0)).sum::<u64>()
    };
    assert_eq!(
        [second(0.5, false), second(2.0, false), second(1.0, true), second(1.0, false)],
        [30, 120, 0, 60]
    );
}

#[test]
fn the_frame_cap_sleeps_the_rest_of_each_frame() {
    let mut rt = Runtime::new(Launch::new("test").set("loop.frame_cap", "20").stop_after(600));
    let mut clock = ManualClock::default();
    rt.run(&mut clock).unwrap();
    assert_eq!((rt.cx().time().frames(), clock.now()), (201, Duration::from_millis(10_050)));
}

#[test]
fn a_headless_run_never_sleeps_and_stops_on_the_exact_tick() {
    for (rate, frames) in [("30", 51), ("60", 101), ("144", 243)] {
        let launch = Launch::new("test").headless(true).set("loop.frame_rate", rate);
        let (mut rt, mut clock) = (Runtime::new(launch.stop_after(101)), ManualClock::default());
        rt.run(&mut clock).unwrap();
        assert_eq!(
            (rt.cx().tick(), rt.cx().time().frames(), clock.now()),
            (101, frames, Duration::ZERO)
        );
    }
}

#[test]
fn the_counter_catches_a_hook_that_allocates() {
    let figures = |size: usize| {
        let mut rt = Runtime::new(Launch::new("test").headless(true).stop_after(100));
        rt.add(acting("update", move |_| {
            std::hint::black_box(vec![0u8; size]);
            Ok(())
        }));
        rt.run(&mut ManualClock::default()).unwrap();
        ["steady_frames", "allocations"].map(|key| rt.report().count(key).unwrap())
    };
    assert_eq!((figures(0), figures(1)), ([40, 0], [40, 40]));
}

#[test]
fn a_key_of_an_unknown_section_fails_the_start() {
    let mut rt = Runtime::new(Launch::new("test").set("lop.frame_rate", "30"));
    assert!(rt.start().unwrap_err().to_string().contains("loop"));
}
