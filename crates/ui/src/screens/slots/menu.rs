//! The list of slots, for saving or for loading.

use std::time::SystemTime;

use engine_core::{Cx, Module, ModuleId, ModuleInfo, Result, Setup};
use engine_events::{EventsCx, EventsSetup};
use engine_i18n::{I18nCx, LanguageChanged, Message};
use engine_storage::{SaveFailed, Saved, StorageCx, StorageError, StoragePath};

use super::{LoadSlot, SaveSlot, SaveSlots, Slot, State};
use crate::{
    Align, Ui, UiCx, UiSetup,
    screens::dialog::{Question, footer},
};

/// What stands in front of the list.
#[derive(Clone)]
enum Dialog {
    Overwrite(Slot),
    Delete(Slot),
    Restore(Slot, SystemTime),
    Refusal(Slot),
    Failure(String),
}

/// Lists the slots, and fires [`SaveSlot`] or submits [`LoadSlot`] for the one that is chosen.
/// It asks before it overwrites or deletes, and offers a damaged slot's previous version.
#[derive(Clone)]
#[must_use]
pub struct SlotMenu {
    slots: SaveSlots,
    saves: bool,
    pause: Option<ModuleId>,
    list: Vec<Slot>,
    /// Ages count up to this, so that they stand still while the list is shown.
    read_at: SystemTime,
    is_stale: bool,
    dialog: Option<Dialog>,
    awaited: Option<StoragePath>,
    has_saved: bool,
}

engine_core::opaque_debug!(SlotMenu);

impl SlotMenu {
    /// The screen for saving.
    pub fn save(slots: SaveSlots) -> Self {
        Self { saves: true, ..Self::load(slots) }
    }

    /// The screen for loading.
    pub fn load(slots: SaveSlots) -> Self {
        Self {
            slots,
            saves: false,
            pause: None,
            list: Vec::new(),
            read_at: SystemTime::UNIX_EPOCH,
            is_stale: true,
            dialog: None,
            awaited: None,
            has_saved: false,
        }
    }

