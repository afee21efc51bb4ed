//! A real window on a private X server, whose screen is read from its frame buffer file.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use engine_core::{Canvas, Color, Cx, Launch, Module, Result, Runtime};
use engine_input::{InputCx, InputEvent, InputModule, MouseButton};
use engine_platform::{ManualEvents, PlatformEvent, PlatformModule};
use engine_render::RenderModule;
use engine_render::prelude::*;
use engine_resource::{Handle, ResourceCx};
use engine_spatial::{IRect, Rect};
use engine_sprite::Image;
use glam::{IVec2, uvec2, vec2};
use xtask_testing::Desktop;

use crate::support::*;

struct Flag(Handle<Image>);

impl Module for Flag {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let halves =
            Image::from_fn(8, 8, |_, y| if y < 4 { Color::RED } else { Color::GREEN }.to_array());
        self.0 = cx.assets_mut().insert("halves", halves);
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::BLUE);
        for _ in 0..300 {
            g.sprite(self.0, vec2(75.0, 75.0));
        }
        g.clip(Rect::new(0.0, 0.0, 50.0, 25.0));
        g.circle(vec2(0.0, 0.0), 500.0, Color::ORANGE);
    }
}

/// SDL reads the display from the environment, so the test runs itself again with one.
fn check_window(test: &str, asked: &str, used: &str, environment: &[(&str, &str)]) {
    let Some(file) = std::env::var_os("TEST_SCREEN_FILE") else {
        let desktop = Desktop::sized(320, 240);
        let status = desktop
            .host(&mut Command::new(std::env::current_exe().unwrap()))
            .args(["--exact", test, "--nocapture"])
            .env("TEST_SCREEN_FILE", desktop.screen_file())
            .envs(environment.iter().copied())
            .status();
        assert!(status.unwrap().success() && desktop.screen_file().with_file_name("seen").exists());
        return;
    };
    let launch = Launch::new("flag").set("render.backend", asked).set("window.size", "[320, 240]");
    let mut runtime = runtime(launch.set("render.width", "100").set("render.height", "100"));
    runtime.add(Flag(Handle::NONE));
    runtime.start().unwrap();
    assert_eq!(runtime.cx().capabilities().backend, used);
    let (file, deadline) = (Path::new(&file), Instant::now() + Duration::from_secs(60));
    let wanted = [Color::BLACK, Color::ORANGE, Color::BLUE, Color::BLUE, Color::RED, Color::GREEN];
    loop {
        runtime.step().unwrap();
        let screen = xtask_testing::Picture::read(file);
        let seen = [(20, 30), (100, 30), (220, 30), (100, 210), (220, 172), (220, 188)]
            .map(|(x, y)| screen.pixel(x, y))
            .map(|[r, g, b]| Color::rgb(r, g, b));
        if seen == wanted {
            break;
        }
        assert!(Instant::now() < deadline, "the screen shows {seen:?}");
        std::thread::sleep(Duration::from_millis(20));
    }
    check_at(&runtime.cx_mut().renderer_mut().screenshot().unwrap(), 100, 30, Color::ORANGE);
    runtime.shutdown().unwrap();
    std::fs::write(file.with_file_name("seen"), "").unwrap();
}

struct Button;

const BUTTON: Rect = Rect::new(300.0, 800.0, 60.0, 60.0);

impl Module for Button {
    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.rect(BUTTON, Color::WHITE);
    }
}

#[test]
fn a_click_on_what_is_seen_hits_it_at_any_display_scale() {
    let events = ManualEvents::default();
    let mut runtime = Runtime::new(headless("software"));
    runtime.add(InputModule::default());
    runtime.add(PlatformModule::with_source(events.clone()));
    runtime.add(RenderModule::default());
    runtime.add(Button);
    runtime.start().unwrap();
    for density in [1.25, 1.5, 2.0] {
        for pixels in [uvec2(0, 0), uvec2(800, 0), (vec2(128.0, 120.0) * density).as_uvec2()] {
            events.push(PlatformEvent::resized(pixels, density, density));
            runtime.step().unwrap();
        }
        let picture = runtime.cx_mut().renderer_mut().screenshot().unwrap();
        let cells = IRect::from_min_size(IVec2::ZERO, picture.size().as_ivec2()).cells();
        let white = cells.filter(|at| picture.pixel(at.x as u32, at.y as u32) == Some([255; 4]));
        let position = Rect::around(white.map(|at| at.as_vec2() + 0.5)).center() / density;
        let click = InputEvent::mouse(MouseButton::Left, true, position, 1);
        events.push(PlatformEvent::Input(click));
        runtime.step().unwrap();
        let pointer = runtime.cx().input().pointer();
        assert!(pointer.distance(BUTTON.center()) < 10.0, "{pointer} at {density}");
    }
}

#[test]
fn a_window_draws_through_opengl() {
    check_window("window::a_window_draws_through_opengl", "auto", "gl", &[]);
}

#[test]
fn software_takes_over_when_opengl_is_too_old() {
    let old = [("MESA_GL_VERSION_OVERRIDE", "2.1")];
    check_window("window::software_takes_over_when_opengl_is_too_old", "gl", "software", &old);
}
