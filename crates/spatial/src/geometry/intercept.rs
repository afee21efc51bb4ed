//! Aiming at a moving target.

use glam::Vec2;

/// Where and when a shot meets its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interception {
    /// The point to aim at.
    pub point: Vec2,
    /// The time until they meet.
    pub time: f32,
}

/// The earliest meeting of a shot fired now from `from` at `speed` with a target that keeps
/// its velocity. `None` if the target gets away.
pub fn intercept(from: Vec2, speed: f32, target: Vec2, velocity: Vec2) -> Option<Interception> {
    let (offset, drift) = ((target - from).as_dvec2(), velocity.as_dvec2());
    let a = drift.length_squared() - f64::from(speed) * f64::from(speed);
    let (half_b, c) = (offset.dot(drift), offset.length_squared());
    // This form of the smaller positive root also holds when both are equally fast (a = 0).
    let time =
        if c == 0.0 { 0.0 } else { (c / ((half_b * half_b - a * c).sqrt() - half_b)) as f32 };
    (time >= 0.0 && time.is_finite())
        .then(|| Interception { point: target + velocity * time, time })
}
