//! What a player sees, hears and touches. The modules, as they nest:
//!
//! ```text
//! Game ─┬ Backdrop, Profile
//!       ├ Title ── MainMenu, or the ending
//!       └ Mission ─┬ Referee ── Opponent     while the raiders think
//!                  ├ Chart, Helm, Tokens, Effects, Sounds
//!                  ├ Hud ── FleetTable, ShipWindow.., Manual
//!                  ├ Briefing, or the outcome
//!                  └ PauseMenu
//! ```
//!
//! Only `Game`, `Title`, `Mission` and the rules are in the simulation. The others change it by
//! commands alone, so a recording replays in any language and window.

mod actions;
mod art;
mod backdrop;
mod board;
mod hud;
mod log;
mod mission;
mod profile;
mod sounds;
mod title;
mod windows;
mod words;

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use self::art::Art;
use self::backdrop::Backdrop;
pub use self::board::View;
use self::mission::Mission;
use self::profile::Profile;
use self::sounds::Sounds;
use self::title::Title;
use crate::rules::{Campaign, Engagement, Scenario, Side};

/// The game's name and defaults.
pub fn app() -> App {
    App::new("Farlight")
        .version(env!("CARGO_PKG_VERSION"))
        .set("render.scaling", "expand")
        .set("ui.theme", "farlight")
}

/// Asks for the next screen.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Go {
    Title,
    NewCampaign,
    /// To the next battle after a victory, and else to the start of the same one.
    Onward,
}

impl Command for Go {
    const NAME: &'static str = "go";
}

/// Gives a ship of the fleet the player's own name.
#[derive(Serialize, Deserialize)]
struct Rename {
    crew: usize,
    name: String,
}

impl Command for Rename {
    const NAME: &'static str = "rename";
}

/// The save slots, and how each describes itself.
pub fn slots() -> SaveSlots {
    SaveSlots::new(3).autosave().describe(|cx, save: &Campaign| match &save.battle {
        Some(battle) => {
            let name = words::battle(cx, save.won);
            let text = cx.tr("slot").with("battle", &name);
            text.with("round", battle.round).to_string()
        }
        None => cx.tr("ending").to_string(),
    })
}

/// The whole game: the campaign, and one screen of it at a time.
#[derive(Default)]
pub struct Game {
    scenarios: [Handle<Scenario>; Campaign::LENGTH],
    screen: Option<ModuleId>,
}

impl Game {
    fn show(&mut self, cx: &mut Cx, screen: impl Module) {
        self.screen.map(|old| cx.unload(old));
        self.screen = Some(cx.add_child(screen));
    }

    /// Goes on with a campaign from where it stands.
    fn play(&mut self, cx: &mut Cx, mut campaign: Campaign) -> Result {
        let scenario = self.scenarios.get(campaign.won).and_then(|&next| cx.assets().get(next));
        match (campaign.battle.take(), scenario) {
            (_, None) => {
                cx.storage().save_versioned(slots().autosave_path(), &campaign)?;
                self.show(cx, Title::Ending);
            }
            (Some(saved), _) => self.show(cx, Mission::resume(saved)),
            (None, Some(scenario)) => {
                let battle = scenario.begin(&campaign);
                self.show(cx, Mission::begin(battle));
            }
        }
        *cx.service_mut()? = campaign;
        Ok(())
    }
}

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        for (index, scenario) in self.scenarios.iter_mut().enumerate() {
            *scenario = cx.load(["battles", &format!("{}.yaml", index + 1)])?;
        }
        actions::register(cx.input_mut());
        let (art, sounds) = (Art::load(cx)?, Sounds::load_all(cx)?);
        cx.provide(art)?;
        cx.provide(sounds)?;
        cx.provide(Campaign::default())?;
        cx.add_child(Backdrop);
        cx.add_child(Profile::default());
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let harbor = cx.stock::<Art>().harbor;
        cx.audio().play_music(harbor);
        self.show(cx, Title::Menu);
        cx.on_command(|game, cx, go: &Go| match go {
            Go::Title => {
                game.show(cx, Title::Menu);
                Ok(())
            }
            Go::NewCampaign => game.play(cx, Campaign::default()),
            Go::Onward => {
                let mut campaign = cx.service::<Campaign>()?.clone();
                let battle = cx.try_service().map(Engagement::battle);
                if let Some(won) = battle.filter(|battle| battle.winner() == Some(Side::Fleet)) {
                    campaign.record_victory(won);
                }
                game.play(cx, campaign)
            }
        });
        cx.on_command(|game, cx, slot: &LoadSlot| match cx.storage().load_versioned(slot.path()) {
            Ok(Some(campaign)) => game.play(cx, campaign),
            Ok(None) | Err(_) => {
                cx.add_child(Confirmation::notice("load-failed"));
                Ok(())
            }
        });
        cx.on_command(|_, cx, Rename { crew, name }: &Rename| {
            if let Some(crew) = cx.service_mut::<Campaign>()?.crews.get_mut(*crew) {
                name.trim().clone_into(&mut crew.name);
            }
            Ok(())
        });
        Ok(())
    }
}
