//! Tests of translations.
#![allow(clippy::unwrap_used)]

mod check;
mod editing;
mod lookup;
mod module;
mod sheet;

use engine_i18n::{TranslationFile, Translations};

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/translations/v1");
const MAIN: &str = include_str!("../../../../fixtures/translations/v1/i18n/i18n.yaml");

fn file(yaml: &str) -> TranslationFile {
    TranslationFile::parse(yaml.as_bytes(), "i18n.yaml").unwrap()
}

fn saved(file: &TranslationFile) -> String {
    String::from_utf8(file.to_bytes().unwrap()).unwrap()
}

fn content(file: &TranslationFile) -> serde_json::Value {
    serde_json::to_value(file).unwrap()
}

fn fixture_in(language: &str) -> Translations {
    let mut translations = Translations::new();
    translations.load(&engine_resource::Resources::open(DATA).unwrap(), "i18n/i18n.yaml").unwrap();
    translations.set_language(language).unwrap();
    translations
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
