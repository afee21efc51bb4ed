//! Editing a file and saving it with its formatting.

use engine_core::codec::TextEncoding;
use engine_i18n::TranslationFile;
use proptest::prelude::*;

use crate::{MAIN, content, file, saved, seeded};

fn after(
    yaml: &str,
    edit: impl FnOnce(&mut TranslationFile) -> Result<(), engine_i18n::I18nError>,
) -> String {
    let mut file = file(yaml);
    edit(&mut file).unwrap();
    saved(&file)
}

#[test]
fn one_edit_changes_one_line_and_keeps_its_quoting() {
    for (language, key, text, old, new) in [
        ("en", "1", "Leave", "1: Undock  #", "1: Leave  #"),
        ("en", "1", "Note: go", "1: Undock  #", "1: \"Note: go\"  #"),
        ("en", "dock-2", "Here", "\"{0} has arrived\"", "\"Here\""),
        ("en", "braces", "it's", r"'Type {{help}}\nor \{quit\}'", "'it''s'"),
        ("en", "story", "The docks are quiet.\nAll have come.\n", "Nobody has", "All have"),
        ("en", "new", "New", "has come.\n", "has come.\n    new: New\n"),
        ("no", "1", "Ja, takk", "Legg fra kai", "\"Ja, takk\""),
        ("no", "ships", "Skip", "kai}", "kai, ships: Skip}"),
        ("ar", "1", "غادر", "وصلت {0}\"\n", "وصلت {0}\"\n    1: غادر\n"),
    ] {
        assert_eq!(after(MAIN, |file| file.set_text(language, key, text)), MAIN.replace(old, new));
    }
}

#[test]
fn keys_are_renamed_and_removed_in_every_language() {
    assert_eq!(
        after(MAIN, |file| file.rename_key("dock-2", "arrived")),
        MAIN.replace("dock-2", "arrived")
    );
    let expected =
        MAIN.replace("    1: Undock  # a button\n", "").replace("{1: Legg fra kai}", "{}");
    assert_eq!(after(MAIN, |file| file.remove_key("1")), expected);
    let mut file = file(MAIN);
    file.clone_key("dock-2", "twin").unwrap();
    assert_eq!(
        (file.text("ar", "twin"), file.description("twin")),
        (Some("وصلت {0}"), file.description("dock-2"))
    );
}

#[test]
fn languages_are_added_renamed_and_removed() {
    let added = after(MAIN, |file| {
        file.add_language("de", "Deutsch").and_then(|()| file.set_text("de", "1", "Ablegen"))
    });
    assert_eq!(
        added,
        MAIN.replace("rtl}\n", "rtl}\n  de:\n    name: Deutsch\n    shortName: de\n")
            + "  de:\n    1: Ablegen\n"
    );
    assert_eq!(
        after(MAIN, |file| file.rename_language("no", "nb")),
        MAIN.replace("  no:", "  nb:").replace(": no}", ": nb}")
    );
    assert_eq!(
        after(MAIN, |file| file.set_language_name("ru", "Russian")),
        MAIN.replace("Русский", "Russian")
    );
    assert!(after(MAIN, |file| file.set_prefix("bay-")).contains(": bay-\n"));
    let kept: String = MAIN
        .split_inclusive('\n')
        .filter(|line| {
            !["ru:", "Русский", ": ru", "корабль"].iter().any(|part| line.contains(part))
        })
        .collect();
    assert_eq!(after(MAIN, |file| file.remove_language("RU")), kept);
}

#[test]
fn numbered_keys_are_never_reused() {
    let mut file = file(MAIN);
    file.add_key("dock-3").unwrap();
    assert_eq!(file.add_next_key().unwrap(), "dock-4");
    file.remove_key("dock-4").unwrap();
    assert_eq!(crate::file(&saved(&file)).next_key(), "dock-5");
}

#[test]
fn a_new_file_is_written_in_the_full_layout() {
    let mut file = TranslationFile::new();
    assert!(file.add_next_key().is_err() && !file.is_modified() && !file.can_undo());
    file.add_language("en", "English").unwrap();
    let key = file.add_next_key().unwrap();
    file.set_text("en", &key, "yes").unwrap();
    let expected = "version: 1\nlanguagesInfo:\n  en:\n    name: English\n    shortName: en\nlanguages:\n  en:\n    1: \"yes\"\ncurId: 1\n";
    assert_eq!(saved(&file), expected);
}

#[test]
fn an_edit_that_is_refused_changes_nothing() {
    let mut file = file(MAIN);
    let results = [
        file.rename_key("1", "ships"),
        file.add_key(" x"),
        file.set_text("xx", "1", "a"),
        file.add_language("NO", "x"),
        file.add_language("German", "x"),
        file.remove_key("absent"),
    ];
    assert!(results.iter().all(Result::is_err));
    assert!(!file.can_undo());
    assert_eq!(saved(&file), MAIN);
}

