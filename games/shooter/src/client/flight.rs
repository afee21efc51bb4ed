//! A game in progress: the rules, the player's hands on them, and their picture.

use engine::prelude::*;

use super::{FIRE, PAUSE, banner::Banner, effects::Effects, field::Field, hud::Hud};
use crate::rules::{Controls, Cue, Happening, Progress, Rules, spawn_ship};

/// The screen on which the game is played.
#[derive(Default)]
pub struct Flight {
    ship: Option<Entity>,
    pause: Option<ModuleId>,
}

impl Module for Flight {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::CONTROLS)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.ship = Some(spawn_ship(cx.world_mut(), 0));
        cx.add_child(Rules::default());
        cx.add_child(Field);
        cx.add_child(Effects::default());
        cx.add_child(Hud);
        cx.on(|_, cx, cue: &Cue| {
            if let Some(banner) = Banner::announcing(cue.what) {
                cx.add_child(banner);
            } else if cue.what == Happening::GameOver {
                cx.push_scene("game over")?;
            }
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let wanted = Controls { direction: cx.input().direction(), fire: cx.input().held(FIRE) };
        if let Some(controls) = self.ship.and_then(|ship| cx.world_mut().get_mut(ship)) {
            *controls = wanted;
        }
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        let is_over = cx.world().singleton::<Progress>().is_some_and(|progress| progress.over);
        if cx.input().pressed(PAUSE) && !is_over {
            match self.pause.take() {
                Some(banner) => drop(cx.unload(banner)),
                None => self.pause = Some(cx.add_child(Banner::paused())),
            }
            cx.time_mut().set_paused(self.pause.is_some());
        }
        Ok(())
    }
}
