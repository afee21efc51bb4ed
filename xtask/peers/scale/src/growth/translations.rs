//! One file of keys in six languages.

use std::fmt::Write;

use engine::i18n::TranslationFile;
use engine::prelude::*;

use super::{Laps, lap, steady};

const LANGUAGES: [&str; 6] = ["en", "de", "fr", "pl", "ja", "ar"];

pub fn run(count: usize) -> Result<Laps> {
    let keys: Vec<String> = (0..count).map(|number| format!("quest-{number}")).collect();
    let mut yaml = String::from("languages:\n");
    for code in LANGUAGES {
        writeln!(yaml, "  {code}:")?;
        for key in &keys {
            writeln!(yaml, "    {key}: \"{key} in {code} needs {{n}} more\"")?;
        }
    }
    let mut texts = Translations::new();
    let setup = lap(|| {
        texts = Translations::parse(yaml.as_bytes(), "i18n.yaml")?;
        Ok(texts.set_language("pl")?)
    })?;
    let mut line = String::new();
    let frame = steady(|| {
        for key in keys.iter().step_by(10) {
            line.clear();
            write!(line, "{}", texts.text(key.as_str()).with("n", 3))?;
        }
        Ok(())
    })?;
    assert_eq!(line, format!("quest-{} in pl needs 3 more", count - 10));

    let mut file = TranslationFile::parse(yaml.as_bytes(), "i18n.yaml")?;
    let edit = lap(|| {
        for key in keys.iter().step_by(10) {
            file.set_text("de", key, "noch {n}")?;
        }
        assert!(file.problems(None).is_empty());
        Ok(file.to_bytes()?)
    })?;
    let teardown = lap(|| {
        drop(texts);
        Ok(())
    })?;
    Ok(vec![("setup", setup), ("frame", frame), ("edit", edit), ("teardown", teardown)])
}
