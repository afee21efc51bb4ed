//! What holds for every screen. `UI_PICTURES=folder` saves what they look like.

use engine_core::{AnyModule, allocated_bytes, allocations};
use engine_i18n::{I18nCx, Translations};
use engine_input::{InputCx, Key, PadButton};
use engine_render::{RenderCx, text::TextCx};
use engine_ui::prelude::*;

use super::{Install, LANGUAGES, Run, slots, slots::FromTheFuture};

/// An install with a slot of each kind.
fn used_install() -> Install {
    let install = Install::new();
    for (path, shots) in [("slots/auto", 3), ("slots/1", 5), ("slots/1", 6)] {
        install.save(path, shots);
    }
    install.damage("slots/1");
    install.storage().store_versioned("slots/2", &FromTheFuture(7)).unwrap();
    install
}

/// Opens each screen and dialog in the current language, and calls `look` there.
fn tour(game: &mut Run, mut look: impl FnMut(&mut Run, &str)) {
    let mut texts = Translations::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/texts");
    texts.merge(&engine_i18n::TranslationFile::open_all(folder).unwrap());
    texts.set_language(game.cx().i18n().language().code()).unwrap();
    let click = |game: &mut Run, key: &str, number: u32| {
        game.clicks(&[&texts.text(key).arg(number).to_string()]);
    };
    let back = |game: &mut Run| game.tap(Key::Escape).unwrap();
    let mut open = |game: &mut Run, key: &str, number: u32, name: &str| {
        if !key.is_empty() {
            click(game, key, number);
        }
        look(game, name);
    };

    open(game, "", 0, "main");
    open(game, "ui.load", 0, "load");
    for (key, number, name) in [
        ("ui.slot.numbered", 1, "restore"),
        ("ui.slot.numbered", 2, "newer"),
        ("ui.slot.delete", 0, "delete"),
    ] {
        open(game, key, number, name);
        back(game);
    }
    back(game);
    click(game, "ui.new_game", 0);
    open(game, "ui.menu", 0, "pause");
    open(game, "ui.restart", 0, "confirmation");
    back(game);
    open(game, "ui.save", 0, "save");
    open(game, "ui.slot.numbered", 1, "overwrite");
    back(game);
    back(game);
    open(game, "ui.options", 0, "video");
    open(game, "ui.video.mode", 0, "modes");
    open(game, "ui.video.fullscreen", 0, "keep");
    back(game);
    open(game, "ui.audio", 0, "audio");
    open(game, "ui.language", 0, "language");
    open(game, "ui.appearance", 0, "appearance");
    open(game, "ui.controls", 0, "controls");
    open(game, "ui.reset", 0, "reset");
    back(game);
    for (pressed, name) in [(Key::W, "clash"), (Key::Space, "remove")] {
        open(game, "control.Space", 0, "press");
        game.tap(pressed).unwrap();
        open(game, "", 0, name);
        back(game);
    }
}

fn check_every_screen(size: &str, text_size: &str) {
    let install = used_install();
    let pictures = std::env::var_os("UI_PICTURES").map(std::path::PathBuf::from);
    let mut problems = Vec::new();
    for language in LANGUAGES {
        let mut game = install.run(&[
            ("window.size", size),
            ("render.scaling", "expand"),
            ("render.enabled", if pictures.is_some() { "true" } else { "false" }),
            ("i18n.language", language),
            ("ui.text_size", text_size),
            ("ui.reduced_motion", "true"),
        ]);
        game.cx_mut().typesetter().set_language(language);
        game.tap(PadButton::LeftStick).unwrap();
        tour(&mut game, |game, name| {
            problems.extend(game.problems().iter().map(|it| format!("{language} {name}: {it}")));
            if let Some(folder) = &pictures {
                let file = folder.join(format!("{size}-{text_size}-{language}-{name}.png"));
                game.cx_mut().renderer_mut().screenshot().unwrap().save_png(file).unwrap();
            }
        });
    }
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn no_screen_has_problems_at_1280x800() {
    check_every_screen("1280,800", "1");
}

#[test]
fn no_screen_has_problems_at_1920x1080() {
    check_every_screen("1920,1080", "1");
}

#[test]
fn no_screen_has_problems_with_the_largest_text() {
    check_every_screen("1280,800", "2");
}

#[test]
fn no_idle_screen_allocates() {
    let install = used_install();
    for language in ["en", "ar"] {
        let mut game = install.run(&[("i18n.language", language)]);
        tour(&mut game, |game, name| {
            game.frames(2);
            let before = (allocations(), game.cx().ui().stats());
            game.frames(5);
            assert_eq!((allocations(), game.cx().ui().stats()), before, "{language} {name}");
        });
    }
}

fn assert_leaves_nothing(open: impl Fn(&mut Run), shown: &str) {
    let install = Install::new();
    let mut game = install.run(&[("storage.enabled", "false")]);
    game.clicks(&["New game"]);
    let held = |game: &Run| (game.cx().registrations(), game.cx().ui().stats().nodes);
    let round = |game: &mut Run| {
        open(game);
        game.frames(1);
        game.control(shown).unwrap();
        // A main menu has no way back: the game removes it.
        match game.cx().find::<MainMenu>() {
            Some(menu) => assert!(game.cx_mut().unload(menu)),
            None => _ = game.cx_mut().input_mut().feed().tap(Key::Escape),
        }
        game.frames(2);
    };
    let before = held(&game);
    (0..30).for_each(|_| round(&mut game));
    let bytes = allocated_bytes();
    (0..1000).for_each(|_| round(&mut game));
    assert_eq!(allocated_bytes(), bytes);
    assert_eq!(held(&game), before);
}

fn adding<M: Clone + Into<AnyModule>>(screen: M) -> impl Fn(&mut Run) {
    move |game| {
        game.add(screen.clone());
    }
}

#[test]
fn opening_the_menus_1000_times_leaves_nothing() {
    assert_leaves_nothing(adding(super::main_menu()), "Quit");
    assert_leaves_nothing(adding(Confirmation::new("Dig?")), "Dig?");
    let pause = |game: &mut Run| {
        game.cx_mut().input_mut().feed().tap(PadButton::Start);
    };
    assert_leaves_nothing(pause, "Paused");
}

#[test]
fn opening_the_slots_1000_times_leaves_nothing() {
    assert_leaves_nothing(adding(SlotMenu::save(slots())), "Save game");
    assert_leaves_nothing(adding(SlotMenu::load(slots())), "Load game");
}

#[test]
fn opening_each_tab_of_the_options_1000_times_leaves_nothing() {
    let tabs = [
        (OptionsTab::Video, "Display mode"),
        (OptionsTab::Audio, "Music"),
        (OptionsTab::Controls, "Gamepad"),
        (OptionsTab::Language, "Deutsch"),
        (OptionsTab::Appearance, "Theme"),
    ];
    for (place, (_, shown)) in tabs.iter().enumerate() {
        let options = tabs[..place].iter().fold(OptionsMenu::new(), |it, tab| it.without(tab.0));
        assert_leaves_nothing(adding(options), shown);
    }
}
