//! The built-in texts, and the names of keys and buttons.

use engine_core::{Cx, Result};
use engine_i18n::{I18nCx, Message, TranslationFile, Translations};
use engine_input::Input;

const FILES: [(&str, &str); 7] = [
    ("en.yaml", include_str!("../../texts/en.yaml")),
    ("de.yaml", include_str!("../../texts/de.yaml")),
    ("de.yaml", include_str!("../../texts/key-caps/de.yaml")),
    ("ru.yaml", include_str!("../../texts/ru.yaml")),
    ("ja.yaml", include_str!("../../texts/ja.yaml")),
    ("zh.yaml", include_str!("../../texts/zh.yaml")),
    ("ar.yaml", include_str!("../../texts/ar.yaml")),
];

/// Puts the built-in texts beneath the game's, or in their place if nothing provides any.
pub(crate) fn install(cx: &mut Cx) -> Result {
    if cx.try_service::<Translations>().is_none() {
        cx.provide(Translations::new())?;
    }
    let translations = cx.service_mut::<Translations>()?;
    for (name, source) in FILES {
        translations.add_built_in(&TranslationFile::parse(source.as_bytes(), name)?);
    }
    Ok(())
}

/// Keeps the input's labels in the player's language.
#[derive(Debug, Default)]
pub(crate) struct ControlNames {
    revision: Option<u64>,
}

impl ControlNames {
    pub(crate) fn follow(&mut self, cx: &mut Cx) -> Result {
        let (input, texts) = cx.services::<(&mut Input, &Translations)>()?;
        if self.revision.replace(texts.revision()) != Some(texts.revision()) {
            input.translate_labels(|name| texts.get(&format!("control.{name}")).map(str::to_owned));
        }
        Ok(())
    }
}

/// The text of `key` if there is one, and otherwise that of `fallback`.
pub(super) fn text_or<'a>(cx: &'a Cx, key: &'a str, fallback: &'a str) -> Message<'a> {
    cx.tr(if cx.i18n().get(key).is_some() { key } else { fallback })
}

/// A fraction as a percentage.
pub(super) fn percent(cx: &Cx, fraction: f32) -> Message<'_> {
    cx.tr("ui.percent").arg((fraction * 100.0).round() as i32)
}

/// Builds keys such as `action.fire` in one buffer, which soon stops growing.
#[derive(Clone, Default)]
pub(super) struct KeyBuffer(String);

impl KeyBuffer {
    pub(super) fn join(&mut self, prefix: &str, name: &str) -> &str {
        self.0.clear();
        self.0.extend([prefix, name]);
        &self.0
    }
}
