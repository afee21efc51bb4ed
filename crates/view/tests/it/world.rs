use std::time::Duration;

use engine_core::{Canvas, Color, Cx, Launch, Module, Runtime, allocations};
use engine_ecs::{EcsModule, Transform, WorldCx};
use engine_events::{EventsCx, EventsModule};
use engine_render::{Draw, RenderCx, RenderModule};
use engine_resource::{Handle, ResourceModule};
use engine_scene::{
    Burst, ParticleEffect, SceneChange, SceneCx, SceneModule, SceneWorld, Spread, Transition,
};
use engine_spatial::Rect;
use engine_sprite::Image;
use engine_view::{Particles, ViewCx, ViewModule};
use glam::vec2;
use tempfile::TempDir;

const TICK: Duration = Duration::from_nanos(16_666_667);
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

struct Root;

impl Module for Root {
    fn load(&mut self, cx: &mut Cx) -> engine_core::Result {
        cx.scenes_mut().register("banner", || Banner).set_default("main");
        Ok(())
    }
}

struct Banner;

impl Module for Banner {
    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.rect(Rect::new(0.0, 0.0, 100.0, 10.0), Color::BLUE);
    }
}

/// A 100x100 screen. `dot.png` is red and 4x4; `flip.yaml` is red and then blue, for 0.5 s each.
fn start(scene: &str) -> (Runtime, TempDir) {
    let data = TempDir::new().unwrap();
    let write = |path: &str, text: &str| {
        std::fs::write(data.path().join(path), format!("version: 1\n{text}")).unwrap();
    };
    std::fs::create_dir(data.path().join("scenes")).unwrap();
    write("scenes/main.yaml", &format!("background: \"#000000\"\n{scene}"));
    write("flip.yaml", "image: flip.png\ncell: [4, 4]\nfps: 2");
    write("puff.yaml", "rate: 600\nlife: 0.5\nspeed: 10\nsize: 6\ncolor: \"#ff0000\"");
    Image::filled(4, 4, RED).save_png(data.path().join("dot.png")).unwrap();
    let flip = Image::from_fn(8, 4, |x, _| if x < 4 { RED } else { BLUE });
    flip.save_png(data.path().join("flip.png")).unwrap();
    let launch = Launch::new("test")
        .headless(true)
        .set("resource.dir", data.path().to_str().unwrap())
        .set("render.backend", "software")
        .set("render.filter", "nearest")
        .set("render.width", "100")
        .set("render.height", "100");
    let mut runtime = Runtime::new(launch);
    runtime.add(EventsModule::default());
    runtime.add(ResourceModule::default());
    runtime.add(EcsModule::default());
    runtime.add(engine_physics::PhysicsModule::default());
    runtime.add(SceneModule::default());
    runtime.add(RenderModule::default());
    runtime.add(ViewModule::default());
    runtime.add(Root);
    runtime.start().unwrap();
    run(&mut runtime, 1);
    (runtime, data)
}

fn run(runtime: &mut Runtime, ticks: u32) {
    (0..ticks).for_each(|_| runtime.step().unwrap());
}

fn pixel(runtime: &mut Runtime, x: u32, y: u32) -> [u8; 4] {
    runtime.cx_mut().renderer_mut().screenshot().unwrap().pixel(x, y).unwrap()
}

/// The middle of the red pixels in row 50.
fn red_x(runtime: &mut Runtime) -> f32 {
    let picture = runtime.cx_mut().renderer_mut().screenshot().unwrap();
    let red: Vec<u32> = (0..100).filter(|&x| picture.pixel(x, 50) == Some(RED)).collect();
    (red[0] + red[red.len() - 1] + 1) as f32 / 2.0
}

#[test]
fn motion_is_drawn_between_ticks_and_a_teleport_is_not() {
    let (mut runtime, _data) = start(
        "entities:\n  dot: {position: [0, 50], sprite: dot.png, velocity: {linear: [1200, 0]}}",
    );
    let dot = runtime.cx().world().named("dot").unwrap();
    runtime.cx_mut().time_mut().set_scale(1.5);
    runtime.frame(TICK).unwrap();
    let (now, alpha) =
        (runtime.cx().world().get::<Transform>(dot).unwrap().position.x, runtime.cx().alpha());
    assert!((0.2..0.8).contains(&alpha));
    assert!((red_x(&mut runtime) - (now - 20.0 * (1.0 - alpha))).abs() <= 0.6);
    runtime.cx_mut().world_mut().teleport(dot, vec2(90.0, 50.0));
    runtime.cx_mut().time_mut().set_scale(0.05);
    runtime.frame(TICK).unwrap();
    assert_eq!(red_x(&mut runtime), 90.0);
}

