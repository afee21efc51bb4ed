//! A line of text that is being typed.

use engine_core::prelude::*;
use engine_input::{Key, Modifiers};
use engine_render::Draw;
use engine_spatial::Rect;

use crate::brush::{BLUE, BODY, Brush, HOVER, NOTE, WELL};
use crate::host;

const MAX_BYTES: usize = 1024;

#[derive(Default)]
pub(crate) struct Field {
    text: String,
    caret: usize,
}

impl Field {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn set(&mut self, text: &str) {
        self.text.replace_range(.., text);
        self.caret = text.len();
    }

    pub(crate) fn insert(&mut self, character: char) {
        if !character.is_control() && self.text.len() < MAX_BYTES {
            self.text.insert(self.caret, character);
            self.caret += character.len_utf8();
        }
    }

    pub(crate) fn press(&mut self, cx: &Cx, key: Key, modifiers: Modifiers) {
        let command = modifiers.contains(Modifiers::CTRL) || modifiers.contains(Modifiers::SUPER);
        let before = match command {
            true => self.text[..self.caret].trim_end().rfind(' ').map_or(0, |space| space + 1),
            false => self.text.floor_char_boundary(self.caret.saturating_sub(1)),
        };
        let after = self.text.ceil_char_boundary(self.caret + 1);
        match key {
            Key::Left => self.caret = before,
            Key::Right => self.caret = after,
            Key::Home => self.caret = 0,
            Key::End => self.caret = self.text.len(),
            Key::Delete => self.text.replace_range(self.caret..after, ""),
            Key::Backspace => {
                self.text.replace_range(before..self.caret, "");
                self.caret = before;
            }
            Key::V if command => host::clipboard(cx).chars().for_each(|c| self.insert(c)),
            _ => {}
        }
    }

    pub(crate) fn draw(&self, b: &mut Brush, rect: Rect, hint: &str, focused: bool) {
        b.plate(rect, WELL);
        b.g.rect(rect, if focused { BLUE } else { HOVER }).rounded(4.0).outline(1.0);
        let (at, width) = (vec2(rect.min.x + 8.0, rect.center().y - 9.0), rect.width() - 16.0);
        // The bar stands in for the caret, since spaces at the end of a text have no width.
        let mut reach = |from: usize| {
            let text = format_args!("{}|", &self.text[from..self.caret]);
            b.measure(text, BODY).x - b.measure("|", BODY).x
        };
        let mut from = 0;
        while from < self.caret && reach(from) > width - 16.0 {
            from = self.text.ceil_char_boundary(from + 8).min(self.caret);
        }
        let caret = Rect::new((at.x + reach(from)).round(), at.y + 2.0, 1.0, 14.0);
        match self.text.is_empty() {
            true => b.fitted(hint, at + vec2(3.0, 0.0), width, NOTE),
            false => b.fitted(&self.text[from..], at, width, BODY),
        };
        if focused {
            b.fill(caret, BLUE);
            b.set_caret(caret);
        }
    }
}
