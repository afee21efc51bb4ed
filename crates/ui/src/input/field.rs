//! The keys of a text field.

use engine_input::{Input, InputEvent, Key, Modifiers};
use engine_render::text::{CaretMove, Typesetter};

use crate::Ui;
use crate::editor::Editor;

/// The letter of a shortcut such as Ctrl+C, in the player's layout.
fn shortcut(key: Key, modifiers: Modifiers, input: &Input) -> Option<char> {
    let held = |modifier| modifiers.contains(modifier);
    // Windows reports AltGr, which types characters, as Ctrl+Alt.
    let command = (held(Modifiers::CTRL) || held(Modifiers::SUPER)) && !held(Modifiers::ALT);
    let is_on = |letter: &char| match input.key_for(*letter) {
        Some(found) => found == key,
        None => key.us_symbol() == Some(*letter),
    };
    match key {
        Key::Insert if held(Modifiers::SHIFT) => Some('v'),
        _ => "acvxyz".chars().find(is_on).filter(|_| command),
    }
}

impl Ui {
    /// Whether the clipboard has to be read before this frame's events are handled.
    pub(crate) fn wants_clipboard(&self, input: &Input) -> bool {
        !self.stack.is_empty()
            && input.events().any(|event| match event {
                InputEvent::Key { key, down: true, modifiers, .. } => {
                    shortcut(key, modifiers, input) == Some('v')
                }
                _ => false,
            })
    }

    /// Changes the field that has the focus or the on-screen keyboard, if any.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Editor)) -> bool {
        let node = self.keyboard.target.or(self.focus).and_then(|id| self.nodes.get_mut(id));
        node.and_then(|node| node.editor_mut()).map(change).is_some()
    }

    /// Says whether a field took the key.
    pub(super) fn edit_key(
        &mut self,
        key: Key,
        modifiers: Modifiers,
        input: &Input,
        fonts: &mut Typesetter,
    ) -> bool {
        let Some(node) = self.focus.and_then(|id| self.nodes.get_mut(id)) else { return false };
        let Some(editor) = node.editor_mut() else { return false };
        if editor.is_composing() {
            return true;
        }
        let held = |modifier| modifiers.contains(modifier);
        let (shift, command) =
            (held(Modifiers::SHIFT), held(Modifiers::CTRL) || held(Modifiers::SUPER));
        if let Some(letter) = shortcut(key, modifiers, input) {
            match letter {
                'a' => editor.select(0..usize::MAX),
                'v' => editor.insert(&self.clipboard),
                // With nothing of its own to undo, it leaves that to the game.
                'y' | 'z' => return editor.travel(letter == 'y' || shift),
                _ => {
                    let Some(text) = editor.selected_text() else { return true };
                    self.clipboard.replace_range(.., text);
                    self.copied = true;
                    if letter == 'x' {
                        editor.delete(true, false);
                    }
                }
            }
            return true;
        }
        let word = held(Modifiers::CTRL) || held(Modifiers::ALT);
        let step = match key {
            Key::Left if word => CaretMove::WordLeft,
            Key::Right if word => CaretMove::WordRight,
            Key::Left => CaretMove::Left,
            Key::Right => CaretMove::Right,
            Key::Up if editor.multiline && !word => CaretMove::Up,
            Key::Down if editor.multiline && !word => CaretMove::Down,
            Key::Home if !command => CaretMove::LineStart,
            Key::End if !command => CaretMove::LineEnd,
            _ => {
                match key {
                    Key::Home => editor.jump(0, shift),
                    Key::End => editor.jump(usize::MAX, shift),
                    Key::Backspace | Key::Delete => editor.delete(key == Key::Delete, word),
                    Key::Enter | Key::NumpadEnter if editor.multiline && !command => {
                        editor.insert("\n");
                    }
                    Key::Enter | Key::NumpadEnter => node.signals.submitted = true,
                    _ => return types(key) && (!command || held(Modifiers::ALT)),
                }
                return true;
            }
        };
        editor.step(step, shift, fonts)
    }
}

/// Whether a key is one that writes, or helps to, so that the game must not act on it.
fn types(key: Key) -> bool {
    let digit_block = (Key::NumpadDivide.code()..=Key::IntlBackslash.code()).contains(&key.code());
    key.us_symbol().is_some()
        || digit_block
        || matches!(key, Key::Space | Key::LeftShift | Key::RightShift | Key::IntlRo | Key::IntlYen)
}
