//! Upright square sprites of one image, in great numbers.

use engine_core::Color;
use glam::Vec2;

use crate::backend::Square;
use crate::recorder::Recorder;
use crate::{Particle, Picture, SpritesDraw};

/// Fewer dots become quads, which can share a draw call with what is around them.
const FEWEST: usize = 512;

/// One of many upright, square sprites of the same image: see [`Draw::dots`](crate::Draw::dots).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    /// Its centre.
    pub position: Vec2,
    /// Its width and height.
    pub size: f32,
    /// What the image is multiplied by.
    pub color: Color,
}

#[inline]
pub(crate) fn draw(recorder: &mut Recorder, picture: Picture, dots: impl Iterator<Item = Dot>) {
    if dots.size_hint().0 < FEWEST || !recorder.takes_squares() {
        let particles = dots.map(|Dot { position, size, color }| Particle {
            position,
            size: Vec2::splat(size),
            rotation: 0.0,
            color,
        });
        drop(SpritesDraw::new(Some(recorder), picture, particles));
    } else if let Some(region) = picture.find(recorder) {
        let square =
            |dot: Dot| Square { center: dot.position, side: dot.size, color: dot.color.to_array() };
        recorder.squares(region, dots.map(square));
    }
}
