//! Looking up and formatting.

use engine_i18n::{Argument, Direction, Language, TranslationFile, Translations, plural_forms};
use proptest::prelude::*;

use crate::{file, fixture_in, saved, seeded};

#[test]
fn frozen_version_1_opens_whole() {
    let texts = fixture_in("en");
    let names: Vec<_> = texts.languages().map(Language::name).collect();
    assert_eq!(names, ["English", "Norsk", "Русский", "العربية", "pt-BR", "pt"]);
    assert_eq!((texts.get(1), texts.get("1")), (Some("Undock"), Some("Undock")));
    assert_eq!(texts.text("dock-2").arg("Vega").to_string(), "Vega has arrived");
    assert_eq!(texts.get("story"), Some("The docks are quiet.\nNobody has come.\n"));
    assert_eq!(texts.get("braces"), Some("Type {help}\nor {quit}"));
    assert_eq!(texts.text("braces").with("help", 1).to_string(), "Type {help}\nor {quit}");
    let ready = |who| texts.text("ready").with("who", who).to_string();
    assert_eq!(
        ["female", "Male", "robot"].map(ready),
        ["She is ready", "He is ready", "They are ready"]
    );
    assert_eq!(
        [1, 2, 3, 11, 22].map(|n| texts.text("place").arg(n).to_string()),
        ["1st", "2nd", "3rd", "11th", "22nd"]
    );
}

#[test]
fn a_text_falls_back_to_parent_default_language_caller_and_key() {
    let texts = fixture_in("pt_br");
    assert_eq!(texts.text(1).to_string(), "Zarpar");
    assert_eq!(texts.text("dock-2").arg("Vega").to_string(), "Vega chegou");
    assert_eq!(texts.text("ships").with("n", 2).or("unused").to_string(), "2 ships");
    assert_eq!(texts.text("new").arg(5).or("{0} left").to_string(), "5 left");
    assert_eq!(
        (texts.text("new").to_string(), texts.text(-9).to_string()),
        ("new".into(), "-9".into())
    );
}

#[test]
fn plurals_follow_the_language_that_the_text_came_from() {
    let texts = fixture_in("ru");
    let ships = |n: Argument| texts.text("ships").with("n", n).to_string();
    let counts = [1.into(), 2.into(), 11.into(), (-21).into(), 1.5.into(), u64::MAX.into()];
    assert_eq!(
        counts.map(ships),
        [
            "1 корабль",
            "2 корабля",
            "11 кораблей",
            "-21 корабль",
            "1.5 корабля",
            "18446744073709551615 кораблей"
        ]
    );

    let mut texts = fixture_in("en");
    texts.merge(&file("languages: {uk: {}}"));
    texts.set_language("uk").unwrap();
    let ships = |n: Argument| texts.text("ships").with("n", n).to_string();
    let counts = [0.into(), 21.into(), 1.0f32.into(), Argument::decimal(1.0, 1), f64::NAN.into()];
    assert_eq!(counts.map(ships), ["No ships", "21 ships", "1 ship", "1.0 ships", "NaN ships"]);
    assert_eq!(
        plural_forms("ru"),
        [("one", Some(1)), ("few", Some(2)), ("many", Some(0)), ("other", None)]
    );
    assert_eq!(plural_forms("ar").len(), 6);
    assert_eq!(plural_forms("ja"), [("other", Some(0))]);
}

#[test]
fn an_argument_is_never_read_as_a_pattern() {
    let texts = fixture_in("en");
    let name = r"{1} # \n {n, plural, other {x}}";
    assert_eq!(texts.text("dock-2").arg(name).arg("no").to_string(), format!("{name} has arrived"));
    let doubled = texts
        .preview("[b]{0}")
        .arg("[i]")
        .escape_arguments(|text, out| out.write_str(&text.replace('[', "[[")));
    assert_eq!(doubled.to_string(), "[b][[i]");
    assert_eq!(texts.preview("l'{0} #1 {1} {").arg("île").to_string(), "l'île #1 {1} {");
}

