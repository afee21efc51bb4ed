//! Score, lives, the charge and the boss's health.

use engine::prelude::*;

use super::HighScores;
use super::art::{Art, CYAN, DIM, INK, PALE, RED};
use crate::rules::{Enemy, FIELD, FULL_CHARGE, Kind, MIN_CHARGE, Progress, Ship};

pub(super) struct Hud;

fn bar(g: &mut Canvas, area: Rect, share: f32, color: Color) {
    g.rect(area.expand(1.0), INK.with_alpha(0.8)).rounded(2.0);
    g.rect(area.expand(1.0), DIM.with_alpha(0.7)).rounded(2.0).outline(0.5);
    g.rect(Rect::new(area.min.x, area.min.y, area.size().x * share, area.size().y), color)
        .rounded(1.0);
}

impl Module for Hud {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::OVERLAY).presentation()
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (art, world) = (cx.stock::<Art>(), cx.world());
        g.set_layer(20);
        let score = world.singleton::<Progress>().map_or(0, |progress| progress.score);
        let best = cx.stock::<HighScores>().best().max(score);
        g.text(format_args!("{score:07}"), vec2(8.0, 3.0)).size(13.0).bold();
        g.text(cx.tr("best").with("score", best), vec2(FIELD.x - 8.0, 6.0))
            .size(8.0)
            .bold()
            .color(PALE)
            .top_right();

        for ship in world.iter::<Ship>() {
            let left = 8.0 + 118.0 * f32::from(ship.seat);
            for life in 0..ship.lives {
                let at = vec2(left + 8.0 + 12.0 * f32::from(life), FIELD.y - 17.0);
                g.frame(art.ship, usize::from(ship.seat) * 3, at).scale(0.5);
            }
            let color = match ship.charge {
                FULL_CHARGE => Color::WHITE,
                MIN_CHARGE.. => CYAN,
                _ => DIM,
            };
            bar(
                g,
                Rect::new(left, FIELD.y - 9.0, 90.0, 3.0),
                f32::from(ship.charge) / f32::from(FULL_CHARGE),
                color,
            );
        }
        if let Some(boss) = world.iter::<Enemy>().find(|enemy| enemy.kind == Kind::Boss) {
            bar(
                g,
                Rect::new(140.0, 10.0, 200.0, 4.0),
                f32::from(boss.health) / f32::from(boss.full_health),
                RED,
            );
        }
    }
}