#[test]
fn a_step_just_past_the_teleport_distance_is_not_smoothed() {
    for (step, is_smoothed) in [(127.5, true), (128.5, false)] {
        let velocity = format!("velocity: {{linear: [{}, 0]}}", step * 60.0);
        let (mut runtime, _data) =
            start(&format!("entities:\n  dot: {{position: [0, 50], sprite: dot.png, {velocity}}}"));
        let dot = runtime.cx().world().named("dot").unwrap();
        runtime.cx_mut().time_mut().set_scale(1.5);
        runtime.frame(TICK).unwrap();
        let now = runtime.cx().world().get::<Transform>(dot).unwrap().position;
        let drawn = engine_view::ViewCx::drawn_at(runtime.cx(), dot).unwrap().position;
        assert_eq!(drawn != now, is_smoothed, "a step of {step}");
    }
}

#[test]
fn what_has_just_left_the_screen_or_shrunk_is_drawn_on_its_way() {
    struct Change(Transform);
    impl Module for Change {
        fn fixed_update(&mut self, cx: &mut Cx) -> engine_core::Result {
            let dot = cx.world().named("dot").unwrap();
            cx.world_mut().insert(dot, self.0);
            Ok(())
        }
    }
    let far = Transform::at(vec2(-300.0, 50.0));
    let leaps = (Transform::at(vec2(50.0, 50.0)), Transform::at(vec2(170.0, 50.0)));
    for (before, now) in [leaps, (far.with_scale(vec2(400.0, 1.0)), far)] {
        let (mut runtime, _data) = start("entities:\n  dot: {sprite: dot.png}");
        runtime.add(Change(before));
        run(&mut runtime, 2);
        runtime.module_mut::<Change>().unwrap().0 = now;
        runtime.cx_mut().time_mut().set_scale(1.25);
        runtime.frame(TICK).unwrap();
        assert_eq!(pixel(&mut runtime, 80, 50), RED, "at {}", runtime.cx().alpha());
    }
}

#[test]
fn a_frozen_level_stands_still_and_is_drawn_under_all_of_the_scene_above() {
    let scene = "
entities:
  flip: {position: [50, 50], sprite: flip.yaml, animation: {}}
  high: {position: [50, 5], sprite: {image: dot.png, layer: 900}}
  smoke: {position: [20, 80], emitter: puff.yaml}";
    let (mut runtime, _data) = start(scene);
    run(&mut runtime, 10);
    assert_eq!(pixel(&mut runtime, 50, 5), RED);
    runtime.cx_mut().push_scene("banner").unwrap();
    run(&mut runtime, 2);
    let before = runtime.cx_mut().renderer_mut().screenshot().unwrap();
    run(&mut runtime, 25);
    assert_eq!(runtime.cx_mut().renderer_mut().screenshot().unwrap().pixels(), before.pixels());
    assert_eq!(
        [(50, 5), (50, 50), (20, 80)].map(|(x, y)| pixel(&mut runtime, x, y)),
        [BLUE, RED, RED]
    );
    runtime.cx_mut().pop_scene();
    run(&mut runtime, 25);
    assert_eq!(pixel(&mut runtime, 50, 50), BLUE);
    runtime.cx_mut().switch_scene("banner").unwrap();
    run(&mut runtime, 2);
    assert_eq!(runtime.cx().view().particle_count(), 0, "particles go with their scene");
}

