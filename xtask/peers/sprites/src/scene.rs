//! The work that every contender does.

use engine_core::Rng;
use engine_core::glam::{Vec2, vec2};

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const SIDE: u32 = 16;

/// Sprites that bounce about the screen. Sprite `n` shows image `n % images`.
pub struct Scene {
    /// Of their top left corners.
    pub positions: Vec<Vec2>,
    velocities: Vec<Vec2>,
}

impl Scene {
    const ROOM: Vec2 = vec2((WIDTH - SIDE) as f32, (HEIGHT - SIDE) as f32);

    pub fn new(sprites: usize) -> Self {
        let mut rng = Rng::new(1);
        let mut random = || vec2(rng.f32(), rng.f32());
        let positions = (0..sprites).map(|_| random() * Self::ROOM).collect();
        Self { positions, velocities: (0..sprites).map(|_| random() * 4.0 - 2.0).collect() }
    }

    pub fn advance(&mut self) {
        for (position, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            let next = *position + *velocity;
            let outside = next.cmplt(Vec2::ZERO) | next.cmpgt(Self::ROOM);
            *velocity = Vec2::select(outside, -*velocity, *velocity);
            *position += *velocity;
        }
    }
}

/// Straight RGBA of image `index`: no pixel is opaque, and none is fully transparent.
pub fn image(index: usize) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        [(x * 16) as u8, (y * 16) as u8, 255 - index as u8 * 32, (96 + 4 * (x + y)) as u8]
    };
    (0..SIDE * SIDE).flat_map(|at| pixel(at % SIDE, at / SIDE)).collect()
}

/// Stops the benchmark unless two RGBA pictures show the same thing, and show something.
pub fn check_same(row: &str, ours: &[u8], theirs: &[u8]) {
    assert_eq!(ours.len(), theirs.len(), "{row}: the pictures differ in size");
    let mean = |value: &dyn Fn(usize) -> u8| {
        let colors = (0..ours.len()).filter(|at| at % 4 != 3);
        colors.map(|at| f64::from(value(at))).sum::<f64>() / (ours.len() as f64 * 0.75)
    };
    let (level, apart) = (mean(&|at| ours[at]), mean(&|at| ours[at].abs_diff(theirs[at])));
    assert!(
        level > 40.0 && apart < 3.0,
        "{row}: the pictures average {level}, and differ by {apart}"
    );
}
