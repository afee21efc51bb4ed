//! A game in progress: the player's hands on it, and its picture.

use engine::prelude::*;

use super::online::{self, Crew, Graph, Launch};
use super::{FIRE, GameOver, banner::Banner, effects::Effects, field::Field, hud::Hud};
use crate::rules::{Controls, Cue, Happening};
use crate::{bot, net};

/// The screen on which the game is played.
pub struct Flight {
    online: bool,
}

impl Flight {
    /// With a server of its own, in this process.
    pub(super) fn alone() -> Self {
        Self { online: false }
    }

    /// In the match that the lobby has begun.
    pub(super) fn online() -> Self {
        Self { online: true }
    }
}

fn controls(cx: &Cx) -> Controls {
    match cx.session().seat().filter(|_| cx.stock::<Launch>().bot) {
        Some(seat) => bot::steer(cx.world(), seat, cx.tick()),
        None => Controls::new(cx.input().direction(), cx.input().held(FIRE)),
    }
}

impl Module for Flight {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let menu = PauseMenu::new().options(OptionsMenu::new());
        if self.online {
            cx.add_child(ClientModule::remote(net::protocol()).input(|cx| controls(cx)));
            cx.add_child(Crew::default());
            cx.add_child(Graph::default());
            let leave = |cx: &mut Cx| {
                cx.lobby_mut().leave();
                Ok(())
            };
            cx.add_child(
                menu.keep_running().item("leave-room", leave).quit().custom(online::chat_box()),
            );
        } else {
            let mods = net::mods().only(cx.mods().selection());
            let server = ClientModule::local(net::protocol(), |it| net::add_rules_with(it, mods));
            cx.add_child(server.input(|cx| controls(cx)));
            let title = |cx: &mut Cx| cx.switch_scene("title");
            cx.add_child(menu.item("ui.main_menu", title).confirm("ui.lose_progress").quit());
        }
        cx.add_child(Field);
        cx.add_child(Effects::default());
        cx.add_child(Hud);
        cx.on(|flight, cx, cue: &Cue| {
            match Banner::announcing(cx, cue.what) {
                Some(banner) => _ = cx.add_child(banner),
                None if cue.what != Happening::GameOver => {}
                // A scene on top would freeze this one, and with it the connection.
                None if flight.online => _ = cx.add_child(GameOver::online()),
                None => cx.push_scene("game over")?,
            }
            Ok(())
        });
        Ok(())
    }
}