#[test]
fn the_camera_keeps_to_its_bounds_and_leaves_the_screen_alone() {
    let scene = "
entities:
  hero: {position: [1010, 1050], sprite: dot.png}
  camera: {tracking_camera: {target: hero, bounds: {min: [1000, 1000], max: [2000, 2000]}}}
  badge: {screen: true, position: [90, 10], panel: {size: [4, 4], color: \"#0000ff\"}}";
    let (mut runtime, _data) = start(scene);
    assert_eq!((red_x(&mut runtime), pixel(&mut runtime, 90, 10)), (10.0, BLUE));
}

#[test]
fn what_is_out_of_sight_is_not_drawn() {
    let scene = "prefabs: {dot: {sprite: dot.png}, big: {sprite: dot.png, scale: 30}}";
    let (mut runtime, _data) = start(scene);
    runtime.cx_mut().spawn("big", vec2(-50.0, 50.0)).unwrap();
    run(&mut runtime, 1);
    let alone = format!("{:?}", runtime.cx().renderer().stats());
    for index in 0..2000 {
        runtime.cx_mut().spawn("dot", vec2(120.0 + index as f32, 50.0)).unwrap();
    }
    run(&mut runtime, 1);
    assert_eq!(format!("{:?}", runtime.cx().renderer().stats()), alone);
    assert_eq!(pixel(&mut runtime, 5, 50), RED, "what reaches in from outside is");
}

#[test]
fn lights_cast_shadows_and_the_debug_view_shows_colliders() {
    let scene = "
lighting: {ambient: \"#000000\", shadows: true}
entities:
  ground: {panel: \"#ffffff\"}
  lamp: {position: [50, 50], light: 80}
  wall: {position: [65, 50], collider: {shape: {box: [5, 21]}}}";
    let (mut runtime, _data) = start(scene);
    assert!(pixel(&mut runtime, 25, 50)[0] > 150);
    assert_eq!(pixel(&mut runtime, 75, 50), BLACK);
    runtime.cx_mut().push_scene("banner").unwrap();
    run(&mut runtime, 3);
    assert_eq!(pixel(&mut runtime, 75, 50), BLACK, "a frozen wall keeps its shadow");
    runtime.cx_mut().view_mut().set_debugging(true);
    run(&mut runtime, 1);
    assert!(
        (61..69).any(
            |x| matches!(pixel(&mut runtime, x, 50), [r, g, _, _] if g > r.saturating_add(60))
        )
    );
}

#[test]
fn a_curtain_closes_over_the_scene() {
    let (mut runtime, _data) = start("entities:\n  ground: {panel: \"#ff0000\"}");
    let wipe = Transition::new(engine_scene::TransitionKind::Wipe, 1.0);
    runtime.cx_mut().change_scene(SceneChange::Restart, Some(wipe)).unwrap();
    run(&mut runtime, 30);
    assert_eq!([40, 60].map(|x| pixel(&mut runtime, x, 50)), [BLACK, RED]);
}

#[test]
fn a_steady_frame_allocates_nothing_and_particles_leave_the_hash_alone() {
    let scene = "
lighting: {shadows: true}
prefabs: {spark: {emitter: puff.yaml, sprite: flip.yaml, animation: {}, light: 9, timer: {seconds: 0.2, do: despawn}}}
entities:
  gun: {position: [50, 50], timer: {seconds: 0.1, repeat: true, do: {spawn: spark}}, text: \"Score {0}\"}";
    let ((mut runtime, _data), (mut plain, _other)) = (start(scene), start(scene));
    run(&mut runtime, 60);
    let before = allocations();
    for _ in 0..60 {
        runtime.cx_mut().fire(Burst::new(Handle::of("puff.yaml"), vec2(10.0, 10.0)).count(20));
        run(&mut runtime, 1);
    }
    assert_eq!(allocations() - before, 0);
    run(&mut plain, 120);
    assert!(runtime.cx().view().particle_count() > plain.cx().view().particle_count() + 400);
    assert_eq!(runtime.state_hash(), plain.state_hash());
}

#[test]
fn a_pool_holds_its_capacity_and_empties_in_time() {
    let mut effect = ParticleEffect::default();
    (effect.capacity, effect.life) = (100_000, Spread(1.0, 2.0));
    let mut particles = Particles::new(&effect);
    let before = allocations();
    particles.burst(&Burst::new(Handle::NONE, vec2(0.0, 0.0)).count(u32::MAX));
    particles.update(0.99);
    assert_eq!(particles.len(), 100_000);
    particles.update(0.51);
    assert!((48_000..52_000).contains(&particles.len()));
    particles.update(0.51);
    assert_eq!((particles.len(), allocations() - before), (0, 0));
}
