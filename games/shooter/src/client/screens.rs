//! The title and the game-over screen.

use engine::prelude::*;

use super::art::{Art, CYAN, DIM, GOLD, INK, PALE, RED, clock};
use super::{FIRE, HighScores, START, mods::ModsScreen, online::Launch};
use crate::rules::{FIELD, Progress};

const MIDDLE: f32 = FIELD.x / 2.0;

/// The first screen.
#[derive(Default)]
#[non_exhaustive]
pub struct Title;

impl Module for Title {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let menu = MainMenu::new("")
            .custom(|cx, ui| {
                ui.prompt(FIRE, cx.tr("help")).align_self(Align::Center);
                Ok(())
            })
            .item("ui.play", |cx| cx.switch_scene("flight"))
            .item("online", |cx| cx.switch_scene("hangar"))
            .screen("mods", || ModsScreen)
            .options(OptionsMenu::new())
            .quit();
        cx.add_child(menu.anchor(Anchor::Bottom).bare());
        Ok(())
    }

    /// A menu acts once a frame. Starting here, in the tick of the press, makes a script's game
    /// the same at every frame rate.
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(START) {
            let is_play = cx.ui().focused().is_none_or(|name| name == cx.tr("ui.play").to_string());
            if cx.journal_mut().observe("play has the focus", || is_play)? {
                cx.switch_scene("flight")?;
            }
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (art, time) = (cx.stock::<Art>(), clock(cx));
        g.sprite(art.glow, vec2(MIDDLE, 62.0))
            .size(vec2(460.0, 130.0))
            .tint(CYAN.with_alpha(0.3))
            .blend(Blend::Add)
            .filter(Filter::Linear);
        g.text("STARLANCE", vec2(MIDDLE, 60.0))
            .size(46.0)
            .bold()
            .italic()
            .shadow(vec2(2.0, 2.5), Color::hex(0x1b3f94))
            .centered();
        g.line(vec2(MIDDLE - 132.0, 87.0), vec2(MIDDLE + 124.0, 87.0), 1.5, CYAN);

        let ship = vec2(MIDDLE, 122.0 + (time * 2.0).sin() * 4.0);
        g.frame(art.flame, (time * 24.0) as usize % 3, ship - vec2(40.0, 0.0)).scale(2.0);
        g.frame(art.ship, 0, ship).scale(2.0);

        let best = cx.tr("best").with("score", cx.stock::<HighScores>().best());
        g.text(best, vec2(FIELD.x - 8.0, 6.0)).size(8.0).bold().color(PALE).top_right();
    }
}

fn prompt(cx: &Cx, g: &mut Canvas, key: &'static str, y: f32) {
    let color = GOLD.with_alpha(0.75 + (clock(cx) * 5.0).sin() * 0.25);
    g.text(cx.tr(key).with("key", &cx.input().prompt(START)), vec2(MIDDLE, y))
        .size(13.0)
        .bold()
        .color(color)
        .centered();
}

/// The high scores, over the lost game.
#[derive(Default)]
pub struct GameOver {
    place: Option<usize>,
    /// Online it goes with the match, and waits for no key.
    is_online: bool,
}

impl GameOver {
    pub(super) fn online() -> Self {
        Self { place: None, is_online: true }
    }
}

impl Module for GameOver {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::OVERLAY + 1)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let score = cx.world().singleton::<Progress>().map_or(0, |progress| progress.score);
        if !cx.stock::<Launch>().bot {
            self.place = HighScores::enter(cx, score)?;
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(START) && !self.is_online {
            cx.switch_scene("title")?;
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.set_layer(30);
        g.rect(Rect::new(0.0, 0.0, FIELD.x, FIELD.y), INK.with_alpha(0.7));
        g.text(cx.tr("game-over"), vec2(MIDDLE, 58.0))
            .size(32.0)
            .bold()
            .italic()
            .color(RED)
            .centered();
        g.text(cx.tr("high-scores"), vec2(MIDDLE, 96.0)).size(9.0).bold().color(DIM).centered();
        for (place, score) in cx.stock::<HighScores>().scores.iter().enumerate() {
            let (y, color) =
                (106.0 + 16.0 * place as f32, if self.place == Some(place) { GOLD } else { PALE });
            g.text(place + 1, vec2(MIDDLE - 44.0, y)).size(12.0).bold().color(color);
            g.text(score, vec2(MIDDLE + 44.0, y)).size(12.0).bold().color(color).top_right();
        }
        if !self.is_online {
            prompt(cx, g, "continue", 214.0);
        }
    }
}
