//! Finding faults in translations.

use crate::file;

fn problems(english: &str, language: &str, text: &str) -> Vec<String> {
    let mut file = file(&format!("languages: {{{language}: {{}}, en: {{}}}}"));
    file.set_text("en", "k", english).unwrap();
    file.set_text(language, "k", text).unwrap();
    assert_eq!(file.problems(None), file.problems_of(&["k"], Some("en")));
    file.problems(None).iter().map(ToString::to_string).collect()
}

const SHIPS: &str = "{n, plural, one {a ship} other {# ships}}";

#[test]
fn a_text_is_missing_unless_a_parent_language_has_it() {
    let file = file("languages: {en: {a: A, b: B}, pt: {a: A, b: '', c: C}, pt-BR: {b: B}}");
    let found: Vec<_> = file.problems(None).iter().map(ToString::to_string).collect();
    assert_eq!(found, ["en: c: the text is missing", "pt: b: the text is missing"]);
}

#[test]
fn arguments_must_match_the_source() {
    assert_eq!(
        problems("{name} has {0}", "de", "{0} hat {nmae}"),
        [
            "de: k: the argument {name} is left out; `en` shows it",
            "de: k: the argument {nmae} is not in `en`"
        ]
    );
    assert_eq!(problems(SHIPS, "ja", "船"), ["ja: k: the argument {n} is left out; `en` shows it"]);
    assert!(problems(SHIPS, "ja", "{n}隻").is_empty());
    assert!(problems("{g, select, female {She} other {They}} won", "fi", "Hän voitti").is_empty());
}

#[test]
fn a_plural_needs_the_forms_of_its_language() {
    assert_eq!(
        problems(SHIPS, "ru", "{n, plural, =1 {#} fwe {#} many {#}}"),
        [
            "ru: k: {n} lacks the form `other`",
            "ru: k: `fwe` is not a plural form; use `=N` or one of: zero, one, two, few, many, other",
            "ru: k: {n} lacks the plural form `one`, as for 21",
            "ru: k: {n} lacks the plural form `few`, as for 2",
        ]
    );
    assert!(problems(SHIPS, "de", "{n, plural, =1 {eins} other {#}}").is_empty());
    assert!(problems(SHIPS, "fr", "{n, plural, one {#} other {#}}").is_empty());
}

#[test]
fn malformed_patterns_are_named() {
    let deep = format!("{}x{}", "{n, select, other {".repeat(500), "}}".repeat(500));
    for (text, reason) in [
        ("{n", "never closed"),
        ("n}", "closes nothing"),
        ("{}", "a name"),
        ("{n, plurl, other {}}", "`plural`"),
        (&deep, "nested"),
    ] {
        let found = problems(SHIPS, "de", text);
        assert!(found.len() == 1 && found[0].contains(reason), "{found:?}");
    }
}
