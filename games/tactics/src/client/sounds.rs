//! Which sound and which music go with what happens in a battle.

use engine::prelude::*;

use super::board::Feedback;
use crate::rules::{COLUMNS, Campaign, Class, Decided, Engagement, Happening, Side};

const EFFECTS: [&str; 10] = [
    "select",
    "refuse",
    "thrust",
    "guns",
    "lance",
    "repair",
    "blast",
    "jump",
    "own_turn",
    "enemy_turn",
];
const TRACKS: [&str; 4] = ["drift", "pursuit", "victory", "defeat"];

/// The game loads these once, and each battle adds a copy as its module.
#[derive(Clone, Copy, Default)]
pub(super) struct Sounds {
    effects: [Handle<Sound>; EFFECTS.len()],
    tracks: [Handle<Music>; TRACKS.len()],
}

impl Service for Sounds {}

impl Sounds {
    pub(super) fn load_all(cx: &mut Cx) -> Result<Self> {
        let mut all = Self::default();
        for (handle, name) in all.effects.iter_mut().zip(EFFECTS) {
            *handle = cx.load(["sounds", &format!("{name}.ogg")])?;
        }
        for (handle, name) in all.tracks.iter_mut().zip(TRACKS) {
            *handle = cx.load(["music", &format!("{name}.ogg")])?;
        }
        Ok(all)
    }
}

impl Module for Sounds {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let [select, refuse, thrust, guns, lance, repair, blast, jump, own_turn, enemy_turn] =
            self.effects;
        cx.sound_on_with(move |feedback: &Feedback| {
            Play::new(if matches!(feedback, Feedback::Selected) { select } else { refuse })
        });
        cx.on(move |_, cx, happening: &Happening| {
            let ships = &cx.service::<Engagement>()?.battle().ships;
            let (sound, source) = match *happening {
                Happening::Moved { ship, .. } => (thrust, Some(ship)),
                Happening::Undone(ship) => (select, Some(ship)),
                Happening::Hit { ship, .. } => match ships[ship].class {
                    Class::Lancer | Class::Dreadnought => (lance, Some(ship)),
                    _ => (guns, Some(ship)),
                },
                Happening::Repaired { target, .. } => (repair, Some(target)),
                Happening::Destroyed(ship) => (blast, Some(ship)),
                Happening::Arrived(ship) => (jump, Some(ship)),
                Happening::TurnBegan { side: Side::Fleet, .. } => (own_turn, None),
                Happening::TurnBegan { .. } => (enemy_turn, None),
            };
            let pan = source.map_or(0.0, |ship| ships[ship].cell.x as f32 / COLUMNS as f32 - 0.5);
            cx.audio().play(Play::new(sound).volume(0.8).pan(pan));
            Ok(())
        });

        // The harbour's theme lies beneath this request, and comes back when the battle goes.
        let [drift, pursuit, victory, defeat] = self.tracks;
        let is_first = cx.service::<Campaign>()?.won == 0;
        let queue = if is_first { [drift, pursuit] } else { [pursuit, drift] };
        cx.audio().play_music(Playlist::new(queue).crossfade(1.5));
        cx.on(move |_, cx, Decided(winner): &Decided| {
            let fanfare = if *winner == Side::Fleet { victory } else { defeat };
            cx.audio().play_music(Playlist::new([fanfare]).once());
            Ok(())
        });
        Ok(())
    }
}
