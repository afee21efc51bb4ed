//! The main menu and the pause menu, from the engine's ready-made screens.

use engine::prelude::*;

use crate::progress::NewGame;

pub(crate) fn main() -> MainMenu {
    MainMenu::new("")
        .anchor(Anchor::Bottom)
        .item("ui.play", |cx| cx.switch_scene("world_map"))
        .command("ui.new_game", NewGame)
        .confirm("erase-ask")
        .options(OptionsMenu::new())
        .quit()
}

pub(crate) fn pause() -> PauseMenu {
    PauseMenu::new()
        .options(OptionsMenu::new())
        .item("ui.restart", |cx| {
            cx.restart_scene();
            Ok(())
        })
        .item("leave", |cx| cx.switch_scene("world_map"))
        .quit()
}
