//! A battle from its briefing to its outcome: this brings the modules together, and saves.

use engine::prelude::*;
use engine::storage::StoragePath;
use serde::{Deserialize, Serialize};

use super::board::{Chart, Effects, Helm, Tokens, View};
use super::hud::Hud;
use super::sounds::Sounds;
use super::windows::{Briefing, outcome};
use super::{Go, slots};
use crate::rules::{Battle, Campaign, Decided, Engagement, Happening, Referee, Side};

/// Ends the briefing.
#[derive(Serialize, Deserialize)]
pub(super) struct Engage;

impl Command for Engage {
    const NAME: &'static str = "engage";
}

pub(super) struct Mission {
    battle: Battle,
    is_new: bool,
    briefing: Option<ModuleId>,
}

impl Mission {
    pub(super) fn begin(battle: Battle) -> Self {
        Self { battle, is_new: true, briefing: None }
    }

    pub(super) fn resume(battle: Battle) -> Self {
        Self { battle, is_new: false, briefing: None }
    }
}

fn save(cx: &mut Cx, path: &StoragePath) -> Result {
    let battle = Some(cx.service::<Engagement>()?.battle().clone());
    let campaign = Campaign { battle, ..cx.service::<Campaign>()?.clone() };
    cx.storage().save_versioned(path, &campaign)
}

fn autosave(cx: &mut Cx) -> Result {
    save(cx, &slots().autosave_path())
}

impl Module for Mission {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.provide(View::default())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_child(Referee::new(self.battle.clone()));
        cx.add_child(Chart);
        cx.add_child(Helm::default());
        cx.add_child(Tokens::default());
        cx.add_child(Effects::default());
        let sounds = *cx.service::<Sounds>()?;
        cx.add_child(sounds);
        cx.add_child(Hud::default());
        cx.add_child(
            PauseMenu::new()
                .save(slots())
                .load(slots())
                .options(OptionsMenu::new())
                .command("ui.restart", Go::Onward)
                .confirm("ui.lose_progress")
                .command("ui.main_menu", Go::Title)
                .quit()
                .button(Anchor::TopEnd),
        );
        self.briefing = self.is_new.then(|| cx.add_child(Briefing::default()));

        cx.on_command(|mission, cx, _: &Engage| {
            mission.briefing.take().map(|briefing| cx.unload(briefing));
            autosave(cx)
        });
        cx.on(|_, cx, slot: &SaveSlot| save(cx, slot.path()));
        cx.on(|_, cx, happening: &Happening| match *happening {
            Happening::TurnBegan { side: Side::Fleet, round } => {
                cx.report("round", u64::from(round));
                autosave(cx)
            }
            Happening::Destroyed(_) => {
                let fleet = cx.service::<Engagement>()?.battle().ships.iter();
                let kills = fleet.filter(|ship| ship.side == Side::Fleet).map(|ship| ship.kills);
                cx.report("kills", u64::from(kills.sum::<u32>()));
                Ok(())
            }
            _ => Ok(()),
        });
        cx.on(|_, cx, &Decided(winner): &Decided| {
            cx.open_ui(move |cx, ui| outcome(cx, ui, winner));
            if winner == Side::Fleet { autosave(cx) } else { Ok(()) }
        });
        Ok(())
    }
}
