//! Texts are asked for by key in every frame, so a switch of language needs no code of its own.
//! Edit `assets/examples/i18n/i18n.yaml` while this runs. Japanese and Arabic need a system font.
use engine::i18n::Direction;
use engine::prelude::*;

struct Harbour {
    ships: u32,
}

impl Module for Harbour {
    // The language is no part of the simulation, so it changes here and not in `fixed_update`.
    fn update(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input();
        let pressed = |more, less| i32::from(input.pressed(more)) - i32::from(input.pressed(less));
        self.ships = self.ships.saturating_add_signed(pressed(Key::Up, Key::Down));
        let step = pressed(Key::Right, Key::Left);
        if input.pressed(Key::P) {
            cx.i18n_mut().set_language(Language::PSEUDO)?;
        } else if step != 0 {
            let texts = cx.i18n_mut();
            let all: Vec<Language> = texts.languages().cloned().collect();
            let current = all.iter().position(|language| language == texts.language()).unwrap_or(0);
            let next = (current as i32 + step).rem_euclid(all.len() as i32);
            texts.set_language(all[next as usize].code())?;
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x101828));
        let current = cx.i18n().language();
        for (column, language) in cx.i18n().languages().enumerate() {
            let color = if language == current { Color::GOLD } else { Color::hex(0x7888a0) };
            g.text(language.name(), vec2(360.0 + 300.0 * column as f32, 160.0))
                .size(48.0)
                .color(color)
                .centered();
        }

        let side = if current.direction() == Direction::RightToLeft { 1.0 } else { 0.0 };
        let style = TextStyle::new().size(60.0).anchor(vec2(side, 0.0));
        let at = |y| vec2(260.0 + 1400.0 * side, y);
        g.text(cx.tr("title"), at(320.0)).style(&style).size(110.0).color(Color::GOLD);
        g.text(cx.tr("arrived").arg("Vega II"), at(520.0)).style(&style);
        g.text(cx.tr("waiting").with("n", self.ships), at(620.0)).style(&style);
        g.text(cx.tr("help"), at(880.0)).style(&style).size(34.0).color(Color::hex(0x7888a0));
    }
}

fn main() -> Result {
    App::new("Languages").data_dir("../../assets/examples").run(Harbour { ships: 3 })
}
