//! Turning the frame's events into signals on the nodes.

mod field;
mod keys;
mod pointer;

use engine_input::{Input, InputEvent};
use engine_render::text::Typesetter;

pub(crate) use keys::Pad;
pub(crate) use pointer::Pointer;

use crate::Ui;

impl Ui {
    /// Says whether the interface takes the event from the game.
    pub(crate) fn handle(
        &mut self,
        event: InputEvent,
        input: &Input,
        fonts: &mut Typesetter,
    ) -> bool {
        let taken = match event {
            InputEvent::Pointer(at) => {
                self.point(self.metrics.point_of(at), fonts);
                return false;
            }
            InputEvent::PointerLeft => {
                self.pointer.at = None;
                false
            }
            InputEvent::Mouse { button, down, position, clicks, .. } => {
                self.point(self.metrics.point_of(position), fonts);
                match down {
                    true => self.press(button, clicks, input.modifiers(), fonts),
                    false => self.release(button),
                }
            }
            InputEvent::Wheel(notches) => self.wheel(notches),
            InputEvent::Key { key, down: true, repeat, modifiers, .. } => {
                self.edit_key(key, modifiers, input, fonts) || self.key(key, repeat, modifiers)
            }
            InputEvent::Text(typed) => self.edit(|it| it.insert(typed.encode_utf8(&mut [0; 4]))),
            InputEvent::Composition => {
                let composition = input.composition();
                self.edit(|it| it.compose(composition.text(), composition.selection().end))
            }
            InputEvent::PadButton { button, down, .. } => self.pad_button(button, down),
            InputEvent::PadAxis { axis, value, .. } => self.pad_axis(axis, value),
            InputEvent::Action { action, value, .. } => self.action(action, value),
            InputEvent::Focus(false) | InputEvent::PadDisconnected(_) => {
                (self.pad, self.pointer.press) = (Pad::default(), None);
                self.revision += 1;
                false
            }
            _ => false,
        };
        if taken {
            self.touch();
        }
        taken
    }

    fn touch(&mut self) {
        (self.touched_at, self.stirred) = (self.now, true);
        self.revision += 1;
    }

    fn show_focus(&mut self, shows: bool) {
        self.revision += u64::from(std::mem::replace(&mut self.shows_focus, shows) != shows);
    }
}
