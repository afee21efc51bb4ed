//! The sky behind everything, in the colour of the battle at hand.

use engine::prelude::*;

use super::art::{Art, INK};
use crate::rules::Campaign;

const SKIES: [u32; Campaign::LENGTH] = [0x5f8fd8, 0x4aa89c, 0x9a6a70];

pub(super) struct Backdrop;

impl Module for Backdrop {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (art, screen) = (cx.stock::<Art>(), g.screen_rect());
        let sky = Color::hex(SKIES[cx.stock::<Campaign>().won % SKIES.len()]);
        g.clear(INK);
        g.sprite(art.clouds, screen.center()).size(screen.size()).tint(sky).opacity(0.85);
        g.cached("stars", 0, Vec2::ZERO, |g| {
            let mut rng = Rng::new(7);
            for _ in 0..700 {
                let at = vec2(rng.range(-400.0..2320.0), rng.range(-200.0..1280.0));
                let bright = rng.f32().powi(5);
                let color = Color::hex(0xbcd4ff).lerp(Color::hex(0xffe2bc), rng.f32());
                g.circle(at, 0.9 + bright * 1.1, color.with_alpha(0.25 + bright * 0.7));
                if bright > 0.6 {
                    art.light(g, at, Vec2::splat(26.0), color.with_alpha(0.4));
                }
            }
        });
    }
}
