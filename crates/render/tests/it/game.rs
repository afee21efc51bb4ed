use std::cell::Cell;
use std::rc::Rc;

use engine_core::{Canvas, Color, Cx, Error, Launch, Module, ModuleInfo, Result, Runtime, Setup};
use engine_render::backend::{Backend, Frame, SoftwareBackend, TextureId};
use engine_render::prelude::*;
use engine_render::{RenderError, RenderModule};
use engine_resource::{Handle, ResourceCx};
use engine_spatial::Rect;
use engine_sprite::{Camera, Image};
use glam::{UVec2, Vec2, vec2};

use crate::support::*;

fn small(backend: &str) -> Launch {
    let launch = headless(backend).set("render.width", "8").set("render.height", "4");
    if cfg!(feature = "gl") { launch.set("window.size", "[8, 4]") } else { launch }
}

/// The colours along the top row, one letter each.
fn row(runtime: &mut Runtime) -> String {
    runtime.step().unwrap();
    let picture = runtime.cx_mut().renderer_mut().screenshot().unwrap();
    let letter = |x| match picture.pixel(x, 0).unwrap() {
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        [0, 0, 0, 255] => '.',
        _ => '?',
    };
    (0..8).map(letter).collect()
}

#[derive(Clone, Debug, PartialEq)]
struct Bar(f32, f32, Color);

impl Drawable for Bar {
    fn draw(&self, g: &mut Renderer) {
        g.rect(Rect::new(self.0, 0.0, self.1, 4.0), self.2);
    }
}

/// Has no `draw` hook.
struct Retained;

impl Module for Retained {}

struct Immediate(i32, Bar);

impl Module for Immediate {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().numbered().order(self.0)
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        self.1.draw(g.renderer().unwrap());
        // None of this may reach the next module.
        g.translate(vec2(100.0, 0.0));
        g.set_layer(9);
    }
}

#[test]
fn a_working_set_changes_at_commit_and_lives_with_its_module() {
    let mut runtime = runtime(small("software"));
    runtime.add(Immediate(1, Bar(3.0, 1.0, Color::BLUE)));
    let id = runtime.add(Retained);
    runtime.add(Immediate(-1, Bar(0.0, 1.0, Color::BLUE)));
    runtime.start().unwrap();
    let at_start = runtime.cx().registrations();
    let change = |runtime: &mut Runtime, change: &dyn Fn(&mut engine_render::WorkingSet)| {
        let owner = runtime.cx().owner_of(id).unwrap();
        runtime.cx_mut().on_behalf_of(owner, |cx| change(cx.working_set()));
        row(runtime)
    };
    let runtime = &mut runtime;
    let put = change(runtime, &|set| {
        set.put("ship", Bar(0.0, 5.0, Color::RED));
        set.put(("shot", 1), |g: &mut Renderer| Bar(4.0, 2.0, Color::GREEN).draw(g));
        assert_eq!(set.get("ship"), Some(&Bar(0.0, 5.0, Color::RED)));
        assert_eq!(set.get::<Bar>(("shot", 1)), None);
    });
    assert_eq!(put, "b..b....");
    assert_eq!(change(runtime, &|set| set.commit()), "rrrbgg..");
    assert_eq!(change(runtime, &|set| set.get_mut::<Bar>("ship").unwrap().1 = 7.0), "rrrbgg..");
    assert_eq!(change(runtime, &|set| set.commit()), "rrrbggr.");
    assert_eq!(change(runtime, &|set| set.set_camera(Camera::new(vec2(3.0, 2.0)))), "brrbrggr");
    assert_eq!(runtime.cx().renderer().stats().rebuilt_batches, 0);

    runtime.cx_mut().hide(id);
    assert_eq!(row(runtime), "b..b....");
    runtime.cx_mut().show(id);
    assert_eq!(change(runtime, &|set| assert!(set.remove("ship"))), "brrbrggr");
    assert_eq!(change(runtime, &|set| set.commit_and_clear()), "b..b.gg.");
    assert_eq!(change(runtime, &|set| set.put(7, Bar(0.0, 1.0, Color::RED))), "b..b.gg.");
    assert_eq!(change(runtime, &|set| set.commit()), "br.b....");

    runtime.cx_mut().deactivate(id);
    runtime.step().unwrap();
    assert_eq!(runtime.cx().registrations(), at_start);
    runtime.cx_mut().show(id);
    assert_eq!(row(runtime), "b..b....");
}

/// Uses most of what there is, differently in each frame.
#[derive(Default)]
struct Busy {
    image: Handle<Image>,
    width: u32,
}

impl Module for Busy {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.image = cx
            .assets_mut()
            .insert("art/hero.png", Image::filled(self.width.max(2), 2, Color::GREEN.to_array()));
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let tick = cx.tick();
        let set = cx.working_set();
        (0..20).for_each(|key| set.put(key + tick, Bar(50.0, 1.0, Color::RED)));
        set.commit_and_clear();
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.draw_to(Target::new("map", 4, 4), Color::BLUE, |_| {});
        g.sprite(Target::new("map", 4, 4), vec2(6.0, 2.0));
        g.sprite(self.image, vec2(1.0, 1.0));
        for index in 0..cx.tick() * 5 {
            g.sprite(self.image, vec2(90.0, 0.0)).sort_y(-(index as f32));
            g.circle(vec2(90.0, 0.0), index as f32 / 9.0, Color::RED).outline(1.0).layer(-1);
        }
        g.lights(Color::WHITE, |lights| {
            lights.point(Vec2::ZERO, 9.0, Color::RED);
            lights.block_rect(Rect::new(2.0, 2.0, 1.0, 1.0));
        });
    }
}