#[test]
fn saving_keeps_the_encoding_and_tracks_unsaved_work() {
    let notepad = TextEncoding::detect(b"\xff\xfe\r\0\n\0");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("i18n.yaml");
    std::fs::write(&path, notepad.encode(MAIN.trim_end())).unwrap();
    let mut file = TranslationFile::open(&path).unwrap();
    file.set_text("en", "1", "Leave").unwrap();
    assert!(
        file.is_modified()
            && file.save(folder.path().join("absent/i18n.yaml")).is_err()
            && file.is_modified()
    );
    file.save(&path).unwrap();
    assert_eq!(
        std::fs::read(&path).unwrap(),
        notepad.encode(&MAIN.trim_end().replace("Undock", "Leave"))
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(
        !file.is_modified()
            && file.undo()
            && file.is_modified()
            && file.redo()
            && !file.is_modified()
    );
}

#[test]
fn a_file_indented_with_tabs_becomes_valid_yaml_at_its_first_edit() {
    let yaml = "languages:\n\ten:  # source\n\t\ta: A\n";
    assert_eq!(saved(&file(yaml)), yaml);
    assert_eq!(
        after(yaml, |file| file.set_text("en", "b", "B")),
        yaml.replace('\t', "  ") + "    b: B\n"
    );
}

#[test]
fn a_flat_file_keeps_to_its_language() {
    let mut file = TranslationFile::parse(b"# To do\n", "i18n/de.yaml").unwrap();
    file.set_text("de", "version", "Version {0}").unwrap();
    assert_eq!(saved(&file), "# To do\nversion: Version {0}\n");
    assert!(file.add_language("fr", "Français").is_err());
    assert!(file.save(tempfile::tempdir().unwrap().path().join("fr.yaml")).is_err());
}

#[test]
fn editing_an_anchor_leaves_its_aliases_as_they_were() {
    let yaml = "# Keep\nlanguages:\n  en:\n    a: &ok OK\n    b: *ok  # too\n";
    assert_eq!(
        after(yaml, |file| file.set_text("en", "a", "Go")),
        yaml.replace("OK", "Go").replace("*ok", "OK")
    );
    assert_eq!(after(yaml, |file| file.set_text("en", "b", "Go")), yaml.replace("*ok", "Go"));
}

#[test]
fn one_edit_among_20_000_keys_in_10_languages_changes_one_line() {
    let mut yaml = "languages:\n".to_owned();
    for code in ["en", "de", "fr", "es", "it", "pl", "ru", "ja", "zh", "ar"] {
        yaml.extend(["  ", code, ":\n"]);
        yaml.extend((0..20_000).map(|n| format!("    k{n}: {code} {n}.\n")));
    }
    let mut file = file(&yaml);
    let before = engine_core::allocations();
    file.set_text("pl", "k12345", "Nowy").unwrap();
    assert!(engine_core::allocations() - before < 20);
    assert!(saved(&file) == yaml.replace("pl 12345.", "Nowy"));
}

/// Each has comments that no edit below may lose.
const STYLES: [&str; 5] = [
    "# one\nlanguages:\n    en:  # two\n        a: A\n        b:\n        # three\n        c: >-\n            folded\n            text\n\n    de:\n        b: 'multi\n          line'\n    fr:\ntool: [1, {x: y}]",
    "# one\n{\n  \"languages\": {\n    \"en\": {\n      \"a\": \"A\",\n      \"b\": \"B\"\n    },\n    \"de\": {\"a\":\"A\", \"c\":\"C\",}\n  }\n}\n",
    "--- # one\nlanguagesInfo: {en: {name: E, note: x}, de: {}, fr: ~}\nlanguages: {en: {a: A, b: B, c: C}, de: {b: }}  # two\ndescriptions:\n...\n",
    "# one\nlanguages:\n  en: &en\n    a: &a A\n    b: *a\n  de:\n    <<: *en\n    c: C\n  fr: *en\n# two\n",
    "# one\nLanguages:\n  en:\n    a: |-\n      x\n\n      y\n    b: |\n      z\n  de: {}\n# two\n",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_edits_save_whole_with_comments_and_undo_to_the_same_bytes(
        style in 0..STYLES.len(),
        edits in prop::collection::vec((0..9, "en|de|fr", "[a-d]|no|1", "[a-d]", "[a1 :#'\",{}\n\t\\\\é-]{0,5}"), 1..6),
    ) {
        let mut file = file(STYLES[style]);
        for (action, language, key, other, text) in edits {
            // Some are refused, such as renaming to a key that exists.
            let _ = match action {
                0 => file.remove_key(&key),
                1 => file.rename_key(&other, &key),
                2 => file.set_description(&key, &text),
                3 => file.add_language(&language, &text),
                4 => file.remove_language(&language),
                5 => file.add_next_key().map(drop),
                _ => file.set_text(&language, &key, &text),
            };
        }
        let text = saved(&file);
        prop_assert_eq!(content(&crate::file(&text)), content(&file));
        prop_assert!(text.contains("# one") && (style == 0 || text.contains("# two") == STYLES[style].contains("# two")), "{}", text);
        while file.undo() {}
        prop_assert_eq!(saved(&file), STYLES[style]);
        while file.redo() {}
        prop_assert_eq!(saved(&file), text);
    }
}
