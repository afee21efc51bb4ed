//! What presentation code sees, and what it can keep from the game.

use engine_core::prelude::*;
use engine_input::prelude::*;
use engine_input::{Device, Modifiers, PadAxis, PadId, PadKind};

use crate::game::*;

#[test]
fn a_frame_lists_its_events_in_order_with_repeats_and_modifiers() {
    let key = |key, repeat, modifiers| InputEvent::key_with(key, true, repeat, modifiers);
    let mut input = input();
    input.feed().press(Key::LeftShift).text("ñ").event(key(Key::Left, true, Modifiers::NONE));
    input.feed().composition("にほん", 1..2);
    input.begin_frame(false);
    let expected = [
        InputEvent::key(Key::LeftShift, true),
        InputEvent::Text('ñ'),
        key(Key::Left, true, Modifiers::SHIFT),
        InputEvent::Composition,
    ];
    assert!(input.events().eq(expected));
    assert!(!input.held(Action::LEFT), "a repeat presses nothing");
    assert_eq!(&input.composition().text()[input.composition().selection()], "ほ");
    input.begin_frame(false);
    assert_eq!(input.events().count(), 0);
}

#[test]
fn one_frame_sees_each_press_whatever_the_ticks_do() {
    let mut input = input();
    input.feed().press(Key::Space);
    input.begin_frame(false);
    input.end_ticks();
    assert!(input.pressed(FIRE));
    tick(&mut input);
    assert!(input.pressed(FIRE) && !input.frame().pressed(FIRE));
    input.end_ticks();
    assert!(!input.pressed(FIRE) && input.held(FIRE));
}

#[test]
fn what_a_ui_consumes_reaches_no_tick_and_leaves_nothing_stuck() {
    struct Ui;
    impl Module for Ui {
        fn info(&self) -> ModuleInfo {
            ModuleInfo::new().presentation()
        }

        fn begin_frame(&mut self, cx: &mut Cx) -> Result {
            cx.input_mut().consume(|_| true);
            Ok(())
        }
    }
    let mut runtime = game(launch());
    runtime.cx_mut().input_mut().feed().press(Key::Space).stick(Stick::Left, Vec2::X);
    runtime.add(Ui);
    runtime.step().unwrap();
    assert_eq!(seen(&runtime)[0].fire, [true, true, false]);

    let mut feed = runtime.cx_mut().input_mut().feed();
    feed.release(Key::Space)
        .press(Key::Enter)
        .click(Vec2::ZERO)
        .text("a")
        .stick(Stick::Left, Vec2::Y);
    runtime.step().unwrap();
    assert_eq!(seen(&runtime)[1], Seen { fire: [false, false, true], ..Seen::default() });
    let input = runtime.cx().input();
    assert!(!input.held(Key::Enter) && input.raw().pressed(Key::Enter));
    assert_eq!(input.events().count(), 0);
}

#[test]
fn a_ui_takes_an_action_with_its_repeats_and_leaves_the_rest() {
    let mut input = input();
    let repeat = InputEvent::key_with(Key::Down, true, true, Modifiers::NONE);
    for (event, steps) in [
        (InputEvent::key(Key::Down, true), true),
        (repeat, true),
        (InputEvent::key(Key::Down, false), false),
        (axis(PadAxis::LeftY, 0.9), true),
        (axis(PadAxis::LeftY, 1.0), false),
    ] {
        input.feed().event(event).tap(Key::Space);
        input.begin_frame(false);
        assert_eq!(input.consume_action(Action::DOWN), steps, "{event:?}");
        input.begin_tick();
        assert!(input.pressed(FIRE) && !input.held(Action::DOWN));
    }
}

#[test]
fn prompts_and_rumble_follow_the_device_in_use() {
    let mut input = input();
    let mut after = |event| {
        input.feed().event(event);
        input.begin_frame(false);
        input.rumble(0, Rumble::new(1.0, 0.1));
        let shakes = input.take_rumble(PadId::FIRST).is_some();
        (input.last_device(), input.prompt(FIRE).to_string(), shakes)
    };
    let keyboard = (Device::Keyboard, "Space".to_owned(), false);
    assert_eq!(after(InputEvent::PadConnected(PadId::FIRST, PadKind::PlayStation)), keyboard);
    assert_eq!(after(axis(PadAxis::LeftX, 0.1)), keyboard, "drift is no use");
    let pad = (Device::Pad(PadKind::PlayStation), "Cross".to_owned(), true);
    assert_eq!(after(axis(PadAxis::LeftX, 0.9)), pad);
    assert_eq!(after(InputEvent::Pointer(Vec2::ONE)), pad, "nor is a nudged desk");
    assert_eq!(after(InputEvent::Pointer(Vec2::splat(50.0))).0, Device::Mouse);
    assert_eq!(after(InputEvent::key(Key::A, true)), keyboard);
}

#[test]
fn turned_off_it_ignores_devices() {
    let mut runtime = game(launch().set("input.enabled", "false"));
    runtime.cx_mut().input_mut().feed().device_event(InputEvent::key(Key::Space, true));
    runtime.step().unwrap();
    assert_eq!(seen(&runtime), [Seen::default()]);
}

#[test]
fn what_runs_as_a_tick_opens_never_sees_the_frame() {
    let mut runtime = game(launch());
    runtime.cx_mut().add_pump(|pump| {
        let unrecorded = pump.input().held(Key::Space) != pump.input().tick().held(Key::Space);
        assert!(pump.stage() != Stage::FixedUpdate || !unrecorded);
        Ok(())
    });
    runtime.cx_mut().input_mut().feed().press(Key::Space);
    runtime.step().unwrap();
    assert!(seen(&runtime)[0].fire[0]);
}
