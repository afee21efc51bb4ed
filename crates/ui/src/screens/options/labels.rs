//! The names of actions and bindings, in the player's language.

use std::fmt;

use engine_core::Cx;
use engine_input::{Action, Binding, Control, InputCx, Key, PadButton, Stick, Way};

use crate::screens::texts::{KeyBuffer, Text, built_in, game_has, text};

/// The game's `action.NAME`, or else the registered text, which is a key too.
pub(super) fn action_name<'a>(cx: &'a Cx, key: &'a mut KeyBuffer, action: Action) -> Text<'a> {
    let info = cx.input().actions().find(|info| info.action() == action);
    let registered = info.map_or(action.name(), |info| info.text());
    let key = key.join("action.", action.name());
    // A game that calls `up` "Thrust" must not get the stock word for it.
    let is_stock = built_in("en", key) == Some(registered) && !game_has(cx, registered);
    text(cx, if is_stock || game_has(cx, key) { key } else { registered })
}

/// What is printed on a key or a button stays as it is; descriptions are translated.
pub(super) fn binding_name(cx: &Cx, binding: Binding) -> impl fmt::Display {
    let described = match binding.control() {
        _ if !binding.modifiers().is_empty() => None,
        Control::Key(Key::Space) => Some(("ui.binding.space", "")),
        Control::Key(key @ (Key::Up | Key::Down | Key::Left | Key::Right)) => {
            Some(("ui.binding.arrow", key.name()))
        }
        Control::Pad(
            button @ (PadButton::Up | PadButton::Down | PadButton::Left | PadButton::Right),
        ) => Some(("ui.binding.d_pad", button.name())),
        Control::Mouse(button) => Some(("ui.binding.mouse", button.name())),
        Control::Wheel(way) => Some(("ui.binding.wheel", Way::name(way))),
        Control::Stick(Stick::Left, way) => Some(("ui.binding.left_stick", way.name())),
        Control::Stick(Stick::Right, way) => Some(("ui.binding.right_stick", way.name())),
        _ => None,
    };
    fmt::from_fn(move |f| match described {
        Some((key, which)) => write!(f, "{}", text(cx, key).arg(which)),
        None => write!(f, "{}", cx.input().label(binding)),
    })
}
