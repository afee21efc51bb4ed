//! `cargo engine i18n`.

use crate::Desk;

const TEXTS: &str =
    "languages:\n  en:\n    hi: Hello {0}  # at the start\n    sum: =1+1\n  de:\n    hi: Hallo\n";

#[test]
fn check_fails_until_an_import_has_mended_everything() {
    let desk = Desk::new();
    desk.write("texts.yaml", TEXTS);
    let problems = desk.run(&["i18n", "check", "texts.yaml"]).fails_with("2 problems");
    assert_eq!(
        problems,
        "de: hi: the argument {0} is left out; `en` shows it\nde: sum: the text is missing\n"
    );
    desk.run(&["i18n", "check", "texts.yaml", "--source", "fr"]).fails_with("no language `fr`");

    desk.run(&["i18n", "export", "texts.yaml", "--semicolons", "-o", "out.csv"]).success();
    let sheet = desk.read("out.csv");
    assert_eq!(sheet, "\u{feff}key;description;en;de\r\nhi;;Hello {0};Hallo\r\nsum;;'=1+1;\r\n");
    desk.write("back.csv", sheet.replace("Hallo", "Hallo {0}").replace("+1;", "+1;zwei"));
    assert_eq!(
        desk.run(&["i18n", "import", "texts.yaml", "back.csv"]).success(),
        "2 texts changed\n"
    );
    assert_eq!(desk.read("texts.yaml"), TEXTS.replace("Hallo\n", "Hallo {0}\n    sum: zwei\n"));
    assert_eq!(
        desk.run(&["i18n", "check", "texts.yaml"]).success(),
        "2 keys in 2 languages, no problems\n"
    );
}

#[test]
fn an_import_into_a_folder_sends_each_text_to_its_file() {
    let desk = Desk::new();
    desk.write("i18n/i18n.yaml", TEXTS);
    desk.write("i18n/de.yaml", "# German\n");
    let sheet = desk.run(&["i18n", "export", "i18n"]).success();
    assert_eq!(desk.pipe(&["i18n", "import", "i18n"], &sheet).success(), "0 texts changed\n");
    desk.pipe(
        &["i18n", "import", "i18n/i18n.yaml"],
        "key,de,fr\nhi,Tag {0},Salut {0}\nsum,zwei,deux\n",
    )
    .success();
    assert_eq!(desk.read("i18n/de.yaml"), "# German\nsum: zwei\n");
    assert!(desk.read("i18n/i18n.yaml").contains("hi: Tag {0}\n  fr:\n    hi: Salut {0}\n"));
    desk.run(&["i18n", "check", "i18n/i18n.yaml"]).success();
}

#[test]
fn a_slip_does_not_harm_the_translations() {
    let desk = Desk::new();
    desk.write("texts.yaml", TEXTS);
    desk.pipe(&["i18n", "import", "texts.yaml"], "key,de\nhi,Ja\nsum,a,b\n")
        .fails_with("standard input:3:");
    desk.run(&["i18n", "export", "texts.yaml", "-o", "texts.yaml"]).fails_with(".csv");
    assert_eq!(desk.read("texts.yaml"), TEXTS);
}
