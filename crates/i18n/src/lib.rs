//! Translations: look-up with fallback, arguments, plurals and gender, none of which allocates.
//!
//! [`Translations`] is what a game reads, alone or through [`I18nModule`] and
//! [`cx.tr`](I18nCx::tr). [`TranslationFile`] is what tools edit, check and exchange.
//!
//! ```
//! use engine_i18n::Translations;
//!
//! let yaml = r#"
//! languages:
//!   en: {fleet: "{name} has {n, plural, one {# ship} other {# ships}}"}
//!   de: {fleet: "{name} hat {n, plural, one {ein Schiff} other {# Schiffe}}"}
//! "#;
//! let mut texts = Translations::parse(yaml.as_bytes(), "i18n.yaml")?;
//! texts.set_language("de-AT")?;
//! let message = texts.text("fleet").with("name", "Mira").with("n", 3);
//! assert_eq!(message.to_string(), "Mira hat 3 Schiffe");
//! # Ok::<(), engine_i18n::I18nError>(())
//! ```

mod argument;
mod error;
mod file;
mod files;
mod language;
mod message;
mod module;
mod pattern;
mod plural;
mod pseudo;
mod translations;

pub use argument::{Argument, TextKey};
pub use error::I18nError;
pub use file::{ImportSummary, Problem, ProblemKind, TranslationFile};
pub use language::{Direction, Language};
pub use message::Message;
pub use module::{I18nCx, I18nModule, LanguageChanged, SuggestedLanguage};
pub use plural::plural_forms;
pub use translations::Translations;

/// The names that game code uses.
pub mod prelude {
    pub use crate::{I18nCx, Language, LanguageChanged, Translations};
}
