//! Video options, changed live. A change goes back by itself unless it is confirmed, in case it
//! left the screen black.
use std::time::Duration;

use engine::prelude::*;

struct Options;

/// The choice after `current`, going round.
fn next<T: Copy + PartialEq>(choices: &[T], current: T) -> T {
    let at = choices.iter().position(|choice| *choice == current).map_or(0, |at| at + 1);
    choices[at % choices.len()]
}

fn changed_by(key: Key, window: &engine::platform::Window) -> Option<VideoOptions> {
    use WindowMode::{Borderless, Fullscreen, Windowed};
    let now = window.options();
    let sizes = [uvec2(960, 540), uvec2(1280, 720), uvec2(1920, 1080)];
    let same = now.clone();
    Some(match key {
        Key::Digit1 => same.with_mode(next(&[Windowed, Borderless, Fullscreen], now.mode())),
        Key::Digit2 => same.with_size(next(&sizes, now.size())),
        Key::Digit3 => same.with_vsync(!now.vsync()),
        Key::Digit4 => same.with_frame_cap(next(&[None, Some(30), Some(120)], now.frame_cap())),
        Key::Digit5 => same.with_ui_scale(next(&[1.0, 1.25, 1.5], now.ui_scale())),
        Key::Digit6 => {
            let monitors = window.monitors();
            let names = monitors.iter().map(|monitor| Some(monitor.name.as_str()));
            same.with_monitor(next(&names.chain([None]).collect::<Vec<_>>(), now.monitor()))
        }
        _ => return None,
    })
}

impl Module for Options {
    fn update(&mut self, cx: &mut Cx) -> Result {
        let pressed = Key::ALL.iter().copied().find(|key| cx.input().pressed(*key));
        let window = cx.window_mut();
        match pressed {
            Some(Key::Enter) => window.confirm_options(),
            Some(Key::Escape) => window.revert_options(),
            other => {
                if let Some(options) = other.and_then(|key| changed_by(key, window)) {
                    window.try_options(options, Duration::from_secs(10));
                }
            }
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let options = cx.window().options();
        let size = 44.0 * options.ui_scale();
        g.clear(Color::hex(0x161a26));
        let lines = [
            format_args!("1  Mode: {:?}", options.mode()),
            format_args!("2  Size: {} x {}", options.size().x, options.size().y),
            format_args!("3  Vsync: {}", if options.vsync() { "on" } else { "off" }),
            format_args!("4  Frame cap: {} (0 is none)", options.frame_cap().unwrap_or(0)),
            format_args!("5  UI scale: {}", options.ui_scale()),
            format_args!("6  Monitor: {}", options.monitor().unwrap_or("primary")),
        ];
        for (row, line) in lines.into_iter().enumerate() {
            g.text(line, vec2(160.0, 120.0 + 1.7 * size * row as f32)).size(size);
        }
        if let Some(seconds) = cx.window().seconds_to_revert() {
            let question = format_args!("Enter keeps this. Going back in {}", seconds.ceil());
            g.text(question, vec2(160.0, 900.0)).size(size).color(Color::GOLD);
        }
    }
}

fn main() -> Result {
    App::new("Window options").run(Options)
}
