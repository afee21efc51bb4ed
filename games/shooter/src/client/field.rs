//! Draws what is on the playing field.

use engine::prelude::*;

use super::art::{Art, CYAN, GOLD, GREEN, PALE, RED, clock};
use crate::rules::{Enemy, FULL_CHARGE, Kind, Look, Orb, Pickup, SPEED, Ship, Shot, Weapon};

pub(super) struct Field;

impl Module for Field {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        super::mods::load_sheets(cx)
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (art, world, time) = (cx.stock::<Art>(), cx.world(), clock(cx));
        let frame = |rate: f32, count: usize| (time * rate) as usize % count;
        let alpha = if cx.is_frozen(cx.me()) { 1.0 } else { cx.alpha() };
        // Where it was between the last two ticks.
        let place = |at: &Transform, velocity: &Velocity| {
            at.position - velocity.linear * Time::TICK * (1.0 - alpha)
        };
        let glow = |g: &mut Canvas, at: Vec2, size: f32, color: Color| {
            g.sprite(art.glow, at)
                .size(Vec2::splat(size))
                .tint(color)
                .blend(Blend::Add)
                .filter(Filter::Linear);
        };
        g.translate(super::effects::shake(cx));

        for (Pickup(power), at, velocity) in world.read::<(&Pickup, &Transform, &Velocity)>() {
            let at = place(at, velocity) + vec2(0.0, (time * 5.0).sin() * 2.0);
            glow(g, at, 44.0, GOLD.with_alpha(0.6));
            g.frame(art.pickup, *power as usize, at);
        }
        for (enemy, at, velocity, look) in
            world.read::<(&Enemy, &Transform, &Velocity, Option<&Look>)>()
        {
            let at = place(at, velocity);
            let look = look.and_then(|look| {
                let sheet = Handle::<SpriteSheet>::from_id(look.sheet);
                let frames = cx.assets().get(sheet)?.frames().len();
                Some((sheet, usize::from(look.frame).checked_rem(frames)?))
            });
            // A hit lights it up, by adding it to itself.
            for blend in [Blend::Alpha, Blend::Add, Blend::Add]
                .into_iter()
                .take(1 + usize::from(enemy.flash.div_ceil(2)))
            {
                match enemy.kind {
                    Kind::Dart => g.frame(art.dart, frame(10.0, 3), at),
                    Kind::Gunner => g.frame(art.gunner, frame(4.0, 2), at),
                    Kind::Mine => g.frame(art.mine, frame(3.0, 2), at),
                    Kind::Hunter => g.frame(art.hunter, frame(8.0, 2), at),
                    Kind::Carrier => g.frame(art.carrier, frame(6.0, 2), at),
                    Kind::Boss => g.frame(art.boss, 0, at),
                    Kind::Modded { radius } => match look {
                        Some((sheet, frame)) => g.frame(sheet, frame, at),
                        // The server has a mod that this player lacks.
                        None => {
                            glow(g, at, f32::from(radius) * 5.0, PALE.with_alpha(0.5));
                            g.frame(art.mine, 0, at).scale(f32::from(radius) / 8.0)
                        }
                    },
                }
                .blend(blend);
            }
            if enemy.kind == Kind::Boss {
                glow(
                    g,
                    at - vec2(14.0, 0.0),
                    64.0 + (time * 6.0).sin() * 10.0,
                    RED.with_alpha(0.7),
                );
            }
        }
        for (shot, at, velocity) in world.read::<(&Shot, &Transform, &Velocity)>() {
            let (at, angle) = (place(at, velocity), velocity.linear.to_angle());
            match shot.weapon {
                Weapon::Bolt => g.frame(art.bolt, 0, at).rotation(angle),
                Weapon::Missile => g.frame(art.missile, 0, at).rotation(angle),
                Weapon::Beam(charge) => {
                    let scale = if charge == FULL_CHARGE { 1.4 } else { 0.75 };
                    glow(g, at, 80.0 * scale, CYAN.with_alpha(0.7));
                    g.frame(art.beam, frame(20.0, 2), at).scale(scale)
                }
            };
        }
        for (ship, at, velocity) in world.read::<(&Ship, &Transform, &Velocity)>() {
            if !ship.is_flying() {
                continue;
            }
            let at = place(at, velocity);
            let heading = (velocity.linear / SPEED).clamp_length_max(1.0);
            let bank = usize::from(heading.y < -0.3) + 2 * usize::from(heading.y > 0.3);
            let thrust = 1.0 + heading.x * 0.5;
            g.frame(art.flame, frame(24.0, 3), at - vec2(14.0 + 6.0 * thrust, 0.0))
                .scale_xy(vec2(thrust, 1.0));
            let opacity = if ship.grace / 4 % 2 == 0 { 1.0 } else { 0.35 };
            g.frame(art.ship, usize::from(ship.seat) * 3 + bank, at).opacity(opacity);
            if ship.shield {
                glow(g, at, 56.0, GREEN.with_alpha(0.35));
                g.circle(at, 19.0, GREEN.with_alpha(0.5 + (time * 7.0).sin() * 0.2)).outline(1.0);
            }
            if ship.charge > 8 {
                let (nose, share) =
                    (at + vec2(18.0, 0.0), f32::from(ship.charge) / f32::from(FULL_CHARGE));
                glow(g, nose, 14.0 + 34.0 * share + (time * 40.0).sin() * 3.0, CYAN);
                g.circle(nose, 1.0 + 3.0 * share, Color::WHITE);
                g.circle(nose, 16.0 * (1.0 - (time * 3.0).fract()), CYAN.with_alpha(0.5 * share))
                    .outline(0.7);
            }
        }
        for (Orb, at, velocity) in world.read::<(&Orb, &Transform, &Velocity)>() {
            g.frame(art.orb, frame(12.0, 2), place(at, velocity));
        }
    }
}
