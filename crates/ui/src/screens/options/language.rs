//! The language tab.

use engine_core::{Cx, Result};
use engine_i18n::I18nCx;

use crate::Ui;

/// Every language is in view under its own name, so that a player can leave one they cannot read.
pub(super) fn page(cx: &mut Cx, ui: &mut Ui) -> Result {
    let mut chosen = None;
    ui.grid(3, |ui| {
        for language in cx.i18n().languages() {
            let is_current = language.code() == cx.i18n().language().code();
            if ui.button(language.name()).selected(is_current).clicked() {
                chosen = Some(language.code().to_owned());
            }
        }
    });
    Ok(chosen.map_or(Ok(()), |code| cx.i18n_mut().set_language(&code))?)
}
