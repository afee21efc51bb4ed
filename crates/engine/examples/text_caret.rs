//! A layout that is kept knows where each grapheme is, which is what a text field needs. Drag to
//! select; the arrows move the caret.

use engine::prelude::*;
use engine::render::text::{Caret, CaretMove, TextLayout};

const CORNER: Vec2 = vec2(260.0, 300.0);
const TEXT: &str = "Drag over this text, or use the arrows. A selection splits where directions \
                    mix: שלום עולם, and a caret never stops inside a letter such as e\u{301}.";

#[derive(Default)]
struct Field {
    layout: Option<TextLayout>,
    anchor: Caret,
    caret: Caret,
}

impl Module for Field {
    // Where letters are depends on the machine's fonts, so this stays outside the simulation.
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.layout = Some(cx.typesetter().layout(TEXT, &TextStyle::new().size(64.0).wrap(1400.0)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let (Some(layout), input) = (&self.layout, cx.input()) else { return Ok(()) };
        if input.held(MouseButton::Left) || input.pressed(MouseButton::Left) {
            self.caret = layout.hit(input.pointer() - CORNER);
        }
        if input.pressed(MouseButton::Left) {
            self.anchor = self.caret;
        }
        for (key, step) in [
            (Key::Left, CaretMove::Left),
            (Key::Right, CaretMove::Right),
            (Key::Up, CaretMove::Up),
            (Key::Down, CaretMove::Down),
        ] {
            if input.pressed(key) {
                self.caret = layout.moved(self.caret, step);
                self.anchor = self.caret;
            }
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        let Some(layout) = &self.layout else { return };
        g.clear(Color::hex(0x232a3d));
        g.translate(CORNER);
        layout.selection(self.anchor.index()..self.caret.index(), |rect| {
            g.rect(rect, Color::hex(0x3b5dc9));
        });
        g.text_layout(layout, Vec2::ZERO);
        g.rect(layout.caret_rect(self.caret).expand(2.0), Color::GOLD);
    }
}

fn main() -> Result {
    App::new("Caret").run(Field::default())
}
