//! What the simulation sees.

use engine_core::prelude::*;
use engine_core::{Runtime, allocations};
use engine_input::prelude::*;
use engine_input::{InputModule, PadAxis, PadId, PadKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::*;

/// For each tick of frames with these numbers of ticks: was fire pressed, was it released.
fn edges(input: &mut Input, frames: &[usize]) -> Vec<(bool, bool)> {
    let mut edges = Vec::new();
    for &ticks in frames {
        input.begin_frame(false);
        for _ in 0..ticks {
            input.begin_tick();
            edges.push((input.pressed(FIRE), input.released(FIRE)));
        }
        input.end_ticks();
    }
    edges
}

#[test]
fn one_tick_sees_a_press_whether_its_frame_has_no_tick_or_three() {
    let mut input = input();
    input.feed().press(Key::Space);
    assert_eq!(edges(&mut input, &[0, 0, 2]), [(true, false), (false, false)]);
    input.feed().release(Key::Space);
    assert_eq!(edges(&mut input, &[3]), [(false, true), (false, false), (false, false)]);
}

#[test]
fn a_tap_between_two_ticks_is_pressed_held_and_released_for_one() {
    let mut input = input();
    input.feed().tap(Key::Space).tap(Key::Left);
    tick(&mut input);
    assert!(input.pressed(FIRE) && input.held(FIRE) && input.released(FIRE));
    assert_eq!(input.direction(), Vec2::NEG_X);
    tick(&mut input);
    assert!(!input.held(FIRE) && !input.released(FIRE));
    assert_eq!(input.direction(), Vec2::ZERO);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_press_or_release_is_lost_or_doubled(frames in prop::collection::vec((0..5, 0..4usize), 0..20)) {
        let mut input = input();
        let (mut down, mut made, mut all) = (false, (0, 0), Vec::new());
        for (switches, ticks) in frames {
            for _ in 0..switches {
                down = !down;
                *(if down { &mut made.0 } else { &mut made.1 }) += 1;
                input.feed().event(InputEvent::key(Key::Space, down));
            }
            all.extend(edges(&mut input, &[ticks]));
        }
        all.extend(edges(&mut input, &[50]));
        prop_assert_eq!((all.iter().filter(|e| e.0).count(), all.iter().filter(|e| e.1).count()), made);
        prop_assert_eq!(input.tick().held(FIRE), down);
    }
}

#[test]
fn each_click_is_seen_where_it_was_made() {
    let mut input = input();
    input.feed().click(vec2(1.0, 2.0)).click(vec2(30.0, 40.0)).point(vec2(500.0, 600.0));
    for (clicked, at) in
        [(true, vec2(1.0, 2.0)), (true, vec2(30.0, 40.0)), (false, vec2(500.0, 600.0))]
    {
        tick(&mut input);
        assert_eq!((input.pressed(MouseButton::Left), input.pointer()), (clicked, at));
    }
}

#[test]
fn a_second_binding_neither_presses_nor_releases_a_held_action() {
    let mut input = input();
    input.feed().press(Key::Space);
    tick(&mut input);
    input.feed().press(PadButton::South).release(Key::Space);
    tick(&mut input);
    assert!(input.held(FIRE) && !input.pressed(FIRE) && !input.released(FIRE));
}

#[test]
fn losing_the_focus_or_the_pad_releases_everything_on_the_next_tick() {
    let mut input = input();
    input.feed().press(Key::Space).press(MouseButton::Right);
    tick(&mut input);
    input.feed().event(InputEvent::Focus(false));
    tick(&mut input);
    assert!(
        input.released(FIRE) && input.released(Key::Space) && input.released(MouseButton::Right)
    );

    input.feed().event(InputEvent::PadConnected(PadId::FIRST, PadKind::Xbox));
    input.feed().stick(Stick::Left, Vec2::X).press(PadButton::South);
    tick(&mut input);
    assert!(input.player(0).has_pad() && input.direction() == Vec2::X);
    input.feed().event(InputEvent::PadDisconnected(PadId::FIRST));
    tick(&mut input);
    assert!(!input.player(0).has_pad() && input.released(FIRE) && input.direction() == Vec2::ZERO);
}

#[test]
fn the_dead_zone_is_round() {
    let direction = |x, y| {
        let mut input = input();
        input.feed().stick(Stick::Left, vec2(x, y));
        tick(&mut input);
        assert_eq!(input.direction(), input.stick(Stick::Left));
        input.direction()
    };
    let leaning = direction(0.1, 0.9);
    assert!((leaning.x / leaning.y - 1.0 / 9.0).abs() < 1e-6);
    assert!((leaning.length() - (0.82f32.sqrt() - 0.2) / 0.8).abs() < 1e-6);
    assert_eq!(direction(0.1, 0.1), Vec2::ZERO);
    assert!((direction(1.0, 1.0).length() - 1.0).abs() < 1e-6);
    assert_eq!(direction(f32::NAN, 0.0), Vec2::ZERO);
}

#[test]
fn a_trigger_is_analogue_and_does_not_chatter() {
    let mut input = input();
    input.register(FIRE, "Fire").bind(PadButton::RightTrigger);
    let mut presses = 0;
    for depth in [0.3, 0.55, 0.5, 0.55, 0.48, 0.56] {
        input.feed().event(axis(PadAxis::RightTrigger, depth));
        tick(&mut input);
        assert!((input.value(FIRE) - (depth - 0.05) / 0.95).abs() < 1e-6);
        presses += u32::from(input.pressed(FIRE));
    }
    assert_eq!(presses, 1);
}

#[test]
fn ctrl_s_does_not_fire_s_and_shift_does_not_stop_w() {
    let mut input = input();
    input.feed().press(Key::RightCtrl).press(Key::S);
    tick(&mut input);
    assert!(input.pressed(SAVE) && !input.held(Action::DOWN));
    input.feed().release(Key::RightCtrl);
    tick(&mut input);
    assert!(!input.held(Action::DOWN), "letting go of Ctrl first is no press of S");

    input.feed().release(Key::S).press(Key::LeftShift).press(Key::W);
    tick(&mut input);
    assert_eq!(input.direction(), Vec2::NEG_Y);

    input.feed().press(Key::S).press(Key::LeftCtrl);
    tick(&mut input);
    assert!(input.held(Action::DOWN) && !input.held(SAVE));
}

#[test]
fn parts_of_a_notch_add_up_to_a_press_of_the_wheel() {
    let mut input = input();
    input.register(FIRE, "Fire").bind(engine_input::Control::Wheel(Way::Up));
    for expected in [false, true, false] {
        input.feed().wheel(vec2(0.0, -0.6));
        tick(&mut input);
        assert_eq!((input.pressed(FIRE), input.wheel().y), (expected, -0.6));
    }
}

#[test]
fn a_menu_masks_the_game_and_hands_no_press_back() {
    const SHOT: Action = Action::new("screenshot");
    let mut input = input();
    input.register(SHOT, "Screenshot").bind(Key::F12).context(InputContext::GLOBAL);
    input.feed().press(Key::Left);
    tick(&mut input);

    input.push_context(MENU);
    input.push_context(InputContext::overlay("hints"));
    input.feed().press(Key::Space).press(Key::F12);
    tick(&mut input);
    assert!(input.pressed(ACCEPT) && input.pressed(SHOT) && input.released(Action::LEFT));
    assert!(!input.held(FIRE) && !input.held(Key::Space));

    input.pop_context(MENU);
    tick(&mut input);
    assert!(input.held(Action::LEFT) && !input.pressed(FIRE) && !input.held(ACCEPT));
}

#[test]
fn players_have_their_own_pads_and_keys() {
    let mut input = input();
    input.register(FIRE, "Fire").bind(Key::Space).bind_for(1, Key::Enter).bind(PadButton::South);
    let mut firing = |feed: &dyn Fn(&mut Input)| {
        feed(&mut input);
        tick(&mut input);
        [0, 1].map(|player| input.player(player).pressed(FIRE))
    };
    assert_eq!(firing(&|input| _ = input.feed().player(1).tap(PadButton::South)), [true, false]);
    firing(&|input| input.set_player_count(2));
    assert_eq!(firing(&|input| _ = input.feed().player(1).tap(PadButton::South)), [false, true]);
    assert_eq!(firing(&|input| _ = input.feed().tap(Key::Space)), [true, false]);
    assert_eq!(firing(&|input| _ = input.feed().tap(Key::Enter)), [false, true]);
    firing(&|input| input.assign_pad(PadId::FIRST, 1));
    assert_eq!(firing(&|input| _ = input.feed().tap(PadButton::South)), [false, true]);
}

#[test]
fn presses_during_a_pause_are_not_saved_up() {
    let mut runtime = game(launch());
    runtime.cx_mut().input_mut().feed().press(Key::Space);
    runtime.step().unwrap();
    runtime.cx_mut().time_mut().set_paused(true);
    runtime.cx_mut().input_mut().feed().release(Key::Space).tap(Key::Enter).press(Key::Right);
    runtime.step().unwrap();
    assert!(runtime.cx().input().pressed(Key::Enter), "the frame sees it");
    runtime.cx_mut().time_mut().set_paused(false);
    runtime.step().unwrap();
    let expected = Seen { fire: [false, false, true], direction: Vec2::X, ..Seen::default() };
    assert_eq!(seen(&runtime)[1..], [expected]);
}

#[test]
fn a_recording_replays_under_other_bindings_and_a_busy_keyboard() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    let mut live = game(launch().record(&file));
    live.cx_mut().input_mut().rebind(0, FIRE, Some(Key::Space.into()), Some(Key::X.into()));
    for n in 0..12 {
        let mut feed = live.cx_mut().input_mut().feed();
        feed.event(InputEvent::key(Key::X, n % 4 < 2)).click(Vec2::splat(n as f32)).text("é");
        feed.stick(Stick::Left, vec2(n as f32 / 12.0, 0.3)).wheel(Vec2::Y);
        live.step().unwrap();
    }
    let recorded = seen(&live).to_vec();
    assert_eq!(recorded.iter().filter(|tick| tick.fire[0]).count(), 3);
    live.shutdown().unwrap();

    let mut replay = game(launch().replay(&file));
    for _ in 0..12 {
        replay.cx_mut().input_mut().feed().tap(Key::Space).press(Key::Up);
        replay.step().unwrap();
    }
    assert_eq!(seen(&replay), recorded);
}

