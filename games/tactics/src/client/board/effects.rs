//! Shots, blasts, numbers and the banner of a new turn. Each is drawn from its age alone.

use engine::prelude::*;

use super::{FLIGHT, View, center};
use crate::client::art::{Art, GOLD, GREEN, INK, RED, side_color};
use crate::client::words;
use crate::rules::{Class, Engagement, Happening, Side};

const FIRE: Color = Color::hex(0xff9440);

#[derive(Clone, Copy)]
enum Kind {
    Bolts {
        from: Vec2,
    },
    Beam {
        from: Vec2,
    },
    /// With its radius.
    Blast(f32),
    /// A change of hull.
    Number(i32),
    Banner(Side),
}

#[derive(Clone, Copy)]
struct Effect {
    kind: Kind,
    at: Vec2,
    color: Color,
    /// Seconds; below zero it has yet to start.
    age: f32,
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Bolts { .. } => FLIGHT + 0.12,
            Self::Beam { .. } => FLIGHT * 2.0,
            Self::Blast(radius) => 0.3 + radius / 200.0,
            Self::Number(_) | Self::Banner(_) => 1.1,
        }
    }
}

pub(in crate::client) struct Effects(Vec<Effect>);

impl Default for Effects {
    fn default() -> Self {
        Self(Vec::with_capacity(64))
    }
}

impl Module for Effects {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(Self::start);
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        self.0.iter_mut().for_each(|effect| effect.age += cx.dt());
        self.0.retain(|effect| effect.age < effect.kind.seconds());
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.set_layer(2);
        for effect in self.0.iter().filter(|effect| effect.age >= 0.0) {
            g.scope(|g| effect.draw(cx, g));
        }
    }
}

impl Effects {
    fn start(&mut self, cx: &mut Cx, happening: &Happening) -> Result {
        let ships = &cx.service::<Engagement>()?.battle().ships;
        let place = |ship: usize| center(ships[ship].cell);
        let mut add =
            |kind, at, color, delay: f32| self.0.push(Effect { kind, at, color, age: -delay });
        match *happening {
            Happening::Hit { ship, target, damage } => {
                let from = place(ship).move_towards(place(target), 38.0);
                let kind = match ships[ship].class {
                    Class::Lancer | Class::Dreadnought => Kind::Beam { from },
                    _ => Kind::Bolts { from },
                };
                add(kind, place(target), side_color(ships[ship].side), 0.0);
                add(Kind::Blast(30.0 + 8.0 * damage as f32), place(target), FIRE, FLIGHT);
                add(Kind::Number(-(damage as i32)), place(target), GOLD, FLIGHT);
            }
            Happening::Repaired { ship, target, amount } => {
                add(Kind::Beam { from: place(ship) }, place(target), GREEN, 0.0);
                add(Kind::Number(amount as i32), place(target), GREEN, FLIGHT);
            }
            Happening::Destroyed(ship) => add(Kind::Blast(150.0), place(ship), FIRE, FLIGHT),
            Happening::Arrived(ship) => add(Kind::Blast(100.0), place(ship), RED, 0.0),
            Happening::TurnBegan { side, .. } => {
                add(Kind::Banner(side), Vec2::ZERO, side_color(side), 0.0);
            }
            Happening::Moved { .. } | Happening::Undone(_) => {}
        }
        Ok(())
    }
}

impl Effect {
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (art, Self { kind, at, color, age }) = (cx.stock::<Art>(), *self);
        let done = age / kind.seconds();
        let (left, eased) = (1.0 - done, 1.0 - (1.0 - done).powi(3));
        let core = color.lerp(Color::WHITE, 0.7);
        g.set_camera(&cx.stock::<View>().camera);
        match kind {
            Kind::Bolts { from } => {
                let way = (at - from).normalize_or_zero();
                art.light(g, from, Vec2::splat(90.0), color.with_alpha(left));
                for (delay, aside) in [(0.0, -7.0), (0.06, 7.0), (0.12, 0.0)] {
                    let along = (age - delay) / FLIGHT;
                    if (0.0..1.0).contains(&along) {
                        let head = from.lerp(at, along) + way.perp() * aside;
                        art.light(g, head, Vec2::splat(80.0), color);
                        g.line(head - way * 26.0, head, 4.5, core);
                    }
                }
            }
            Kind::Beam { from } => {
                let strength = 1.0 - (done * 2.0 - 1.0).abs();
                g.line(from, at, 20.0 * strength, color.with_alpha(0.45)).blend(Blend::Add);
                g.line(from, at, 6.0 * strength, core);
                for end in [from, at] {
                    art.light(g, end, Vec2::splat(190.0 * strength), color);
                }
            }
            Kind::Blast(radius) => {
                art.light(g, at, Vec2::splat(radius * 4.0), color.with_alpha(left));
                art.light(g, at, Vec2::splat(radius * 2.4 * left), Color::WHITE);
                g.circle(at, radius * eased, core.with_alpha(left * left))
                    .outline(1.0 + 6.0 * left);
                let mut rng = Rng::new((at.x * 7.0 + at.y + radius) as u64);
                for _ in 0..radius as u32 / 4 {
                    let flight = rng.direction() * radius * rng.range(0.3..1.3);
                    let head = at + flight * eased;
                    let spark = core.lerp(color, rng.f32()).with_alpha(left);
                    g.line(head - flight * 0.16 * left, head, 3.0, spark);
                }
            }
            Kind::Number(change) => {
                g.text(format_args!("{change:+}"), at - Vec2::Y * (24.0 + 44.0 * eased))
                    .size(46.0)
                    .bold()
                    .color(color.with_alpha((left * 3.0).min(1.0)))
                    .outline(4.0, INK)
                    .centered();
            }
            Kind::Banner(side) => {
                g.clear_camera();
                g.fade((done * 8.0).min(left * 4.0).min(1.0));
                let (screen, y) = (g.screen_rect(), 250.0);
                let band = Rect::new(screen.min.x, y - 48.0, screen.width(), 96.0);
                g.rect(band, INK.with_alpha(0.75));
                art.light(g, band.center(), vec2(1500.0, 150.0), color.with_alpha(0.45));
                g.text(words::turn(cx, side), band.center())
                    .size(52.0)
                    .bold()
                    .color(core)
                    .centered();
            }
        }
    }
}
