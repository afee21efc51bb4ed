//! What Steam shows of the player: achievements, and what they are doing. With no Steam, the same
//! calls do nothing.

use engine::prelude::*;

use super::words;
use crate::rules::{Campaign, Decided, Engagement, Happening, ShipId, Side};

const VICTORIES: [&str; Campaign::LENGTH] = ["PICKET", "CONVOY", "FLAGSHIP"];
const ACE_KILLS: u32 = 3;
const HUNTER_KILLS: u32 = 50;
/// Steam shows a notice of progress after every so many.
const HUNTER_STEP: u32 = 10;

#[derive(Default)]
pub(super) struct Profile {
    /// The battle and round that friends see, and the translations that they were written in.
    shown: Option<(Option<(usize, u32)>, u64)>,
}

fn destroyed(cx: &mut Cx, ship: ShipId) -> Result {
    let (engagement, steam) = cx.services::<(&Engagement, &mut Steam)>()?;
    let ships = &engagement.battle().ships;
    if ships[ship].side == Side::Fleet {
        return Ok(());
    }
    steam.unlock("FIRST_KILL")?;
    if ships.iter().any(|ship| ship.side == Side::Fleet && ship.kills >= ACE_KILLS) {
        steam.unlock("ACE")?;
    }
    steam.add_stat("raiders_destroyed", 1)?;
    let total = steam.stat("raiders_destroyed").map_or(0, i32::unsigned_abs);
    if total.is_multiple_of(HUNTER_STEP) || total > HUNTER_KILLS {
        steam.show_progress("HUNTER", total, HUNTER_KILLS)?;
    }
    Ok(())
}

fn decided(cx: &mut Cx, winner: Side) -> Result {
    let (engagement, campaign, steam) = cx.services::<(&Engagement, &Campaign, &mut Steam)>()?;
    if let Some(victory) = VICTORIES.get(campaign.won).filter(|_| winner == Side::Fleet) {
        steam.unlock(victory)?;
        if engagement.battle().ships.iter().all(|ship| ship.side != Side::Fleet || ship.hull > 0) {
            steam.unlock("NO_LOSSES")?;
        }
    }
    steam.store_stats();
    Ok(())
}

impl Module for Profile {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, happening: &Happening| match *happening {
            Happening::Destroyed(ship) => destroyed(cx, ship),
            _ => Ok(()),
        });
        cx.on(|_, cx, &Decided(winner): &Decided| decided(cx, winner));
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let round = cx.try_service::<Engagement>().map(|it| it.battle().round);
        let place = round.map(|round| (cx.stock::<Campaign>().won, round));
        let current = (place, cx.i18n().revision());
        if self.shown.replace(current) == Some(current) {
            return Ok(());
        }
        let (steam, texts) = cx.services::<(&mut Steam, &Translations)>()?;
        let Some((battle, round)) = place else {
            steam.set_presence("round", "")?;
            steam.set_presence("status", "")?;
            return Ok(steam.set_presence("steam_display", "#Harbor")?);
        };
        steam.set_presence("round", round)?;
        steam.set_presence("steam_display", format_args!("#Battle{}", battle + 1))?;
        let name = texts.text(words::battle_keys(battle)[0]);
        let status = texts.text("slot").with("battle", &name);
        // A translation that is too long for Steam is no reason to end the game.
        let _ = steam.set_presence("status", status.with("round", round));
        Ok(())
    }
}
