//! The ships on the board. They follow what has already happened, at a pace for the eye.

use std::f32::consts::PI;

use engine::glam::Affine2;
use engine::prelude::*;

use super::{FLIGHT, center, follow_view};
use crate::client::art::{Art, CYAN, GOLD, INK, side_color};
use crate::rules::{Engagement, Happening, Map, STEP_TICKS, Ship, Side};

#[derive(Clone, PartialEq)]
struct Token {
    art: Art,
    ship: Ship,
    at: Vec2,
    angle: f32,
    /// Whether to show what it can still do.
    has_turn: bool,
}

impl Drawable for Token {
    fn draw(&self, g: &mut Renderer) {
        let Self { art, ship, at, .. } = self;
        let color = side_color(ship.side);
        let spent = self.has_turn && ship.moves == 0 && !ship.loaded;
        g.circle(*at, 43.0, INK.with_alpha(0.5));
        g.circle(*at, 43.0, color.with_alpha(if spent { 0.15 } else { 0.5 })).outline(2.0);
        art.light(g, *at, Vec2::splat(150.0), color.with_alpha(if spent { 0.05 } else { 0.25 }));
        g.scope(|g| {
            g.tint(if spent { Color::hex(0x8088a0) } else { Color::WHITE });
            let place = Affine2::from_scale_angle_translation(
                Vec2::splat(1.08),
                self.angle,
                *at - Vec2::Y * 4.0,
            );
            art.ship(g, ship.class, ship.side, place);
        });

        let pips = ship.full_hull.clamp(1, 40);
        let pip = (72.0 / pips as f32).min(8.0);
        let bar = Rect::new(at.x - pip * pips as f32 / 2.0, at.y + 29.0, pip * pips as f32, 8.0);
        g.rect(Rect::new(bar.min.x - 2.0, bar.min.y - 2.0, bar.width() + 2.5, 12.0), INK)
            .rounded(2.0);
        for index in 0..pips {
            let color = color.with_alpha(if index < ship.hull { 1.0 } else { 0.2 });
            g.rect(Rect::new(bar.min.x + pip * index as f32, bar.min.y, pip - 1.5, 8.0), color);
        }
        if self.has_turn && ship.moves > 0 {
            let arrow = [vec2(-15.0, -48.0), vec2(-3.0, -42.0), vec2(-15.0, -36.0)];
            g.polygon(&arrow.map(|corner| *at + corner), CYAN);
        }
        if self.has_turn && ship.loaded {
            g.circle(*at + vec2(8.0, -42.0), 5.5, GOLD);
        }
    }
}

struct Motion {
    token: Token,
    heading: f32,
    path: RingBuffer<Vec2>,
    /// Units a second along the path.
    speed: f32,
    /// Seconds until the shot that is flying at it shows.
    struck_in: f32,
}

impl Motion {
    fn advance(&mut self, dt: f32) {
        let mut way = self.speed * dt;
        while let Some(&next) = self.path.get(0).filter(|_| way > 0.0) {
            let gap = self.token.at.distance(next);
            self.heading = (next - self.token.at).to_angle();
            self.token.at = if gap > way { self.token.at.move_towards(next, way) } else { next };
            if gap <= way {
                self.path.pop();
            }
            way -= gap;
        }
        let turn = Vec2::from_angle(self.token.angle).angle_to(Vec2::from_angle(self.heading));
        if turn.abs() > 0.002 {
            self.token.angle += turn * (dt * 16.0).min(1.0);
        }
        self.struck_in -= dt;
    }
}

pub(in crate::client) struct Tokens {
    ships: Vec<Motion>,
    finder: Pathfinder,
}

impl Default for Tokens {
    fn default() -> Self {
        Self { ships: Vec::new(), finder: Map::pathfinder() }
    }
}

impl Module for Tokens {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let art = *cx.service::<Art>()?;
        for &ship in &cx.service::<Engagement>()?.battle().ships {
            let angle = if ship.side == Side::Fleet { 0.0 } else { PI };
            let token = Token { art, ship, at: center(ship.cell), angle, has_turn: false };
            let path = RingBuffer::new(16);
            self.ships.push(Motion { token, heading: angle, path, speed: 0.0, struck_in: 0.0 });
        }
        cx.on(Self::follow);
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        follow_view(cx);
        for (id, motion) in self.ships.iter_mut().enumerate() {
            motion.advance(cx.dt());
            let battle = cx.service::<Engagement>()?.battle();
            let token = &mut motion.token;
            if motion.struck_in <= 0.0 {
                token.ship = battle.ships[id];
            }
            token.has_turn = token.ship.side == Side::Fleet && battle.turn == Side::Fleet;
            let set = cx.working_set();
            if !token.ship.is_present() {
                set.remove(id);
            } else if set.get(id) != Some(&*token) {
                set.put(id, token.clone());
            }
        }
        cx.working_set().commit();
        Ok(())
    }
}

impl Tokens {
    fn follow(&mut self, cx: &mut Cx, happening: &Happening) -> Result {
        let battle = cx.service::<Engagement>()?.battle();
        match *happening {
            Happening::Moved { ship, from, cost } => {
                let (Ship { side, cell, .. }, motion) = (battle.ships[ship], &mut self.ships[ship]);
                let path = self.finder.find(from, cell, |_, to| battle.entry_cost(side, to));
                let steps =
                    path.and_then(|path| path.get(1..)).unwrap_or(std::slice::from_ref(&cell));
                steps.iter().for_each(|&step| _ = motion.path.push(center(step)));
                let seconds = (cost * STEP_TICKS) as f32 * Time::TICK;
                motion.speed = motion.path.len() as f32 * super::HEX.x / seconds;
            }
            Happening::Undone(ship) => {
                self.ships[ship].path.clear();
                self.ships[ship].token.at = center(battle.ships[ship].cell);
            }
            Happening::Hit { ship, target, .. } | Happening::Repaired { ship, target, .. } => {
                let line = center(battle.ships[target].cell) - center(battle.ships[ship].cell);
                self.ships[ship].heading = line.to_angle();
                self.ships[target].struck_in = FLIGHT;
            }
            _ => {}
        }
        Ok(())
    }
}
