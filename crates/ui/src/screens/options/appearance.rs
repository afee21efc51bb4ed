//! The tab of the theme, the text size and motion.

use std::fmt;

use engine_core::{Cx, Result};
use engine_i18n::I18nCx;

use super::including;
use crate::{Ui, UiCx, screens::texts::percent};

/// Not a slider, which would move away under the pointer as the text grew.
const TEXT_SIZES: [f32; 5] = [1.0, 1.25, 1.5, 1.75, 2.0];

pub(super) fn page(cx: &mut Cx, ui: &mut Ui) -> Result {
    let mut theme = cx.ui().theme_id();
    let themes = cx.ui().themes().map(|(id, name)| (id, theme_name(cx, name)));
    if ui.dropdown(cx.tr("ui.appearance.theme"), &mut theme, themes).changed() {
        let theme = theme.to_owned();
        cx.ui_mut().set_theme(&theme)?;
    }

    let mut size = cx.ui().text_size();
    let sizes = including(TEXT_SIZES.into_iter(), size).map(|size| (size, percent(cx, size)));
    if ui.dropdown(cx.tr("ui.appearance.text_size"), &mut size, sizes).changed() {
        cx.ui_mut().set_text_size(size);
    }

    let mut reduced = cx.ui().reduced_motion();
    if ui.switch(cx.tr("ui.appearance.reduced_motion"), &mut reduced).changed() {
        cx.ui_mut().set_reduced_motion(reduced);
    }
    Ok(())
}

/// A theme's name is a key, as any text is. The stock themes have keys of their own.
fn theme_name<'a>(cx: &'a Cx, name: &'a str) -> impl fmt::Display {
    let is_named_so =
        |key: &&str| cx.i18n().built_in("en", *key).is_some_and(|it| it.eq_ignore_ascii_case(name));
    let stock = ["theme.dark", "theme.light", "theme.high_contrast"].into_iter().find(is_named_so);
    cx.tr(stock.unwrap_or(name))
}
