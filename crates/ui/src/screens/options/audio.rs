//! The audio tab.

use engine_audio::{Audio, Bus};
use engine_core::{Cx, Result};
use engine_i18n::I18nCx;

use crate::{
    Ui,
    screens::texts::{KeyBuffer, percent, text_or},
};

pub(super) fn page(cx: &mut Cx, ui: &mut Ui, key: &mut KeyBuffer) -> Result {
    let audio = cx.service::<Audio>()?;
    let mut changed = None;
    for (bus, name) in audio.buses() {
        let mut volume = audio.volume(bus);
        let label = text_or(cx, key.join("bus.", name), name);
        let caption = percent(cx, volume);
        if ui.slider(label, &mut volume, 0.0..=1.0).step(0.05).caption(caption).changed() {
            changed = Some((bus, volume));
        }
    }
    let mut muted = audio.is_muted(Bus::MASTER);
    if ui.switch(cx.tr("ui.audio.mute"), &mut muted).changed() {
        cx.service_mut::<Audio>()?.bus(Bus::MASTER).set_muted(muted);
    }
    if let Some((bus, volume)) = changed {
        cx.service_mut::<Audio>()?.bus(bus).set_volume(volume);
    }
    Ok(())
}
