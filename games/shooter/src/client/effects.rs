//! Explosions, sparks, points that float up, and the shaking of the screen.

use engine::prelude::*;

use super::art::{Art, CYAN, EMBER, GOLD, GREEN, clock};
use crate::rules::{Cue, FULL_CHARGE, Happening, Kind, Weapon};

#[derive(Clone, Copy)]
enum Look {
    Explosion { scale: f32 },
    Spark(Color),
    Points(u32),
}

struct Effect {
    look: Look,
    at: Vec2,
    velocity: Vec2,
    /// In seconds; it shows from 0 on.
    age: f32,
    life: f32,
}

/// How hard the screen shakes, in pixels.
struct Shake(f32);

impl Service for Shake {}

pub(super) fn shake(cx: &Cx) -> Vec2 {
    let (strength, time) = (cx.try_service::<Shake>().map_or(0.0, |shake| shake.0), clock(cx));
    vec2((time * 71.0).sin(), (time * 93.0).cos()) * strength
}

pub(super) struct Effects {
    live: Vec<Effect>,
    rng: Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self { live: Vec::with_capacity(1024), rng: Rng::new(0) }
    }
}

impl Effects {
    fn add(&mut self, look: Look, at: Vec2, velocity: Vec2, delay: f32, life: f32) {
        if self.live.len() < self.live.capacity() {
            self.live.push(Effect { look, at, velocity, age: -delay, life });
        }
    }

    fn sparks(&mut self, at: Vec2, count: u32, speed: f32, color: Color) {
        for _ in 0..count {
            let (velocity, life) =
                (self.rng.direction() * self.rng.range(0.2..1.0) * speed, self.rng.range(0.2..0.7));
            self.add(Look::Spark(color), at, velocity, 0.0, life);
        }
    }

    fn explode(&mut self, at: Vec2, count: u8, radius: f32) {
        for index in 0..count {
            let (offset, scale) =
                (self.rng.direction() * self.rng.f32() * radius, self.rng.range(0.9..1.2));
            self.add(
                Look::Explosion { scale },
                at + offset,
                vec2(-30.0, 0.0),
                f32::from(index) * 0.045,
                0.45,
            );
        }
        self.sparks(at, 10 + 5 * u32::from(count), 150.0 + radius * 5.0, EMBER);
    }

    /// Shows a cue, and gives how hard it shakes the screen.
    fn show(&mut self, Cue { what, at }: Cue) -> f32 {
        match what {
            Happening::Hit => self.sparks(at, 4, 110.0, CYAN),
            Happening::Collected(_) => self.sparks(at, 24, 130.0, GOLD),
            Happening::ShieldBroke => self.sparks(at, 40, 200.0, GREEN),
            Happening::ShipLost => self.explode(at, 7, 16.0),
            Happening::Destroyed { kind, points } => {
                let (count, radius) = if kind == Kind::Boss { (36, 46.0) } else { (1, 0.0) };
                self.explode(at, count, radius);
                self.add(Look::Points(points), at, vec2(0.0, -40.0), 0.1, 0.8);
            }
            _ => {}
        }
        match what {
            Happening::Destroyed { kind: Kind::Boss, .. } => 9.0,
            Happening::ShipLost | Happening::ShieldBroke => 5.0,
            Happening::Fired(Weapon::Beam(FULL_CHARGE)) => 2.0,
            Happening::Destroyed { .. } => 1.0,
            _ => 0.0,
        }
    }
}

impl Module for Effects {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|effects, cx, cue: &Cue| {
            let shake = cx.service_mut::<Shake>()?;
            shake.0 = shake.0.max(effects.show(*cue));
            Ok(())
        });
        cx.provide(Shake(0.0))
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let dt = if cx.time().is_paused() { 0.0 } else { cx.dt() };
        let shake = cx.service_mut::<Shake>()?;
        shake.0 = (shake.0 - 9.0 * dt).max(0.0);
        self.live.retain_mut(|effect| {
            effect.age += dt;
            effect.at += effect.velocity * dt;
            effect.velocity *= 1.0 - 2.5 * dt;
            effect.age < effect.life
        });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let art = cx.stock::<Art>();
        g.translate(shake(cx));
        for &Effect { look, at, velocity, age, life } in
            self.live.iter().filter(|effect| effect.age >= 0.0)
        {
            let left = 1.0 - age / life;
            match look {
                Look::Explosion { scale } => {
                    g.sprite(art.glow, at)
                        .scale(scale * 2.0)
                        .tint(EMBER.with_alpha(left * left))
                        .blend(Blend::Add);
                    g.frame(art.explosion, (age / life * 10.0) as usize, at).scale(scale);
                }
                Look::Spark(color) => {
                    g.line(
                        at,
                        at - velocity * 0.025,
                        1.0,
                        color.lerp(Color::WHITE, left * left).with_alpha(left * 2.0),
                    );
                }
                Look::Points(points) => {
                    g.text(points, at)
                        .size(8.0)
                        .bold()
                        .centered()
                        .color(GOLD.with_alpha(left * 2.0));
                }
            }
        }
    }
}
