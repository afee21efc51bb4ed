//! Updates and batches 100,000 particles, with gravity and with colour and size over life, beside
//! macroquad-particles. None is born or dies meanwhile, since the peer's removal is quadratic.
//!
//! The peer updates, uploads and draws in one call, and a software GL would shade its vertices
//! inside it. So its time is taken with a mesh of no triangles, and ours with a back end that does
//! the same upload. Before that, both sides draw a real frame, and must cover about as many pixels.

mod upload;

use std::time::Duration;

use engine_core::glam;
use engine_render::backend::{Backend, SoftwareBackend};
use engine_render::{Draw, Renderer};
use engine_resource::{Assets, Handle};
use engine_scene::{Burst, ParticleArea, ParticleEffect, Spread};
use engine_view::Particles;
use harness::Row;
use macroquad::prelude::*;
use macroquad_particles::{
    ColorCurve, Curve, EmissionShape, Emitter, EmitterConfig, ParticleShape,
};

use crate::upload::Upload;

const COUNT: usize = 100_000;
/// The most that one of the peer's emitters holds.
const PER_EMITTER: usize = 10_000;
const WIDTH: f32 = 1280.0;
const HEIGHT: f32 = 720.0;
const LIFE: f32 = 1000.0;
const SPEED: f32 = 1.0;
const GRAVITY: f32 = 0.1;
/// A round is long enough to hold the pass that our pool makes once a second.
const FRAMES: u32 = 61;

struct Ours {
    particles: Particles,
    renderer: Renderer,
}

impl Ours {
    fn new(backend: impl Backend) -> Self {
        let size = glam::vec2(WIDTH, HEIGHT);
        let mut effect = ParticleEffect::default();
        (effect.capacity, effect.count) = (COUNT as u32, COUNT as u32);
        (effect.life, effect.speed) = (Spread(LIFE, LIFE), Spread(SPEED, SPEED));
        (effect.area, effect.gravity) = (ParticleArea::Box(size), glam::vec2(0.0, GRAVITY));
        effect.size = [2.0, 1.0].into();
        effect.color = [0xffffff, 0xffff00, 0xff0000].map(engine_core::Color::hex).into();
        let mut particles = Particles::new(&effect);
        particles.burst(&Burst::new(Handle::NONE, size / 2.0));
        let (mut assets, mut renderer) =
            (Assets::default(), Renderer::new(Box::new(backend), size.as_uvec2()));
        Particles::add_stock_looks(&mut assets);
        renderer.sync(&assets).expect("the images fit");
        Self { particles, renderer }
    }

    fn frame(&mut self) {
        self.particles.update(1.0 / 60.0);
        self.renderer.begin_frame();
        self.renderer.clear(engine_core::Color::BLACK);
        self.particles.draw(&mut self.renderer);
        self.renderer.end_frame().expect("the frame is batched");
        self.renderer.present(|_, _| {}).expect("the back end takes it");
    }
}

fn round(mut frame: impl FnMut()) -> Duration {
    harness::time(|| (0..FRAMES).for_each(|_| frame())) / FRAMES
}

fn peer() -> Emitter {
    let mut emitter = Emitter::new(EmitterConfig {
        emitting: false,
        amount: PER_EMITTER as u32,
        emission_shape: EmissionShape::Rect { width: WIDTH, height: HEIGHT },
        lifetime: LIFE,
        initial_velocity: SPEED,
        initial_direction_spread: std::f32::consts::TAU,
        gravity: vec2(0.0, GRAVITY),
        size: 1.0, // half its width
        size_curve: Some(Curve { points: vec![(0.0, 1.0), (1.0, 0.5)], ..Curve::default() }),
        colors_curve: ColorCurve { start: WHITE, mid: YELLOW, end: RED },
        ..EmitterConfig::default()
    });
    emitter.emit(vec2(WIDTH, HEIGHT) / 2.0, PER_EMITTER);
    emitter
}

fn draw(emitters: &mut [Emitter]) {
    emitters.iter_mut().for_each(|emitter| emitter.draw(Vec2::ZERO));
}

/// The share of the picture that is lit, with each pixel counted by its red.
fn coverage(pixels: &[u8]) -> f64 {
    pixels.chunks(4).map(|pixel| f64::from(pixel[0]) / 255.0).sum::<f64>()
        / (pixels.len() / 4) as f64
}

async fn measure() {
    let mut ours = Ours::new(SoftwareBackend::new());
    let mut emitters: Vec<Emitter> = (0..COUNT / PER_EMITTER).map(|_| peer()).collect();
    next_frame().await;
    clear_background(BLACK);
    draw(&mut emitters);
    let theirs = coverage(&get_screen_data().bytes);
    ours.frame();
    let own = coverage(ours.renderer.screenshot().expect("there is a frame").pixels());
    assert!(own > 0.2 && (own / theirs - 1.0).abs() < 0.1, "they cover {own} and {theirs}");

    for emitter in &mut emitters {
        emitter.config.shape =
            ParticleShape::CustomMesh { vertices: vec![0.0; 9], indices: vec![] };
        emitter.update_particle_mesh();
    }
    // The peer steps by the length of the last frame, which must be too short to end their lives.
    for _ in 0..3 {
        next_frame().await;
    }
    let rounds = 9;
    assert!(get_frame_time() * ((rounds + 1) * FRAMES) as f32 <= LIFE / 2.0);
    let mut ours = Ours::new(Upload::new());
    let [own, theirs] = harness::alternate(
        rounds as usize,
        [&mut || round(|| ours.frame()), &mut || round(|| draw(&mut emitters))],
    );
    assert_eq!(ours.particles.len(), COUNT);
    let peer = Some(("macroquad-particles", theirs));
    Row { name: "particles", unit: "ms", ours: own, peer, floor: None }.print();
}

fn main() {
    if harness::wanted("particles") {
        let (window_width, window_height) = (WIDTH as i32, HEIGHT as i32);
        let window = Conf { window_width, window_height, sample_count: 0, ..Conf::default() };
        macroquad::Window::from_config(window, measure());
    }
}
