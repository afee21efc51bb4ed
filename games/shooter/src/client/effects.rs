//! Explosions, sparks, points that float up, and the shaking of the screen.

use engine::prelude::*;

use super::art::{CYAN, EMBER, GOLD, GREEN, clock};
use crate::rules::{Cue, FULL_CHARGE, Happening, Kind, Weapon};

/// Seconds for which points show.
const POINTS_LIFE: f32 = 0.9;

/// How hard the screen shakes, in pixels.
struct Shake(f32);

impl Service for Shake {}

pub(super) fn shake(cx: &Cx) -> Vec2 {
    let (strength, time) = (cx.try_service::<Shake>().map_or(0.0, |shake| shake.0), clock(cx));
    vec2((time * 71.0).sin(), (time * 93.0).cos()) * strength
}

fn jolt(what: Happening) -> f32 {
    match what {
        Happening::Destroyed { kind: Kind::Boss, .. } => 9.0,
        Happening::ShipLost | Happening::ShieldBroke => 5.0,
        Happening::Fired(Weapon::Beam(FULL_CHARGE)) => 2.0,
        Happening::Destroyed { .. } => 1.0,
        _ => 0.0,
    }
}

pub(super) struct Effects {
    spark: Handle<ParticleEffect>,
    blast: Handle<ParticleEffect>,
    flash: Handle<ParticleEffect>,
    /// How many, where and when.
    points: RingBuffer<(u32, Vec2, f32)>,
}

impl Default for Effects {
    fn default() -> Self {
        let none = Handle::NONE;
        Self { spark: none, blast: none, flash: none, points: RingBuffer::new(32) }
    }
}

impl Effects {
    fn show(&mut self, cx: &mut Cx, Cue { what, at }: Cue) {
        let sparks = |count: u32, color: Color| Burst::new(self.spark, at).count(count).tint(color);
        let explode = |cx: &mut Cx, count: u32, reach: f32| {
            cx.fire(
                Burst::new(self.blast, at).count(count).power(reach).velocity(vec2(-25.0, 0.0)),
            );
            cx.fire(Burst::new(self.flash, at));
            cx.fire(sparks(10 + 5 * count, EMBER).power(1.0 + reach / 10.0));
        };
        match what {
            Happening::Hit => cx.fire(sparks(4, CYAN)),
            Happening::Collected(_) => cx.fire(sparks(24, GOLD)),
            Happening::ShieldBroke => cx.fire(sparks(40, GREEN).power(1.4)),
            Happening::ShipLost => explode(cx, 7, 8.0),
            Happening::Destroyed { kind: Kind::Boss, .. } => explode(cx, 48, 24.0),
            Happening::Destroyed { .. } => explode(cx, 1, 1.0),
            _ => {}
        }
        if let Happening::Destroyed { points, .. } = what {
            self.points.push((points, at, clock(cx)));
        }
    }
}

impl Module for Effects {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        self.spark = cx.load("effects/spark.yaml")?;
        self.blast = cx.load("effects/blast.yaml")?;
        self.flash = cx.load("effects/flash.yaml")?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|effects, cx, cue: &Cue| {
            effects.show(cx, *cue);
            let shake = cx.service_mut::<Shake>()?;
            shake.0 = shake.0.max(jolt(cue.what));
            Ok(())
        });
        cx.provide(Shake(0.0))
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let shake = cx.service_mut::<Shake>()?;
        shake.0 = (shake.0 - 9.0 * Time::TICK).max(0.0);
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        for &(points, at, since) in self.points.iter() {
            let left = 1.0 - (clock(cx) - since) / POINTS_LIFE;
            if (0.0..=1.0).contains(&left) {
                let color = GOLD.with_alpha(left * 2.0);
                g.text(points, at - vec2(0.0, 18.0 * (1.0 - left * left)))
                    .size(8.0)
                    .bold()
                    .centered()
                    .color(color)
                    .layer(11);
            }
        }
    }
}