#[test]
fn right_to_left_languages_say_so_and_isolate_names() {
    let texts = fixture_in("ar");
    assert_eq!(texts.language().direction(), Direction::RightToLeft);
    assert_eq!(texts.text("dock-2").arg("Vega").to_string(), "وصلت \u{2068}Vega\u{2069}");
    let mut wordless = Translations::new();
    wordless.merge(&file("languages: {ar: {ship: '{0} {1}'}}"));
    let ship = wordless.text("ship").arg("طراد").arg(2).to_string();
    assert_eq!(ship, "\u{200f}\u{2068}طراد\u{2069} 2");
    let languages = file("languages: {he-IL: {}, az-Arab: {}, sd-Deva: {}, ja: {}}").languages();
    let is_mirrored: Vec<_> =
        languages.iter().map(|language| language.direction() == Direction::RightToLeft).collect();
    assert_eq!(is_mirrored, [true, true, false, false]);
}

#[test]
fn system_languages_find_their_closest_match() {
    let mut texts = Translations::new();
    texts.prefer(["sv", "de_CH.UTF-8"]);
    texts.merge(&file("languages: {de: {}, en: {}, no: {}, pt-BR: {}, zh-Hans: {}, zh-Hant: {}}"));
    assert_eq!(texts.language().code(), "de");
    for (system, chosen) in [
        ("nb-NO", "no"),
        ("pt-PT", "pt-BR"),
        ("zh-TW", "zh-Hant"),
        ("zh_CN", "zh-Hans"),
        ("C", "en"),
    ] {
        texts.prefer([system]);
        assert_eq!(texts.language().code(), chosen);
    }
    assert!(texts.set_language("sv").unwrap_err().to_string().contains("de, en, no"));
}

#[test]
fn later_files_win_but_an_empty_text_never_does() {
    let mut texts = fixture_in("en");
    let revision = texts.revision();
    texts.merge(&file("languages:\n  EN:\n    1: Leave\n    dock-2: ''\n    story:\n"));
    assert_eq!((texts.get(1), texts.get("dock-2")), (Some("Leave"), Some("{0} has arrived")));
    assert_eq!(texts.language().name(), "English");
    assert_ne!(texts.revision(), revision);
}

#[test]
fn words_that_yaml_would_convert_stay_text() {
    let words = ["no", "yes", "on", "null", "~", "1.10", "007"];
    let lines: String = words.iter().map(|word| format!("    {word}: {word}\n")).collect();
    let mut original = file(&format!("languages:\n  no:\n{lines}"));
    original.set_text("no", "off", "off").unwrap();
    let rewritten = saved(&original.extract_language("no").unwrap());
    for yaml in [saved(&original), rewritten.clone()] {
        let texts = Translations::parse(yaml.as_bytes(), "i18n.yaml").unwrap();
        assert_eq!(texts.language().code(), "no");
        assert_eq!(words.map(|word| texts.get(word).unwrap()), words);
    }
    let other_reader: serde_yaml::Value = serde_yaml::from_str(&rewritten).unwrap();
    assert_eq!(words.map(|word| other_reader["languages"]["no"][word].as_str().unwrap()), words);
}

#[test]
fn the_pseudo_language_is_longer_and_keeps_arguments() {
    let texts = fixture_in(Language::PSEUDO);
    assert_eq!(texts.get(1), Some("[Ûñðöçķ ~~~]"));
    assert_eq!(texts.text("dock-2").arg("Vega").to_string(), "[Vega ĥåš åŕŕîvéð ~~~~~]");
    assert_eq!(texts.text("ships").with("n", 1).to_string(), "[1 šĥîþ ~~~~]");
}

#[test]
fn looking_up_and_formatting_allocate_nothing() {
    let mut line = String::with_capacity(200);
    for language in ["ru", "ar", "pt-BR", Language::PSEUDO] {
        let texts = fixture_in(language);
        let before = engine_core::allocations();
        let inner = texts.text(1);
        for message in [
            texts.text("ships").with("n", i64::MAX),
            texts.text("ships").with("n", Argument::decimal(123_456_789.123_456, 9)),
            texts.text("dock-2").arg(&inner),
            texts.text("ready").with("who", "female"),
            texts.text("absent").or("{0}").arg(0.25),
            texts.text(404),
        ] {
            message.write_into(&mut line);
            assert!(!line.is_empty());
        }
        assert!(texts.get("braces").is_some());
        assert_eq!(engine_core::allocations(), before);
    }
}

