//! The parallax layers behind everything.

use engine::prelude::*;

use super::art::{Art, INK, clock};
use crate::rules::FIELD;

pub(super) struct Backdrop;

impl Module for Backdrop {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (art, time) = (cx.stock::<Art>(), clock(cx));
        let strip = |g: &mut Canvas, image: Handle<Image>, height: f32, speed: f32| {
            let area = Rect::new(0.0, FIELD.y - height, FIELD.x, height);
            g.tiled(image, area).scroll(vec2(time * speed, 0.0));
        };
        g.clear(INK);
        strip(g, art.nebula, FIELD.y, 4.0);
        strip(g, art.stars_far, FIELD.y, 9.0);
        g.sprite(art.planet, vec2(FIELD.x + 70.0 - (time * 2.5 + 170.0) % 640.0, 92.0));
        strip(g, art.stars_near, FIELD.y, 26.0);
        strip(g, art.ridge_far, 64.0, 40.0);
        strip(g, art.ridge_near, 34.0, 90.0);
    }
}
