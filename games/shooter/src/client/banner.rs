//! A line across the screen, for a moment.

use engine::prelude::*;

use super::art::{CYAN, EMBER, GOLD, INK, RED};
use crate::rules::{FIELD, Happening, Kind};

const LIFE: u32 = 150;

pub(super) struct Banner {
    key: String,
    number: u32,
    color: Color,
    age: u32,
}

impl Banner {
    pub(super) fn announcing(cx: &Cx, what: Happening) -> Option<Self> {
        let (key, number, color) = match what {
            Happening::StageBegan(number) => ("stage".into(), number, CYAN),
            Happening::BossNears => ("warning".into(), 0, RED),
            Happening::Destroyed { kind: Kind::Boss, .. } => ("cleared".into(), 0, GOLD),
            Happening::Sighted { sheet } => (super::mods::sighting(cx, sheet)?, 0, EMBER),
            _ => return None,
        };
        Some(Self { key, number, color, age: 0 })
    }
}

impl Module for Banner {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::OVERLAY).presentation().numbered()
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.age += 1;
        if self.age == LIFE {
            cx.unload(cx.me());
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let open = ((self.age + 1).min(LIFE - self.age) as f32 / 12.0).min(1.0);
        let band = Rect::from_center(vec2(FIELD.x / 2.0, 72.0), vec2(FIELD.x + 4.0, 30.0 * open));
        g.set_layer(20);
        g.fade(open);
        g.rect(band, INK.with_alpha(0.6));
        g.rect(band, self.color.with_alpha(0.7)).outline(0.75);
        g.text(cx.tr(self.key.as_str()).with("n", self.number), band.center())
            .size(17.0)
            .bold()
            .color(self.color)
            .centered();
    }
}
