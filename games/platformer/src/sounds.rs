//! A signal plays the sound of its name, and a scene plays its `music`.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Tune(Handle<Music>);

#[derive(Default)]
pub(crate) struct Sounds(Vec<(String, Handle<Sound>)>);

impl Module for Sounds {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        for path in cx.resources().list_all("sounds")? {
            if let Some(name) = path.strip_prefix("sounds/").and_then(|it| it.strip_suffix(".ogg"))
            {
                self.0.push((name.to_owned(), cx.load(&*path)?));
            }
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|sounds, cx, signal: &Signal| {
            if let Some(&(_, sound)) = sounds.0.iter().find(|(name, _)| signal.name == &**name) {
                cx.audio().play(sound);
            }
            if signal.name == "fanfare" {
                cx.audio().stop_music();
            }
            Ok(())
        });
        cx.on(|_, cx, _: &SceneEntered| {
            let tune = cx.world().iter::<Tune>().next().copied();
            if let Some(Tune(music)) = tune.filter(|_| cx.scenes().stack().len() == 1) {
                cx.audio().play_music(music);
            }
            Ok(())
        });
        Ok(())
    }
}
