//! How the window answers the system's events.

use std::path::Path;
use std::time::Duration;

use engine_core::Runtime;
use engine_core::prelude::*;
use engine_input::prelude::*;
use engine_platform::prelude::*;
use engine_platform::{ManualEvents, PlatformEvent, PlatformModule};
use engine_spatial::Rect;

use crate::rig::*;

fn game() -> (Runtime, ManualEvents) {
    Disk::default().manual_game(launch())
}

/// Fits 1920x1080 into the window, as a renderer does.
fn fit(runtime: &Runtime) {
    let (window, reference) = (runtime.cx().window(), vec2(1920.0, 1080.0));
    let scale = (window.size().as_vec2() / reference).min_element();
    window.set_pointer_mapping(
        (window.size().as_vec2() - reference * scale) / 2.0,
        Vec2::splat(scale),
    );
}

fn resized(pixels: UVec2, density: f32) -> PlatformEvent<'static> {
    PlatformEvent::resized(pixels, density, density)
}

#[test]
fn a_click_hits_the_same_spot_at_every_display_scale() {
    for density in [1.0, 1.25, 1.5, 2.0] {
        let (mut runtime, events) = game();
        events.push(resized((vec2(960.0, 740.0) * density).as_uvec2(), density));
        runtime.step().unwrap();
        fit(&runtime);
        let (button, position) = (MouseButton::Left, vec2(150.0, 200.0));
        events.push(PlatformEvent::Input(InputEvent::mouse(button, true, position, 1)));
        runtime.step().unwrap();
        let tick = runtime.cx().input().tick();
        assert!(tick.pressed(button) && tick.pointer().abs_diff_eq(vec2(300.0, 200.0), 1e-3));
        assert_eq!(runtime.cx().window().options().size(), uvec2(960, 740));
    }
}

#[test]
fn a_window_of_no_size_or_out_of_sight_is_not_drawn_and_comes_back() {
    let (mut runtime, events) = game();
    for (event, drawn) in [
        (resized(UVec2::ZERO, 0.0), false),
        (resized(uvec2(800, 0), f32::NAN), false),
        (resized(uvec2(1280, 720), 1.0), true),
        (PlatformEvent::Minimized(true), false),
        (PlatformEvent::Minimized(false), true),
    ] {
        events.push(event);
        runtime.step().unwrap();
        fit(&runtime);
        events.push(PlatformEvent::Input(InputEvent::Pointer(vec2(5.0, 5.0))));
        runtime.step().unwrap();
        let window = runtime.cx().window();
        assert_eq!((window.needs_redraw(), window.options().size()), (drawn, uvec2(1280, 720)));
        assert!(runtime.cx().input().pointer().min_element() >= 5.0);
        assert_eq!(runtime.cx().time().frame_cap(), Some(60), "nothing else would pace the loop");
    }
}

struct Editor;

impl Module for Editor {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let window = cx.window_mut();
        window.intercept_close(true);
        window.start_text_input(Rect::from_min_size(Vec2::ZERO, Vec2::ONE));
        let cursor = window.add_cursor(&[255; 16], uvec2(2, 2), UVec2::ZERO)?;
        window.set_cursor(cursor);
        Ok(())
    }
}

#[test]
fn a_module_refuses_closing_and_asks_for_text_only_while_it_lasts() {
    let (mut runtime, events) = game();
    let registered = runtime.cx().registrations();
    let editor = runtime.add(Editor);
    runtime.step().unwrap();
    events.push(PlatformEvent::CloseRequested);
    runtime.step().unwrap();
    let window = runtime.cx().window();
    assert!(runtime.is_running() && window.close_requested() && window.is_text_input_on());
    assert!(matches!(window.cursor(), Cursor::Custom(_)));

    runtime.cx_mut().unload(editor);
    runtime.step().unwrap();
    let window = runtime.cx().window();
    assert!(runtime.is_running() && !window.close_requested() && !window.is_text_input_on());
    assert_eq!((window.cursor(), runtime.cx().registrations()), (Cursor::Arrow, registered));
    events.push(PlatformEvent::CloseRequested);
    runtime.step().unwrap();
    assert!(!runtime.is_running());
}

#[test]
fn dropped_files_last_a_frame_and_unfinished_text_reaches_the_input() {
    let (mut runtime, events) = game();
    events.push(PlatformEvent::FileDropped(Path::new("maps/café.tmx")));
    events.push(PlatformEvent::Composition("にほ", 2..2));
    runtime.step().unwrap();
    assert_eq!(runtime.cx().window().dropped_files(), [Path::new("maps/café.tmx")]);
    assert_eq!(runtime.cx().input().composition().text(), "にほ");
    runtime.step().unwrap();
    assert!(runtime.cx().window().dropped_files().is_empty());
}

#[test]
fn redrawing_on_change_sleeps_until_something_changes() {
    let (mut runtime, events) =
        Disk::default().manual_game(launch().set("window.redraw_on_change", "true"));
    let settle = |runtime: &mut Runtime| {
        (0..5).for_each(|_| runtime.step().unwrap());
        assert!(!runtime.cx().window().needs_redraw());
    };
    settle(&mut runtime);
    let slept = events.slept();
    runtime.step().unwrap();
    assert_eq!(events.slept() - slept, Duration::from_millis(250));

    let wakers: [&dyn Fn(&Runtime); 3] = [
        &|_| events.push(PlatformEvent::Minimized(false)),
        &|runtime| runtime.cx().window().request_redraw(),
        &|runtime| runtime.cx().window().request_redraw_in(Duration::ZERO),
    ];
    for wake in wakers {
        let slept = events.slept();
        wake(&runtime);
        runtime.step().unwrap();
        assert!(runtime.cx().window().needs_redraw() && events.slept() == slept);
        settle(&mut runtime);
    }
}

#[test]
fn headless_or_turned_off_it_starts_nothing_and_keeps_what_it_is_told() {
    for launch in [launch().headless(true), launch().set("window.enabled", "false")] {
        let mut runtime = Disk::default().game(launch, PlatformModule::default());
        runtime.step().unwrap();
        let window = runtime.cx_mut().window_mut();
        window.open_pixels().unwrap().present(&[0; 4], UVec2::ONE).unwrap();
        window.set_clipboard("copied").unwrap();
        assert!(window.set_icon(&[0; 15], uvec2(2, 2)).is_err());
        assert_eq!(
            (window.driver(), window.is_open(), window.size()),
            (None, false, uvec2(1280, 720))
        );
        assert!(
            window.clipboard() == "copied" && window.monitors().is_empty() && window.needs_redraw()
        );
        assert_eq!(runtime.cx().time().frame_cap(), None);
    }
}