#[test]
fn steady_frames_allocate_nothing_even_when_they_are_shown() {
    let _turn = sdl_turn();
    for backend in ["software", "gl"] {
        let mut runtime = runtime(small(backend));
        runtime.add(Busy::default());
        runtime.start().unwrap();
        let mut before = 0;
        for frame in 0..30 {
            if frame == 5 {
                before = engine_core::allocations();
            }
            runtime.step().unwrap();
            runtime.cx_mut().renderer_mut().present(|_, _| {}).unwrap();
        }
        assert_eq!(engine_core::allocations(), before, "on {backend}");
        assert_eq!(row(&mut runtime), "gg..bbbb");
    }
}

#[test]
fn the_last_frame_is_saved_after_the_game_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("last.png");
    let mut runtime = runtime(small("auto").set("render.screenshot", file.to_str().unwrap()));
    runtime.add(Busy::default());
    runtime.start().unwrap();
    assert_eq!(runtime.cx().capabilities().backend, "software");
    assert_eq!(runtime.cx().capabilities().max_texture_size, 16_384);
    runtime.step().unwrap();
    let draw_calls = runtime.cx().renderer().stats().draw_calls as u64;
    runtime.shutdown().unwrap();
    let picture = Image::open(file).unwrap();
    check_at(&picture, 0, 0, Color::GREEN);
    check_at(&picture, 7, 3, Color::BLUE);
    assert!(draw_calls > 0);
    assert_eq!(runtime.report().count("draw_calls"), Some(draw_calls));
}

#[test]
fn what_cannot_work_is_an_error_that_says_why() {
    let fault = |launch: Launch, width| {
        let mut runtime = runtime(launch);
        runtime.add(Busy { width, ..Busy::default() });
        format!("{:#}", runtime.start().and_then(|()| runtime.step()).unwrap_err())
    };
    let error = fault(small("software"), 16_385);
    assert!(error.contains("art/hero.png is 16385x2") && error.contains("16384"), "{error}");
    for (key, value) in [
        ("render.width", "0"),
        ("render.width", "16385"),
        ("render.height", "16385"),
        ("render.sprites", "16777217"),
        ("render.vertices", "16777217"),
    ] {
        let error = fault(small("software").set(key, value), 0);
        assert!(error.contains(&format!("{key} is {value}, but must be")), "{error}");
    }
    let error = fault(small("vulkan"), 0);
    assert!(error.contains("vulkan") && error.contains("software"), "{error}");
    let error =
        fault(small("auto").set("render.enabled", "false").set("render.screenshot", "a.png"), 0);
    assert!(error.contains("render.enabled"), "{error}");
}

#[test]
fn a_disabled_renderer_draws_nothing() {
    let mut runtime = runtime(small("gl").set("render.enabled", "false"));
    runtime.add(Busy::default());
    runtime.start().unwrap();
    runtime.step().unwrap();
    assert_eq!(runtime.cx().renderer().stats().draw_calls, 0);
}

/// A game's own back end, which counts the passes that reach the screen.
struct Counting(SoftwareBackend, Rc<Cell<usize>>);

impl Backend for Counting {
    fn name(&self) -> &'static str {
        "counting"
    }

    fn max_texture_size(&self) -> u32 {
        256
    }

    fn create_texture(&mut self, id: TextureId, size: UVec2) {
        assert!(size.max_element() <= 256);
        self.0.create_texture(id, size);
    }

    fn write_texture(&mut self, id: TextureId, at: UVec2, size: UVec2, pixels: &[u8]) {
        self.0.write_texture(id, at, size, pixels);
    }

    fn read_texture(&mut self, id: TextureId) -> std::result::Result<Vec<u8>, RenderError> {
        self.0.read_texture(id)
    }

    fn destroy_texture(&mut self, id: TextureId) {
        self.0.destroy_texture(id);
    }

    fn draw(&mut self, frame: &Frame<'_>) -> std::result::Result<(), RenderError> {
        self.1.set(self.1.get() + frame.passes.iter().filter(|pass| pass.size.x == 8).count());
        self.0.draw(frame)
    }

    fn present(&mut self, show: &mut dyn FnMut(&[u8], UVec2)) {
        self.0.present(show);
    }
}

#[test]
fn a_games_own_back_end_gets_only_the_headless_frames_that_are_read() {
    let passes = Rc::new(Cell::new(0));
    let counter = passes.clone();
    let module =
        RenderModule::with_backend(move |_| Ok(Counting(SoftwareBackend::new(), counter.clone())));
    let mut runtime = runtime_with(small("auto"), module);
    runtime.add(Busy::default());
    runtime.start().unwrap();
    assert_eq!(runtime.cx().capabilities().backend, "counting");
    (0..5).for_each(|_| runtime.step().unwrap());
    assert_eq!(passes.get(), 0);
    assert_eq!(row(&mut runtime), "gg..bbbb");
    assert_eq!(passes.get(), 2, "the light map and the screen");

    let broken = RenderModule::with_backend(|_| Err::<Counting, _>(Error::msg("no driver")));
    let mut runtime = runtime_with(small("auto"), broken);
    runtime.start().unwrap();
    assert_eq!(runtime.cx().capabilities().backend, "software");
}