    /// Loading also closes this pause menu.
    pub(in crate::screens) fn ending(self, pause: Option<ModuleId>) -> Self {
        Self { pause, ..self }
    }

    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        if std::mem::take(&mut self.is_stale) {
            self.list = self.slots.read(cx);
            self.list.retain(|slot| slot.number.is_some() || !self.saves);
            self.read_at = SystemTime::now();
        }
        let title = if self.saves { "ui.save" } else { "ui.load" };
        ui.menu(cx.tr(title)).width(720.0).show(|ui| {
            let (mut chosen, mut deleted) = (None, None);
            ui.scroll(|ui| {
                for slot in &self.list {
                    ui.row(|ui| {
                        if self.slot_button(cx, ui, slot) {
                            chosen = Some(slot.clone());
                        }
                        let delete = ui.button(cx.tr("ui.slot.delete")).flat();
                        if delete.enabled(slot.state != State::Empty).clicked() {
                            deleted = Some(slot.clone());
                        }
                    });
                }
            })
            .max_height(440.0);
            if let Some(slot) = chosen {
                self.choose(cx, slot);
            } else if let Some(slot) = deleted {
                self.dialog = Some(Dialog::Delete(slot));
            }
            footer(cx, ui, |cx, ui| {
                if self.has_saved {
                    ui.label(cx.tr("ui.slot.saved")).color(cx.ui().theme().colors.accent);
                }
            });
        });
        self.ask(cx, ui);
        Ok(())
    }

    fn slot_button(&self, cx: &Cx, ui: &mut Ui, slot: &Slot) -> bool {
        let card = ui.card(|ui| {
            ui.row(|ui| {
                ui.label(name(cx, slot)).bold().grow();
                if let State::Whole { saved, .. } = slot.state {
                    ui.note(self.age(cx, saved));
                }
            })
            .align(Align::Center);
            let danger = cx.ui().theme().colors.danger;
            match &slot.state {
                State::Whole { summary, .. } => ui.label(summary),
                State::Empty => ui.label(cx.tr("ui.slot.empty")).muted(),
                State::Damaged { .. } => ui.label(cx.tr("ui.slot.damaged")).color(danger),
                State::Newer => ui.label(cx.tr("ui.slot.newer")).color(danger),
                State::Unreadable(_) => ui.label(cx.tr("ui.slot.unreadable")).color(danger),
            };
        });
        let is_usable = self.saves || slot.state != State::Empty;
        card.gap(2.0).grow().clickable().enabled(is_usable).clicked()
    }

    fn choose(&mut self, cx: &mut Cx, slot: Slot) {
        self.has_saved = false;
        match (&slot.state, self.saves) {
            (State::Empty, true) => self.start_saving(cx, slot.path),
            (State::Newer, _) => self.dialog = Some(Dialog::Refusal(slot)),
            (_, true) => self.dialog = Some(Dialog::Overwrite(slot)),
            (State::Whole { .. }, false) => {
                cx.submit(&LoadSlot(slot.path));
                cx.unload(self.pause.unwrap_or(cx.me()));
            }
            (&State::Damaged { previous: Some(saved) }, false) => {
                self.dialog = Some(Dialog::Restore(slot, saved));
            }
            (_, false) => self.dialog = Some(Dialog::Refusal(slot)),
        }
    }

    fn start_saving(&mut self, cx: &mut Cx, path: StoragePath) {
        cx.fire(SaveSlot(path.clone()));
        self.awaited = Some(path);
        self.is_stale = true;
    }

    fn ask(&mut self, cx: &mut Cx, ui: &mut Ui) {
        let Some(dialog) = &self.dialog else { return };
        let answer = match dialog {
            Dialog::Overwrite(slot) => {
                let message = cx.tr("ui.slot.overwrite_ask");
                Question::risking("ui.slot.overwrite").ask(cx, ui, name(cx, slot), message)
            }
            Dialog::Delete(slot) => {
                let message = cx.tr("ui.slot.delete_ask");
                Question::risking("ui.slot.delete").ask(cx, ui, name(cx, slot), message)
            }
            Dialog::Restore(slot, saved) => {
                let age = self.age(cx, *saved);
                let message = cx.tr("ui.slot.restore_ask").arg(&age);
                Question::offering("ui.slot.restore").ask(cx, ui, name(cx, slot), message)
            }
            Dialog::Refusal(slot) => {
                let reason = match &slot.state {
                    State::Newer => "ui.slot.newer",
                    State::Unreadable(reason) => reason,
                    _ => "ui.slot.lost",
                };
                Question::NOTICE.ask(cx, ui, name(cx, slot), cx.tr(reason))
            }
            Dialog::Failure(reason) => {
                Question::NOTICE.ask(cx, ui, cx.tr("ui.slot.failed"), cx.tr(reason))
            }
        };
        let Some(agreed) = answer else { return };
        let changed = match self.dialog.take().filter(|_| agreed) {
            Some(Dialog::Overwrite(slot)) => return self.start_saving(cx, slot.path),
            Some(Dialog::Delete(slot)) => cx.storage().unrecorded().delete(slot.path).map(drop),
            Some(Dialog::Restore(slot, _)) => cx.storage().unrecorded().restore_previous(slot.path),
            _ => return,
        };
        (self.is_stale, self.has_saved) = (true, false);
        if let Err(error) = changed {
            self.fail(&error);
        }
    }

    fn fail(&mut self, error: &StorageError) {
        self.dialog = Some(Dialog::Failure(match error {
            StorageError::Full { .. } => "ui.slot.disk_full".into(),
            StorageError::ReadOnly { .. } => "ui.slot.read_only".into(),
            other => other.to_string(),
        }));
    }

    /// An age needs no time zone and no calendar.
    fn age<'a>(&self, cx: &'a Cx, saved: SystemTime) -> Message<'a> {
        match self.read_at.duration_since(saved).unwrap_or_default().as_secs() / 60 {
            0 => cx.tr("ui.age.now"),
            minutes @ ..60 => cx.tr("ui.age.minutes").arg(minutes),
            minutes @ ..1440 => cx.tr("ui.age.hours").arg(minutes / 60),
            minutes => cx.tr("ui.age.days").arg(minutes / 1440),
        }
    }
}

fn name<'a>(cx: &'a Cx, slot: &Slot) -> Message<'a> {
    slot.number.map_or(cx.tr("ui.slot.auto"), |number| cx.tr("ui.slot.numbered").arg(number))
}

impl Module for SlotMenu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation().numbered()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        cx.on(|menu, _, saved: &Saved| {
            menu.has_saved |= menu.awaited.take_if(|path| saved.is(&*path)).is_some();
            menu.is_stale |= menu.list.iter().any(|slot| saved.is(&slot.path));
            Ok(())
        });
        cx.on(|menu, _, failed: &SaveFailed| {
            if menu.awaited.take_if(|path| failed.is(&*path)).is_some() {
                menu.fail(failed.error());
            }
            Ok(())
        });
        // The game wrote the descriptions in the old language.
        cx.on(|menu, _, _: &LanguageChanged| {
            menu.is_stale = true;
            Ok(())
        });
        Ok(())
    }
}
