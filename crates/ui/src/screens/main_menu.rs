//! The title screen.

use engine_core::{Cx, Module, ModuleInfo, Result, Setup};
use engine_i18n::I18nCx;

use super::{
    SaveSlots,
    entries::{Entries, Kind, entry_methods},
};
use crate::{Anchor, Ui, UiSetup};

/// A title over a column of buttons. Every text is a translation key, or else shown as it is.
///
/// It never closes itself, because a replay has no clicks: the simulation unloads it, in the
/// handler of the command that a button submits.
#[derive(Clone)]
#[must_use]
pub struct MainMenu {
    title: String,
    subtitle: Option<String>,
    anchor: Anchor,
    bare: bool,
    entries: Entries,
    /// Whether a screen was in front at the last frame. It may have changed the saves.
    was_covered: bool,
}

engine_core::opaque_debug!(MainMenu);

impl MainMenu {
    /// A menu with this title, and no buttons yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            subtitle: None,
            anchor: Anchor::Center,
            bare: false,
            entries: Entries::default(),
            was_covered: false,
        }
    }

    /// A line under the title.
    pub fn subtitle(self, text: impl Into<String>) -> Self {
        Self { subtitle: Some(text.into()), ..self }
    }

    /// Where on the screen it stands, in place of the centre.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Leaves out the card behind it.
    pub fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    /// Adds "Continue", which loads the newest whole save, and is absent while there is none.
    pub fn resume(mut self, slots: SaveSlots) -> Self {
        self.entries.push("ui.continue", Kind::Continue(slots, None));
        self
    }

    entry_methods!();

    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let is_covered = !cx.children(cx.me()).is_empty();
        if std::mem::replace(&mut self.was_covered, is_covered) && !is_covered {
            self.entries.find_newest_save(cx);
        }
        let menu = ui.menu("").anchor(self.anchor).dim(false);
        (if self.bare { menu.bare() } else { menu }).show(|ui| {
            if !self.title.is_empty() {
                ui.title(cx.tr(&self.title)).centered();
            }
            if let Some(subtitle) = &self.subtitle {
                ui.label(cx.tr(subtitle)).muted().centered();
            }
            ui.space(8.0);
            self.entries.show(cx, ui, None)
        });
        Ok(())
    }
}

impl Module for MainMenu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        Ok(())
    }

    fn show(&mut self, cx: &mut Cx) -> Result {
        self.entries.find_newest_save(cx);
        Ok(())
    }
}
