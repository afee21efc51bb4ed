use engine_audio::AudioCx;
use engine_core::{Color, Launch};
use engine_input::Key;
use engine_render::RenderCx;
use engine_sprite::Image;
use engine_ui::prelude::*;
use tempfile::TempDir;

use crate::support::{Game, data, runtime};

fn with_theme(text: &str) -> TempDir {
    let data = data();
    std::fs::create_dir(data.path().join("themes")).unwrap();
    std::fs::write(data.path().join("themes/mine.yaml"), text).unwrap();
    data
}

fn contrast(a: Color, b: Color) -> f32 {
    let luminance = |color: Color| {
        let linear = |it: u8| ((f32::from(it) / 255.0 + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b) + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

#[test]
fn the_stock_themes_have_enough_contrast() {
    let mut game = Game::new((), |(), _, _| ());
    for (id, least) in [("dark", 4.5), ("light", 4.5), ("High Contrast", 7.0)] {
        game.cx_mut().ui_mut().set_theme(id).unwrap();
        let c = game.cx().ui().theme().colors;
        let texts = [c.text, c.muted, c.accent, c.danger, c.warning, c.success];
        let pairs = texts.into_iter().flat_map(|text| [(text, c.surface), (text, c.raised)]);
        let special = [
            (c.on_accent, c.accent),
            (c.on_danger, c.danger),
            (c.text, c.selection),
            (c.text, c.control),
            (c.focus, c.surface),
        ];
        for (text, ground) in pairs.chain(special) {
            assert!(contrast(text, ground) >= least, "{id}: {text:?} on {ground:?}");
        }
    }
}

/// A tenth of a second of mono 16-bit sound.
fn wav() -> Vec<u8> {
    let header: [&[u8]; 9] = [
        b"RIFF",
        &(36_u32 + 1600).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &8000_u32.to_le_bytes(),
        &16000_u32.to_le_bytes(),
        b"\x02\0\x10\0",
        b"data",
        &1600_u32.to_le_bytes(),
        &[9; 1600],
    ];
    header.concat()
}

#[test]
fn a_games_theme_brings_colours_skins_and_sounds_and_switches_live() {
    let data = with_theme(
        "\u{feff}Extends: Light\r\ncolors: {accent: '#ff00ff'}\r\nfont: pixel\r\n\
         skins: {panel: {image: panel.png, insets: 2, scale: 3}}\r\nsounds: {click: click.wav}\r\n",
    );
    Image::filled(8, 8, [0, 200, 0, 255]).save_png(data.path().join("themes/panel.png")).unwrap();
    std::fs::write(data.path().join("themes/click.wav"), wav()).unwrap();
    let settings =
        [("render.enabled", "true"), ("ui.reduced_motion", "true"), ("audio.enabled", "true")];
    let mut game = Game::in_folder(data, &settings, (), |(), _, ui| {
        ui.menu("").height(400.0).show(|ui| {
            ui.button("Go");
        });
    });
    let middle =
        |game: &mut Game<()>| game.cx_mut().renderer_mut().screenshot().unwrap().pixel(640, 360);
    assert_eq!(middle(&mut game), Some([0x1a, 0x1e, 0x28, 255]));
    game.cx_mut().ui_mut().set_theme("mine").unwrap();
    game.feed().tap(Key::Enter);
    game.frames(1);
    assert_eq!(game.cx_mut().audio().voice_count(), 1);
    assert_eq!(middle(&mut game), Some([0, 200, 0, 255]));
    let theme = game.cx().ui().theme();
    assert_eq!(
        (&*theme.name, theme.colors.accent, theme.colors.control),
        ("mine", Color::MAGENTA, Color::WHITE)
    );
}

#[test]
fn a_faulty_theme_names_its_file_and_line() {
    for (text, words) in [
        ("name: X\ncolors: {acent: '#ffffff'}", "accent"),
        ("name: X\nsizes: {text: -3}", "from 0 to 200"),
        ("name: X\nextends: blue", "`dark`"),
        ("name: X\nversion: 2", "version 1"),
        ("name: X\ncolors: {text: 12}", "colo"),
    ] {
        let error =
            runtime(Launch::new("test"), &with_theme(text), &[]).start().unwrap_err().to_string();
        assert!(error.contains("mine.yaml:2") && error.contains(words), "{error}");
    }
    let error = runtime(Launch::new("test"), &data(), &[("ui.theme", "blue")]).start().unwrap_err();
    assert!(error.to_string().contains("dark, light, high_contrast"), "{error}");
}

#[test]
fn the_players_options_last_between_runs() {
    let saves = tempfile::tempdir().unwrap();
    let settings = [("storage.enabled", "true"), ("storage.dir", saves.path().to_str().unwrap())];
    let mut game = Game::with(&settings, (), |(), _, _| ());
    let interface = game.cx_mut().ui_mut();
    interface.set_theme("light").unwrap();
    interface.set_text_size(9.0);
    interface.set_reduced_motion(true);
    drop(game);
    let game = Game::with(&settings, (), |(), _, _| ());
    let interface = game.cx().ui();
    assert_eq!(
        (interface.theme_id(), interface.text_size(), interface.reduced_motion()),
        ("light", 2.0, true)
    );
}

#[test]
fn an_edited_theme_shows_without_a_restart() {
    let data = with_theme("name: Before");
    let file = data.path().join("themes/mine.yaml");
    let settings = [("resource.hot_reload", "true"), ("ui.theme", "mine")];
    let mut game = Game::in_folder(data, &settings, (), |(), _, ui| {
        let name = ui.theme().name.clone();
        ui.label(name);
    });
    assert!(game.shows("Before"));
    std::fs::write(file, "name: After").unwrap();
    let start = std::time::Instant::now();
    while !game.shows("After") {
        assert!(start.elapsed().as_secs() < 20, "the edit never arrived");
        std::thread::sleep(std::time::Duration::from_millis(10));
        game.frames(1);
    }
}
