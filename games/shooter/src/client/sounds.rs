//! Which sound and which music go with what happens.

use engine::prelude::*;

use crate::rules::{Cue, FIELD, Happening, Kind, Weapon};

const EFFECTS: [&str; 9] =
    ["shot", "beam", "charged", "hit", "blast", "big_blast", "enemy_shot", "pickup", "warning"];
const TRACKS: [&str; 3] = ["title", "stage", "boss"];

#[derive(Default)]
pub(super) struct Sounds {
    effects: [Handle<Sound>; EFFECTS.len()],
    tracks: [Handle<Music>; TRACKS.len()],
}

impl Module for Sounds {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        for (handle, name) in self.effects.iter_mut().zip(EFFECTS) {
            *handle = cx.load(["sounds", &format!("{name}.ogg")])?;
        }
        for (handle, name) in self.tracks.iter_mut().zip(TRACKS) {
            *handle = cx.load(["music", &format!("{name}.ogg")])?;
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let [shot, beam, charged, hit, blast, big_blast, enemy_shot, pickup, warning] =
            self.effects;
        cx.sound_on_with(move |cue: &Cue| {
            let sound = match cue.what {
                Happening::Fired(Weapon::Beam(_)) => beam,
                Happening::Fired(_) => shot,
                Happening::Charged => charged,
                Happening::Hit => hit,
                Happening::Destroyed { kind: Kind::Boss, .. } | Happening::ShipLost => big_blast,
                Happening::Destroyed { .. } | Happening::ShieldBroke => blast,
                Happening::EnemyFired => enemy_shot,
                Happening::Collected(_) => pickup,
                Happening::BossNears => warning,
                Happening::StageBegan(_) | Happening::GameOver | Happening::Sighted { .. } => {
                    return None;
                }
            };
            Some(Play::new(sound).volume(0.7).pan((cue.at.x / FIELD.x - 0.5) * 1.2))
        });

        let [title, stage, boss] = self.tracks;
        cx.on(move |_, cx, entered: &SceneEntered| {
            if entered.name == "title" || entered.name == "hangar" {
                cx.audio().play_music(title);
            } else if entered.name == "match" {
                // A player who joins late has missed the stage's beginning.
                cx.audio().play_music(stage);
            }
            Ok(())
        });
        cx.on(move |_, cx, cue: &Cue| {
            match cue.what {
                Happening::StageBegan(_) => cx.audio().play_music(stage),
                Happening::BossNears => cx.audio().play_music(boss),
                Happening::GameOver => cx.audio().play_music(title),
                _ => {}
            }
            Ok(())
        });
        Ok(())
    }
}
