//! Exchange with spreadsheets.

use proptest::prelude::*;

use crate::{MAIN, content, file, saved, seeded};

#[test]
fn an_export_guards_formulas_and_numbers() {
    let file = file(
        "descriptions: {a: 'x; y'}\nlanguages: {en: {a: =1+1, 007: 1.10}, de: {a: \"'s ist\"}}",
    );
    let csv = String::from_utf8(file.to_csv(b';').unwrap()).unwrap();
    assert_eq!(csv, "\u{feff}key;description;en;de\r\na;\"x; y\";'=1+1;'s ist\r\n'007;;'1.10;\r\n");
}

#[test]
fn importing_an_export_changes_nothing() {
    let mut file = file(MAIN);
    assert_eq!(file.import_csv(&file.to_csv(b',').unwrap(), "t.csv").unwrap(), Default::default());
    assert!(!file.is_modified());
}

#[test]
fn a_sheet_as_translators_return_it_is_one_edit() {
    let csv = "\u{feff}sep=;\r\nDock texts, round 2;;;\r\n\r\n Key ;Norsk;German (de);Status\r\n1;;Ablegen;ok\r\n;;;\r\nsum;=SUM(A1);\"zwei\r\nZeilen\"\r\nChapter two\r\n";
    let mut file = file(MAIN);
    let summary = file.import_csv(csv.as_bytes(), "t.csv").unwrap();
    assert_eq!((summary.changed, summary.added_keys), (3, vec!["sum".into()]));
    assert_eq!(
        (summary.added_languages, summary.ignored_columns),
        (vec!["de".into()], vec!["Status".into()])
    );
    assert_eq!(file.text("no", "1"), Some("Legg fra kai"));
    assert_eq!(
        (file.text("no", "sum"), file.text("de", "sum")),
        (Some("=SUM(A1)"), Some("zwei\nZeilen"))
    );
    assert!(file.undo());
    assert_eq!(saved(&file), MAIN);
}

#[test]
fn a_sheet_typed_by_hand_reads_like_a_saved_one() {
    let mut file = file(MAIN);
    let summary = file.import_csv(b"KEY, EN, PT_br\n1, Go, \"Sim, vamos\"\n", "t.csv").unwrap();
    assert_eq!(summary.added_languages, ["pt-BR"]);
    assert_eq!((file.text("en", "1"), file.text("pt-BR", "1")), (Some("Go"), Some("Sim, vamos")));
}

#[test]
fn an_ambiguous_sheet_is_refused_whole() {
    for (csv, expected) in [
        ("key,en\n1,New\n2,Yes, sir\n", "t.csv:3: this row has more cells"),
        ("key,en\n1,New\n1,Other\n", "t.csv:3: an earlier row"),
        ("key,en\n1,New\n2,\"open\n3,x\n", "t.csv:3: a quote"),
        ("key,en\n1,New\n,lost\n", "t.csv:3: this row has a text but no key"),
        ("key,en,English\n", "t.csv:1: two columns"),
        ("key,German\n", "t.csv:1: no column"),
        ("1,New\n", "t.csv:1: expected a header"),
    ] {
        let mut file = file(MAIN);
        let message = file.import_csv(csv.as_bytes(), "t.csv").unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
        assert_eq!(saved(&file), MAIN);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_survives_the_sheet(key in "[-=a0.']{1,3}", text in "[-=+@'\" ,;\t\n1.é]{0,4}[=a1]", delimiter in prop::sample::select(&b",;\t"[..])) {
        let mut copy = file("languages: {en: {}, id: {}}");
        let mut original = copy.clone();
        original.set_text("id", &key, &text).unwrap();
        copy.import_csv(&original.to_csv(delimiter).unwrap(), "t.csv").unwrap();
        prop_assert_eq!(content(&copy), content(&original));
    }
}
