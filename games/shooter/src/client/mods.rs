//! Mods as a player meets them: the screen that switches them, and their pictures.

use engine::prelude::*;

/// Lists the installed mods.
pub(super) struct ModsScreen;

impl Module for ModsScreen {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|_, cx, ui| {
            ui.menu(cx.tr("mods")).width(640.0).show(|ui| {
                list(cx, ui);
                if ui.button(cx.tr("ui.back")).clicked() || ui.back() {
                    cx.unload(cx.me());
                }
            });
            Ok(())
        });
        Ok(())
    }
}

fn list(cx: &mut Cx, ui: &mut Ui) {
    let (danger, mut switched) = (cx.ui().theme().colors.danger, None);
    for entry in cx.mods().iter() {
        let (manifest, mut is_on) = (entry.package().manifest(), entry.is_loaded());
        ui.keyed(entry.id(), |ui| {
            if ui.toggle(&manifest.name, &mut is_on).changed() {
                switched = Some((entry.id().to_owned(), is_on));
            }
            ui.note(&manifest.description);
            if let Some(problem) = entry.problem() {
                ui.note(problem).color(danger);
            }
        });
    }
    for error in cx.mods().rejected() {
        ui.note(error).color(danger);
    }
    ui.separator();
    ui.note(cx.tr("mods-help"));
    if let Some((id, is_on)) = switched {
        cx.mods_mut().choose(&id, is_on);
    }
}

/// Asks for every sheet of the loaded mods, since a server names one only by its handle.
pub(super) fn load_sheets(cx: &mut Cx) -> Result {
    for package in cx.mods().selection() {
        let paths = package.data().list_all("sheets").unwrap_or_default();
        for path in paths.iter().filter(|path| path.ends_with(".yaml")) {
            if let Err(error) = cx.load_now::<SpriteSheet>(path) {
                engine::tracing::warn!("mod `{}`: {error}", package.id());
            }
        }
    }
    Ok(())
}

/// The key of the text that announces the enemies of this sheet, if this client has it.
pub(super) fn sighting(cx: &Cx, sheet: u64) -> Option<String> {
    let path = cx.assets().path(Handle::<SpriteSheet>::from_id(sheet))?;
    let key = format!("sighted.{}", path.strip_prefix("sheets/")?.strip_suffix(".yaml")?);
    cx.i18n().get(key.as_str()).is_some().then_some(key)
}
