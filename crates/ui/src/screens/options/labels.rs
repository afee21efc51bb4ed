//! The names of actions, in the player's language.

use engine_core::Cx;
use engine_i18n::{I18nCx, Message};
use engine_input::{Action, InputCx};

use crate::screens::texts::KeyBuffer;

/// The game's `action.NAME`, or else the registered text, which is a key too.
pub(super) fn action_name<'a>(cx: &'a Cx, key: &'a mut KeyBuffer, action: Action) -> Message<'a> {
    let info = cx.input().actions().find(|info| info.action() == action);
    let registered = info.map_or(action.name(), |info| info.text());
    let (key, texts) = (key.join("action.", action.name()), cx.i18n());
    // A game that calls `up` "Thrust" must not get the stock word for it.
    let is_stock = texts.built_in("en", key) == Some(registered) && !texts.has_own(registered);
    cx.tr(if is_stock || texts.has_own(key) { key } else { registered })
}
