//! The title and the game-over screen.

use engine::i18n::Argument;
use engine::prelude::*;

use super::art::{Art, CYAN, DIM, GOLD, INK, PALE, RED, clock};
use super::{FIRE, HighScores, START};
use crate::rules::{FIELD, Progress};

const LANGUAGE: Action = Action::new("language");
const MIDDLE: f32 = FIELD.x / 2.0;

/// The first screen.
#[derive(Default)]
#[non_exhaustive]
pub struct Title;

impl Module for Title {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.input_mut().register(LANGUAGE, "Language").bind(Key::L).bind(PadButton::North);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(START) || cx.input().pressed(FIRE) {
            cx.switch_scene("flight")?;
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(LANGUAGE) {
            let other = if cx.i18n().language().code() == "en" { "de" } else { "en" };
            cx.i18n_mut().set_language(other)?;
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

        prompt(cx, g, "start", 168.0);
        let (fire, language) = (label(cx, FIRE), label(cx, LANGUAGE));
        let help = cx
            .tr("help")
            .with("fire", Argument::display(&fire))
            .with("language", Argument::display(&language));
        g.text(help, vec2(MIDDLE, 198.0)).size(8.5).color(PALE).align(TextAlign::Center).centered();
        let best = cx.tr("best").with("score", cx.stock::<HighScores>().best());
        g.text(best, vec2(FIELD.x - 8.0, 6.0)).size(8.0).bold().color(PALE).top_right();
    }
}

fn label(cx: &Cx, action: Action) -> impl std::fmt::Display {
    let label = cx.input().prompt(action);
    std::fmt::from_fn(move |f| label.as_ref().map_or(Ok(()), |label| write!(f, "{label}")))
}

fn prompt(cx: &Cx, g: &mut Canvas, key: &'static str, y: f32) {
    let color = GOLD.with_alpha(0.75 + (clock(cx) * 5.0).sin() * 0.25);
    g.text(cx.tr(key).with("key", Argument::display(&label(cx, START))), vec2(MIDDLE, y))
        .size(13.0)
        .bold()
        .color(color)
        .centered();
}

/// The high scores, over the lost game.
#[derive(Default)]
pub struct GameOver {
    place: Option<usize>,
}

impl Module for GameOver {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::OVERLAY + 1)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let score = cx.world().singleton::<Progress>().map_or(0, |progress| progress.score);
        self.place = HighScores::enter(cx, score)?;
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(START) {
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
        prompt(cx, g, "continue", 214.0);
    }
}