#[test]
fn what_a_module_registers_goes_with_it() {
    struct Vehicle;
    impl Module for Vehicle {
        fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
            let input = cx.input_mut();
            input.register(Action::UP, "Throttle").bind(Key::T);
            input.register(Action::new("horn"), "Horn").bind(Key::H);
            input.push_context(MENU);
            input.set_player_count(2);
            input.listen(0, FIRE, None);
            Ok(())
        }
    }
    let describe = |runtime: &Runtime| {
        let input = runtime.cx().input();
        let actions: Vec<_> =
            input.actions().map(|a| (a.text().to_owned(), a.bindings(0).to_vec())).collect();
        (
            actions,
            input.player_count(),
            input.is_active(InputContext::GAME),
            input.rebinding().clone(),
        )
    };
    let mut runtime = game(launch());
    let (before, registered) = (describe(&runtime), runtime.cx().registrations());
    let vehicle = runtime.add(Vehicle);
    runtime.step().unwrap();
    assert_eq!(runtime.cx().input().bindings(0, Action::UP), [Key::T.into()]);
    runtime.cx_mut().unload(vehicle);
    runtime.step().unwrap();
    assert_eq!((describe(&runtime), runtime.cx().registrations()), (before, registered));
}

#[test]
fn a_busy_frame_allocates_nothing() {
    use std::fmt::Write;
    let mut runtime = Runtime::new(launch());
    runtime.add(InputModule::default());
    runtime.step().unwrap();
    register(runtime.cx_mut().input_mut());
    let mut label = String::with_capacity(64);
    let before = allocations();
    for (n, &key) in Key::ALL.iter().enumerate() {
        let input = runtime.cx_mut().input_mut();
        input.feed().event(InputEvent::key(key, true)).click(Vec2::splat(n as f32)).text("日本");
        input.feed().stick(Stick::Left, Vec2::from_angle(n as f32)).composition("にほ", 0..1);
        if n % 8 == 0 {
            input.feed().event(InputEvent::Focus(false));
        }
        input.push_context(MENU);
        input.pop_context(MENU);
        runtime.step().unwrap();
        let input = runtime.cx_mut().input_mut();
        input.consume(|event| matches!(event, InputEvent::Text(_)));
        input.rumble(0, Rumble::new(1.0, 0.1));
        label.clear();
        write!(label, "{}", input.prompt(FIRE)).unwrap();
    }
    assert_eq!(allocations() - before, 0);
}