#[test]
fn files_that_fit_no_layout_are_refused_with_the_fix() {
    for (yaml, advice) in [
        ("version: 2\nlanguages: []", "i18n.yaml:1:10: this file is for a newer engine"),
        ("langauges: {en: {}}", "did you mean `languages`?"),
        (
            "languages:\n  en:\n    hi: {name}\n",
            "i18n.yaml:3:9: languages.en.hi: expected text; put text that starts with `{` in quotes",
        ),
        ("languages:\n  en:\n    hi: {0} is here\n", "put it in quotes"),
        ("languages: {en: {n: {one: a, other: b}}}", "write plurals in the text"),
        ("languages: {en: {menu: {start: a}}}", "keys do not nest"),
        ("languages: {pt-BR: {}, pt_br: {}}", "given twice"),
        ("languages:\nen:\n  a: b", "below `languages:`"),
        ("start: Start", "name the file after its language"),
    ] {
        let message = TranslationFile::parse(yaml.as_bytes(), "i18n.yaml").unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn a_real_games_file_opens_and_keeps_its_bytes() {
    let Some(corpus) = std::env::var_os("ENGINE_CORPUS") else {
        return println!("skipped: ENGINE_CORPUS is not set");
    };
    let path = std::path::Path::new(&corpus).join("i18n/i18n.yaml");
    let original = std::fs::read_to_string(&path).unwrap();
    let mut file = TranslationFile::open(&path).unwrap();
    assert_eq!(
        (file.keys().len(), file.next_key(), file.problems(None)),
        (10, "test-11".into(), vec![])
    );
    assert_eq!(saved(&file), original);
    let mut texts = Translations::new();
    texts.merge(&file);
    assert_eq!(texts.get("test-5").unwrap().lines().count(), 3);
    let old = format!("\"{}\"", file.text("de", "test-2").unwrap());
    file.set_text("de", "test-2", "Erde").unwrap();
    assert_eq!(saved(&file), original.replace(&old, "\"Erde\""));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_pattern_formats_as_well_in_the_pseudo_language(pattern in r"(\{|\}|\\|#|é|0|, plural,|, select,| other |\{0\}){0,14}") {
        let mut file = file("languages: {en: {}}");
        file.set_text("en", "k", &pattern).unwrap();
        let mut texts = Translations::new();
        texts.merge(&file);
        let plain = texts.text("k").arg(7).to_string();
        texts.set_language(Language::PSEUDO).unwrap();
        let pseudo = texts.text("k").arg(7).to_string();
        if file.problems(None).is_empty() {
            prop_assert_eq!(plain.matches('7').count(), pseudo.matches('7').count());
        }
    }
}

#[test]
fn built_in_texts_lie_beneath_the_games_language_by_language() {
    let own = "languages: {en: {a: own, b: own, c: own}, pt: {a: meu}, pt-BR: {e: meu}}";
    let stock =
        "languages: {en: {a: stock, c: stock, d: stock}, pt: {a: base, b: base}, de: {a: x}}";
    let mut texts = Translations::parse(own.as_bytes(), "i18n.yaml").unwrap();
    texts.add_built_in(&TranslationFile::parse(stock.as_bytes(), "stock.yaml").unwrap());
    texts.set_language("pt-BR").unwrap();
    let keys = ["a", "b", "c", "d", "f"];
    assert_eq!(keys.map(|key| texts.text(key).to_string()), ["meu", "base", "own", "stock", "f"]);
    assert_eq!(keys.map(|key| texts.has_own(key)), [true, true, true, false, false]);
    assert_eq!((texts.get("d"), texts.built_in("en", "a")), (Some("stock"), Some("stock")));
    assert!(texts.set_language("de").is_err(), "only the game's languages are offered");
}

#[test]
fn a_borrowed_value_chooses_a_form_by_what_it_displays() {
    let texts = Translations::new();
    let ships = "{0, plural, =-2 {debt} one {# ship} other {# ships}}";
    let shown = [&1, &2, &-2].map(|count| texts.preview(ships).arg(count).to_string());
    assert_eq!(shown, ["1 ship", "2 ships", "debt"]);
    let shown = ["1.0", "1.x", &"9".repeat(70)].map(|it| {
        let count = it.to_owned();
        texts.preview(ships).arg(&count).to_string().replace(it, "#")
    });
    assert_eq!(shown, ["# ships"; 3]);
    let who = String::from("female");
    assert_eq!(texts.preview("{0, select, female {her} other {its}}").arg(&who).to_string(), "her");
}
