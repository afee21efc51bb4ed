use std::fmt::Write;
use std::path::PathBuf;

use engine::Harness;
use engine::i18n::TranslationFile;
use engine::prelude::*;

use super::{Editor, app};

const FILE: &str = "\
# Keep this comment.
languagesInfo:
  en: {name: English}
  ru: {name: Russian}
descriptions:
  arrived: '{0} is a ship'
languages:
  en:
    undock: Undock
    arrived: \"{0} has arrived\"
    ships: '{n, plural, one {# ship} other {# ships}}'
  ru:
    undock: Отстыковка # short
    arrived: Прибыл
";

fn editing(content: &str) -> (tempfile::TempDir, PathBuf, Harness) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("i18n.yaml");
    std::fs::write(&path, content).unwrap();
    let mut editor = app().harness(Editor::open(Some(&path)).unwrap()).unwrap();
    editor.settle().unwrap();
    (dir, path, editor)
}

fn pick(editor: &mut Harness, menu: &str, item: &str) {
    editor.choose(menu, item).unwrap();
}

fn translate(editor: &mut Harness, key: &str, text: &str) {
    editor.click(key).unwrap();
    editor.tap(Key::Enter).unwrap();
    editor.chord(Key::LeftCtrl, Key::A).unwrap();
    editor.type_text(text).unwrap();
}

fn saved(editor: &mut Harness, path: &PathBuf) -> String {
    editor.chord(Key::LeftCtrl, Key::S).unwrap();
    std::fs::read_to_string(path).unwrap()
}

fn rows(editor: &Harness) -> Vec<&str> {
    let catalog = &editor.module::<Editor>().unwrap().catalog;
    (0..catalog.rows.len()).map(|row| catalog.key(row)).collect()
}

#[test]
fn an_untouched_file_is_saved_as_it_was_and_one_edit_changes_one_line() {
    let (_dir, path, mut editor) = editing(FILE);
    assert_eq!(saved(&mut editor, &path), FILE);
    translate(&mut editor, "undock", "Отчалить");
    editor.type_text(" уже").unwrap();
    assert_eq!(saved(&mut editor, &path), FILE.replace("Отстыковка", "Отчалить уже"));
    pick(&mut editor, "Edit", "Undo");
    assert_eq!(saved(&mut editor, &path), FILE);
}

#[test]
fn search_and_filters_narrow_the_table_and_faults_are_explained() {
    let (_dir, _, mut editor) = editing(FILE);
    assert!(editor.shows("2 of 3: Russian"));
    editor.click("Missing").unwrap();
    assert_eq!(rows(&editor), ["ships"]);
    editor.click("Faulty").unwrap();
    assert_eq!(rows(&editor), ["arrived"]);
    assert!(
        editor.shows("{0} is a ship")
            && editor.texts().iter().any(|text| text.contains("{0} is left out")),
        "{:?}",
        editor.texts()
    );
    editor.click("All").unwrap();
    editor.fill("Search", "ОТСТ").unwrap();
    assert_eq!(rows(&editor), ["undock"]);
}

#[test]
fn each_plural_form_of_the_language_has_a_field_and_the_preview_follows_them() {
    let (_dir, path, mut editor) = editing(FILE);
    editor.click("Missing").unwrap();
    for (form, text) in [
        ("one (1)", "# корабль"),
        ("few (2)", "# корабля"),
        ("many (0)", "# кораблей"),
        ("other", "# корабля"),
    ] {
        editor.navigate_to(form).unwrap();
        editor.type_text(text).unwrap();
    }
    assert!(editor.shows("2 корабля") && editor.shows("3 of 3: Russian"), "{:?}", editor.texts());
    editor.fill("Preview with", "11").unwrap();
    assert!(editor.shows("11 кораблей"));
    let file = TranslationFile::parse(saved(&mut editor, &path).as_bytes(), "saved").unwrap();
    assert_eq!(file.problems_of(&["ships"], None), []);
}

#[test]
fn entries_and_languages_are_added_cloned_renamed_and_removed() {
    let (_dir, path, mut editor) = editing(FILE);
    for (item, key, button) in [
        ("Clone entry…", "copy", "Clone"),
        ("Rename entry…", "leave", "Rename"),
        ("Add entry…", "undock", "Add"),
    ] {
        pick(&mut editor, "Entry", item);
        editor.fill("New key", key).unwrap();
        editor.click(button).unwrap();
    }
    // The last key is taken, so the dialog stays.
    editor.fill("New key", "dock").unwrap();
    editor.click("Add").unwrap();
    editor.click("arrived").unwrap();
    pick(&mut editor, "Entry", "Remove entry");
    pick(&mut editor, "Language", "Remove language…");
    editor.click("Remove").unwrap();

    let file = TranslationFile::parse(saved(&mut editor, &path).as_bytes(), "saved").unwrap();
    let mut keys = file.keys();
    keys.sort_unstable();
    assert_eq!(keys, ["dock", "leave", "ships", "undock"]);
    assert_eq!((file.text("en", "leave"), file.languages().len()), (Some("Undock"), 1));
}

#[test]
fn unsaved_work_and_other_files_are_not_lost_without_a_question() {
    let (dir, path, mut editor) = editing(FILE);
    translate(&mut editor, "undock", "Вперёд");
    pick(&mut editor, "File", "Quit");
    editor.click("Cancel").unwrap();
    assert!(editor.is_running());
    pick(&mut editor, "File", "New");
    editor.click("Save changes").unwrap();
    let edited = FILE.replace("Отстыковка", "Вперёд");
    assert!(rows(&editor).is_empty() && std::fs::read_to_string(&path).unwrap() == edited);

    for target in [path.clone(), dir.path().join("other.yaml")] {
        pick(&mut editor, "File", "Save as…");
        editor.chord(Key::LeftCtrl, Key::A).unwrap();
        editor.type_text(target.to_str().unwrap()).unwrap();
        editor.click("Save here").unwrap();
        if target == path {
            assert!(editor.shows("Replace"));
            editor.click("Cancel").unwrap();
        }
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), edited);
    pick(&mut editor, "File", "Open…");
    editor.click("i18n.yaml").unwrap();
    editor.click("Open").unwrap();
    assert_eq!(rows(&editor).len(), 3);
}

#[test]
fn a_keystroke_among_20_000_keys_in_10_languages_does_no_more_work_than_among_20() {
    let allocations_of_a_keystroke = |keys: u32| {
        let mut content = "languages:\n".to_owned();
        for code in ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "pl", "tr"] {
            writeln!(content, "  {code}:").unwrap();
            (0..keys).for_each(|key| writeln!(content, "    key{key}: Text {key}").unwrap());
        }
        let (_dir, _, mut editor) = editing(&content);
        translate(&mut editor, "key0", "a");
        let before = engine::core::allocations();
        editor.type_text("b").unwrap();
        assert!(editor.shows("ab"));
        engine::core::allocations() - before
    };
    let (small, large) = (allocations_of_a_keystroke(20), allocations_of_a_keystroke(20_000));
    assert!(small > 0 && large < small * 2, "{small} {large}");
}

#[global_allocator]
static ALLOCATOR: engine::CountingAllocator = engine::CountingAllocator;
