//! The player's settings. Bindings and video options are opened in their crates' tests.

use std::fs;
use std::path::Path;

use engine::Harness;
use engine::prelude::*;
use engine::storage::Storage;
use tempfile::TempDir;

use super::{Idle, app, fixture};

pub(super) struct Setting {
    pub(super) format: &'static str,
    name: &'static str,
    change: fn(&mut Cx),
}

const AUDIO: Setting = Setting {
    format: "audio-options",
    name: "audioOptions",
    change: |cx| _ = cx.audio().bus(Bus::MUSIC).set_volume(0.125),
};
const LANGUAGE: Setting = Setting {
    format: "language-options",
    name: "languageOptions",
    change: |cx| cx.i18n_mut().set_language("ru").unwrap(),
};
const MODS: Setting = Setting {
    format: "mod-options",
    name: "modOptions",
    change: |cx| cx.mods_mut().choose("counter", true),
};
const UI: Setting = Setting {
    format: "ui-options",
    name: "uiOptions",
    change: |cx| cx.ui_mut().set_text_size(2.0),
};
const BINDINGS: Setting = Setting {
    format: "bindings",
    name: "inputBindings",
    change: |cx| cx.input_mut().set_dead_zone(0.5).unwrap(),
};
const VIDEO: Setting = Setting {
    format: "video-options",
    name: "videoOptions",
    change: |cx| cx.window_mut().set_options(VideoOptions::default().with_ui_scale(3.0)),
};
pub(super) const ALL: [Setting; 6] = [AUDIO, BINDINGS, LANGUAGE, MODS, UI, VIDEO];

impl Setting {
    fn start(&self, file: &Path) -> (Harness, TempDir) {
        let (home, bytes) = (tempfile::tempdir().unwrap(), fs::read(file).unwrap());
        Storage::open(&home).unwrap().store_bytes(["gameEngine", self.name], &bytes).unwrap();
        let api = ModApi::new("test", 1).function("note", |_: &mut Cx, _: i64| ());
        let app = app()
            .data_dir(fixture("translations/v1"))
            .args(["--storage".as_ref(), home.path().as_os_str()])
            .set("mods.dir", fixture("mod/v1/mods").display())
            .with(SandboxModule::new(api));
        (app.harness(Idle).unwrap(), home)
    }

    fn start_1(&self) -> (Harness, TempDir) {
        self.start(&fixture(self.format).join("v1/options.yaml"))
    }

    /// Whether a change by the player replaces these stored options.
    pub(super) fn is_replaced(&self, file: &Path) -> bool {
        let (mut game, home) = self.start(file);
        (self.change)(game.cx_mut());
        game.ticks(2).unwrap();
        game.shutdown().unwrap();
        drop(game);
        let stored = Storage::open(&home).unwrap().load_bytes(["gameEngine", self.name]);
        stored.unwrap().unwrap() != fs::read(file).unwrap()
    }
}

#[test]
fn audio_options_1() {
    let (mut game, _home) = AUDIO.start_1();
    let audio = game.cx_mut().audio();
    assert_eq!(
        [Bus::MASTER, Bus::MUSIC, Bus::EFFECTS].map(|bus| (audio.volume(bus), audio.is_muted(bus))),
        [(0.75, false), (0.5, false), (1.0, true)]
    );
}

#[test]
fn language_options_1() {
    assert_eq!(LANGUAGE.start_1().0.cx().i18n().language().code(), "pt-BR");
}

#[test]
fn mod_options_1() {
    let is_loaded = |setting: Setting| {
        let (game, _home) = setting.start_1();
        game.cx().mods().get("counter").unwrap().is_loaded()
    };
    assert_eq!((is_loaded(MODS), is_loaded(AUDIO)), (false, true));
}

#[test]
fn ui_options_1() {
    let (game, _home) = UI.start_1();
    let ui = game.cx().ui();
    assert_eq!((ui.theme_id(), ui.text_size(), ui.reduced_motion()), ("light", 1.5, true));
}
