//! SDL itself: a real window under Xvfb, real keys from xdotool, GL, and virtual gamepads.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use engine_core::prelude::*;
use engine_core::{Launch, Runtime, allocations};
use engine_input::prelude::*;
use engine_input::{Device, PadKind};
use engine_platform::prelude::*;
use engine_platform::{GlSurface, PlatformModule, VirtualPad, video_drivers};
use engine_spatial::Rect;
use xtask_testing::Running;

use crate::rig::*;

const PATIENCE: Duration = Duration::from_secs(60);

fn run(program: &str, arguments: &str) -> Vec<u8> {
    let output = Command::new(program).args(arguments.split(' ')).output().expect(program);
    assert!(
        output.status.success(),
        "{program} {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

fn xdotool(arguments: &str) -> String {
    String::from_utf8(run("xdotool", arguments)).unwrap().trim().to_owned()
}

fn window_id() -> String {
    xdotool("search --sync --onlyvisible --name Platform.test")
}

/// Runs frames until `done`, and gives the allocations that they made.
#[track_caller]
fn until(runtime: &mut Runtime, mut done: impl FnMut(&Cx) -> bool) -> u64 {
    let (began, mut allocated) = (Instant::now(), 0);
    loop {
        let before = allocations();
        runtime.step().unwrap();
        allocated += allocations() - before;
        if done(runtime.cx()) {
            return allocated;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn small() -> Launch {
    launch().set("window.size", "[320, 200]")
}

fn start(launch: Launch) -> Runtime {
    let mut runtime = Disk::default().game(launch, PlatformModule::default());
    runtime.step().unwrap();
    runtime
}

/// A window that has the keyboard, with all the events of its opening behind it.
fn focused(launch: Launch) -> Runtime {
    let mut runtime = start(launch);
    let id = window_id();
    xdotool(&format!("windowfocus --sync {id} mousemove --window {id} 7 9 key F1"));
    until(&mut runtime, |cx| cx.input().released(Key::F1));
    runtime
}

/// Clears the picture to a colour, and reads a pixel and the GL version back.
#[allow(unsafe_code)]
fn clear_and_read(gl: &GlSurface) -> ([u8; 4], [i32; 2]) {
    macro_rules! call {
        ($name:literal($($value:expr => $type:ty),*)) => {
            std::mem::transmute::<*const std::ffi::c_void, extern "system" fn($($type),*)>(gl.proc_address($name))($($value),*)
        };
    }
    gl.make_current().unwrap();
    let (mut pixel, mut version) = ([0u8; 4], [0; 2]);
    // SAFETY: the context is current, these are the signatures of GL 3.3, and the outputs fit.
    unsafe {
        call!("glClearColor"(1.0 => f32, 0.2 => f32, 0.0 => f32, 1.0 => f32));
        call!("glClear"(0x4000 => u32));
        call!("glReadPixels"(3 => i32, 3 => i32, 1 => i32, 1 => i32, 0x1908 => u32, 0x1401 => u32, pixel.as_mut_ptr() => *mut u8));
        call!("glGetIntegerv"(0x821b => u32, &raw mut version[0] => *mut i32));
        call!("glGetIntegerv"(0x821c => u32, &raw mut version[1] => *mut i32));
    }
    (pixel, version)
}

/// The colour that the X server shows at a point of the window.
fn shown_at(at: UVec2) -> [u8; 3] {
    let dump = run("xwd", &format!("-silent -id {}", window_id()));
    let field = |n: usize| u32::from_be_bytes(dump[n * 4..][..4].try_into().unwrap()) as usize;
    let (header, bits, row, colours) = (field(0), field(11), field(12), field(19));
    let pixel = &dump[header + colours * 12 + at.y as usize * row + at.x as usize * bits / 8..];
    [pixel[2], pixel[1], pixel[0]]
}

#[test]
fn the_build_has_every_linux_driver() {
    let drivers = video_drivers();
    assert!(
        ["x11", "wayland", "offscreen"].iter().all(|name| drivers.contains(name)),
        "{drivers:?}"
    );
}

isolated! {
    without_display fn with_no_display_the_error_names_the_flag() {
        let error = Disk::default().game(launch(), PlatformModule::default()).start().unwrap_err();
        assert!(error.to_string().contains("--headless"), "{error}");
    }

    without_display fn a_headless_run_gets_gl_off_screen() {
        let mut runtime = start(small().headless(true));
        let window = runtime.cx_mut().window_mut();
        let gl = window.open_gl().unwrap();
        assert_eq!((window.driver(), window.is_open()), (Some("offscreen"), false));
        runtime.step().unwrap();
        let (pixel, version) = clear_and_read(&gl);
        assert!(pixel == [255, 51, 0, 255] && version >= [3, 3], "{pixel:?} {version:?}");
    }

    with_display fn gl_reaches_the_screen_and_so_do_pixels_after_it() {
        let mut runtime = start(small());
        let gl = runtime.cx_mut().window_mut().open_gl().unwrap();
        until(&mut runtime, |_| {
            assert!(clear_and_read(&gl).1 >= [3, 3]);
            gl.present();
            shown_at(uvec2(5, 5)) == [255, 51, 0]
        });
        drop(gl);

        let pixels = runtime.cx_mut().window_mut().open_pixels().unwrap();
        assert!(pixels.present(&[0; 7], uvec2(1, 2)).is_err());
        until(&mut runtime, |_| {
            pixels.present(&[10, 20, 30, 0, 200, 150, 100, 77], uvec2(1, 2)).unwrap();
            [shown_at(uvec2(5, 5)), shown_at(uvec2(315, 195))] == [[10, 20, 30], [200, 150, 100]]
        });
        xdotool(&format!("windowsize {} 400 300", window_id()));
        until(&mut runtime, |cx| cx.window().size() == uvec2(400, 300));
        until(&mut runtime, |cx| {
            pixels.present(&[9; 400 * 300 * 4], cx.window().size()).unwrap();
            shown_at(uvec2(399, 299)) == [9; 3]
        });
        assert!(runtime.is_running() && runtime.cx().window().options().size() == uvec2(400, 300));
    }

    with_display fn real_keys_and_clicks_reach_ticks_without_allocating() {
        let mut runtime = focused(small());
        runtime.cx().window().set_pointer_mapping(vec2(10.0, 0.0), Vec2::splat(0.5));
        let id = window_id();
        xdotool("keydown Right");
        let mut allocated = until(&mut runtime, |cx| cx.input().tick().direction() == Vec2::X);
        let repeats = |event| matches!(event, InputEvent::Key { repeat: true, .. });
        allocated += until(&mut runtime, |cx| cx.input().events().any(repeats));
        xdotool(&format!("keyup Right mousemove --window {id} 110 50 click 3"));
        allocated += until(&mut runtime, |cx| cx.input().tick().pressed(MouseButton::Right));
        assert_eq!(runtime.cx().input().tick().pointer(), vec2(200.0, 100.0));
        xdotool("click 5");
        allocated += until(&mut runtime, |cx| cx.input().tick().wheel() == Vec2::Y);
        assert_eq!(allocated, 0);
    }

    with_display fn losing_the_focus_releases_a_real_key() {
        let mut runtime = focused(small());
        xdotool("keydown space");
        until(&mut runtime, |cx| cx.input().tick().held(Key::Space));
        let root = xdotool("search --maxdepth 0 --name .*");
        xdotool(&format!("mousemove 0 0 windowfocus {root}"));
        until(&mut runtime, |cx| cx.input().tick().released(Key::Space));
        assert!(!runtime.cx().window().is_focused());
    }

    with_display fn a_real_azerty_layout_labels_w_as_z_and_types_accents() {
        let mut runtime = focused(small());
        assert_eq!(runtime.cx().input().label(Key::W).to_string(), "W");
        run("setxkbmap", "fr");
        xdotool("key z");
        until(&mut runtime, |cx| cx.input().tick().pressed(Action::UP));
        until(&mut runtime, |cx| cx.input().label(Key::W).to_string() == "Z");
        assert_eq!(runtime.cx().input().label(Key::Digit1).to_string(), "1");

        runtime.cx_mut().window_mut().start_text_input(Rect::from_min_size(Vec2::ONE, Vec2::ONE));
        runtime.step().unwrap();
        xdotool("key eacute dead_circumflex o F1");
        let mut typed = String::new();
        until(&mut runtime, |cx| {
            typed += cx.input().typed();
            cx.input().released(Key::F1)
        });
        assert_eq!(typed, "éô");
    }

    with_display fn text_comes_only_while_it_is_asked_for() {
        let mut runtime = focused(small());
        let type_keys = |runtime: &mut Runtime| {
            let mut typed = String::new();
            runtime.step().unwrap();
            xdotool("key w shift+a F1");
            until(runtime, |cx| {
                typed += cx.input().typed();
                cx.input().released(Key::F1)
            });
            typed
        };
        assert_eq!(type_keys(&mut runtime), "");
        runtime.cx_mut().window_mut().start_text_input(Rect::from_min_size(Vec2::ONE, Vec2::ONE));
        assert_eq!(type_keys(&mut runtime), "wA");
        runtime.cx_mut().window_mut().stop_text_input();
        assert_eq!(type_keys(&mut runtime), "");
    }

    with_display fn the_desktop_gets_title_icon_and_clipboard() {
        let mut runtime = start(small());
        let id = window_id();
        let window = runtime.cx_mut().window_mut();
        window.set_title("Été\0 2");
        window.set_icon(&[1, 2, 3, 255], UVec2::ONE).unwrap();
        window.set_clipboard("naïve 日本").unwrap();
        let own = window.add_cursor(&[255; 16], uvec2(2, 2), uvec2(9, 9)).unwrap();
        for cursor in [Cursor::Text, own, Cursor::Hidden, Cursor::Arrow] {
            runtime.cx_mut().window_mut().set_cursor(cursor);
            runtime.step().unwrap();
        }
        until(&mut runtime, |_| xdotool(&format!("getwindowname {id}")) == "Été 2");
        let icon = run("xprop", &format!("-id {id} -notype 32x _NET_WM_ICON"));
        assert!(String::from_utf8_lossy(&icon).contains("0xff010203"));

        let mut paste = Command::new("xclip");
        let mut paste = paste.args(["-o", "-selection", "clipboard"]).stdout(Stdio::piped()).spawn().unwrap();
        until(&mut runtime, |_| paste.try_wait().unwrap().is_some());
        assert_eq!(paste.wait_with_output().unwrap().stdout, "naïve 日本".as_bytes());

        let mut copy = Command::new("xclip");
        copy.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut copy = Running::start(copy.stdout(Stdio::null()));
        // The last word is Latin-1, as an old program would give it.
        std::io::Write::write_all(&mut copy.child().stdin.take().unwrap(), b"from \xc3\xb6utside: \xe9t\xe9").unwrap();
        until(&mut runtime, |cx| cx.window().clipboard() == "from öutside: \u{fffd}t\u{fffd}");
    }

    with_display fn options_change_a_real_window_and_a_lost_monitor_falls_back() {
        let disk = Disk::holding("{version: 1, monitor: Unplugged, size: [5000, 300]}");
        let mut runtime = disk.game(launch(), PlatformModule::default());
        until(&mut runtime, |cx| cx.window().size() == uvec2(1024, 300));
        let window = runtime.cx_mut().window_mut();
        assert_eq!(window.options().monitor(), Some("Unplugged"), "kept for when it is back");
        assert_eq!(window.monitors().iter().map(|m| m.size).collect::<Vec<_>>(), [uvec2(1024, 768)]);
        window.try_options(window.options().clone().with_size(uvec2(640, 360)), PATIENCE);
        until(&mut runtime, |cx| cx.window().size() == uvec2(640, 360));
        assert!(xdotool(&format!("getwindowgeometry {}", window_id())).contains("640x360"));
        runtime.cx_mut().window_mut().revert_options();
        until(&mut runtime, |cx| cx.window().size() == uvec2(1024, 300));
    }

    with_display fn a_window_manager_goes_full_screen_minimises_and_asks_to_close() {
        let _manager = Running::start(Command::new("openbox").arg("--sm-disable").stderr(Stdio::null()).stdout(Stdio::null()));
        let began = Instant::now();
        while !String::from_utf8_lossy(&run("xprop", "-root _NET_CLIENT_LIST")).contains("window id") {
            assert!(began.elapsed() < PATIENCE);
            std::thread::sleep(Duration::from_millis(20));
        }
        let mut runtime = focused(small());
        xdotool("key alt+Return");
        until(&mut runtime, |cx| cx.window().size() == uvec2(1024, 768));
        xdotool("key alt+Return");
        until(&mut runtime, |cx| cx.window().size() == uvec2(320, 200));
        let window = runtime.cx_mut().window_mut();
        window.try_options(window.options().clone().with_mode(WindowMode::Fullscreen), PATIENCE);
        until(&mut runtime, |cx| cx.window().size() == uvec2(1024, 768));
        runtime.cx_mut().window_mut().revert_options();
        until(&mut runtime, |cx| cx.window().size() == uvec2(320, 200));

        let id = window_id();
        xdotool(&format!("mousemove --window {id} 160 0 mousemove_relative -- 0 -8"));
        xdotool("click --repeat 2 --delay 20 1");
        until(&mut runtime, |cx| cx.window().size().x == 1024);
        for size in [uvec2(400, 240), uvec2(320, 200)] {
            let window = runtime.cx_mut().window_mut();
            window.set_options(window.options().clone().with_size(size));
            until(&mut runtime, |cx| cx.window().size() == size);
        }

        xdotool(&format!("windowminimize {id}"));
        until(&mut runtime, |cx| cx.window().is_minimized() && !cx.window().needs_redraw());
        xdotool(&format!("windowactivate {id}"));
        until(&mut runtime, |cx| cx.window().needs_redraw() && cx.window().is_focused());
        assert_eq!(runtime.cx().window().options().size(), uvec2(320, 200));
        xdotool("key alt+F4");
        until(&mut runtime, Cx::is_quitting);
    }

    with_display fn an_idle_window_sleeps_until_a_real_key_wakes_it() {
        let mut runtime = focused(small().set("window.idle_ms", "600000"));
        runtime.cx_mut().window_mut().set_redraw_on_change(true);
        let typist = std::thread::spawn(|| {
            std::thread::sleep(Duration::from_millis(500));
            xdotool("key q");
        });
        let began = runtime.cx().time().frames();
        while !runtime.cx().input().pressed(Key::Q) {
            runtime.step().unwrap();
        }
        let frames = runtime.cx().time().frames() - began;
        assert!(frames < 40, "a loop that spins makes thousands, and this made {frames}");
        typist.join().unwrap();
    }

    with_display fn a_gamepad_plays_beside_a_real_window() {
        let mut runtime = start(small());
        let pad = VirtualPad::plug_in(runtime.cx_mut().window_mut(), PadKind::Nintendo).unwrap();
        until(&mut runtime, |cx| cx.input().tick().player(0).has_pad());
        pad.press(PadButton::Left);
        assert_eq!(until(&mut runtime, |cx| cx.input().tick().direction() == Vec2::NEG_X), 0);
        assert_eq!(runtime.cx().input().last_device(), Device::Pad(PadKind::Nintendo));
    }

    without_display fn a_ninth_gamepad_waits_for_a_place() {
        let mut runtime = start(launch().headless(true));
        let mut plug_in = |kind| VirtualPad::plug_in(runtime.cx_mut().window_mut(), kind).unwrap();
        let mut eight: Vec<_> = (0..8).map(|_| plug_in(PadKind::Xbox)).collect();
        let _ninth = plug_in(PadKind::Nintendo);
        let mut kinds = || {
            runtime.step().unwrap();
            runtime.cx().input().pads().map(|(_, kind)| kind).collect::<Vec<_>>()
        };
        let mut expected = [PadKind::Xbox; 8];
        assert_eq!(kinds(), expected);
        eight.remove(2);
        expected[2] = PadKind::Nintendo;
        assert_eq!(kinds(), expected);
    }

    without_display fn gamepads_come_play_rumble_and_go() {
        let mut runtime = start(launch().headless(true));
        runtime.cx_mut().input_mut().set_player_count(2);
        let [first, second] = [PadKind::Xbox, PadKind::PlayStation]
            .map(|kind| VirtualPad::plug_in(runtime.cx_mut().window_mut(), kind).unwrap());
        runtime.step().unwrap();
        let kinds: Vec<_> = runtime.cx().input().pads().map(|(_, kind)| kind).collect();
        assert_eq!(kinds, [PadKind::Xbox, PadKind::PlayStation]);
        for &button in PadButton::ALL {
            second.tap(button);
            runtime.step().unwrap();
            let tick = runtime.cx().input().tick();
            let pressed: Vec<_> = PadButton::ALL.iter().filter(|b| tick.player(1).pressed(**b)).collect();
            assert_eq!((pressed, tick.held(button)), (vec![&button], false));
        }

        runtime.cx_mut().input_mut().rumble(1, Rumble::motors(1.0, 0.0, 30.0));
        first.set_stick(Stick::Left, Vec2::NEG_Y);
        runtime.step().unwrap();
        assert_eq!((first.motors(), second.motors()), ((0.0, 0.0), (1.0, 0.0)));
        assert_eq!(runtime.cx().input().tick().direction(), Vec2::NEG_Y);

        runtime.cx_mut().input_mut().rumble(1, Rumble::STOP);
        drop(first);
        runtime.step().unwrap();
        let tick = runtime.cx().input().tick();
        assert!(tick.released(Action::UP) && !tick.player(0).has_pad() && tick.player(1).has_pad());
        assert_eq!(second.motors(), (0.0, 0.0));

        let _back = VirtualPad::plug_in(runtime.cx_mut().window_mut(), PadKind::Xbox).unwrap();
        runtime.step().unwrap();
        assert!(runtime.cx().input().tick().player(0).has_pad());
    }
}
