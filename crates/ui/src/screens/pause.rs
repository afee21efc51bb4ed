//! The menu that stops the game.

use engine_audio::{Audio, Bus};
use engine_core::{Cx, Module, ModuleId, ModuleInfo, ModuleState, Result, Setup};
use engine_events::EventsSetup;
use engine_i18n::I18nCx;
use engine_input::{Action, Binding, InputContext, InputCx, Key, PadButton};

use super::{
    SaveSlots, SlotMenu,
    entries::{Entries, Kind, entry_methods},
};
use crate::{Anchor, Ui, UiCx, UiSetup};

/// An event, for when the player has turned away from the game. It opens the [`PauseMenu`], unless
/// that could not stop the game or another modal is open.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PauseRequest;

/// Add it once, with the level. It waits for [`ACTION`](Self::ACTION), and then stops the ticks
/// and the effects bus until the player resumes.
///
/// A pause is no part of the simulation: no tick runs, so a replay plays straight through it.
/// [`command`](Self::command), [`item`](Self::item) and loading resume the game, so that the next
/// tick takes what they submitted.
#[derive(Clone)]
#[must_use]
pub struct PauseMenu {
    title: String,
    entries: Entries,
    button: Option<Anchor>,
    keeps_running: bool,
    open: Option<ModuleId>,
    /// As the frame began. A press that closes a scene above this one must not also pause.
    was_frozen: bool,
}

engine_core::opaque_debug!(PauseMenu);

impl Default for PauseMenu {
    fn default() -> Self {
        let mut entries = Entries::default();
        entries.push("ui.resume", Kind::act(|_| Ok(())));
        Self {
            title: String::new(),
            entries,
            button: None,
            keeps_running: false,
            open: None,
            was_frozen: false,
        }
    }
}

impl PauseMenu {
    /// Opens and closes the menu: Escape and the pad's Start button, unless the game has
    /// registered it with others.
    pub const ACTION: Action = Action::new("pause");

    /// A menu with only "Resume".
    pub fn new() -> Self {
        Self::default()
    }

    /// Its heading, in place of "Paused".
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Shows a small button there that opens it, for players with only a mouse.
    pub fn button(self, anchor: Anchor) -> Self {
        Self { button: Some(anchor), ..self }
    }

    /// Lets the game go on behind the menu, as it always does online.
    pub fn keep_running(self) -> Self {
        Self { keeps_running: true, ..self }
    }

    /// Adds "Save game".
    pub fn save(self, slots: SaveSlots) -> Self {
        self.screen("ui.save", move || SlotMenu::save(slots.clone()))
    }

    entry_methods!();

    fn stops(&self, cx: &Cx) -> bool {
        !self.keeps_running && !cx.launch().is_online()
    }

    fn open(&mut self, cx: &mut Cx) {
        // A recording has already decided what happens next.
        if cx.launch().is_replay() {
            return;
        }
        let stops = self.stops(cx);
        let title = match self.title.as_str() {
            "" if stops => "ui.paused",
            "" => "ui.menu",
            own => own,
        };
        let entries = self.entries.clone();
        self.open = Some(cx.add_child(Paused { title: title.into(), entries, stops }));
    }

    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        if let Some(anchor) = self.button.filter(|_| self.open.is_none()) {
            ui.panel(anchor).bare().show(|ui| {
                if ui.button(cx.tr("ui.menu")).clicked() {
                    self.open(cx);
                }
            });
        }
        Ok(())
    }
}

impl Module for PauseMenu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let known = cx.input().actions().find(|info| info.action() == Self::ACTION);
        let (name, defaults): (String, Vec<Binding>) = match known {
            Some(info) if info.context() == InputContext::GLOBAL => return Ok(()),
            Some(info) => (info.text().into(), info.defaults(0).collect()),
            None => ("Pause".into(), vec![Key::Escape.into(), PadButton::Start.into()]),
        };
        // The open menu masks every other context, and the action has to close it too.
        let action = cx.input_mut().register(Self::ACTION, name).context(InputContext::GLOBAL);
        defaults.into_iter().fold(action, |action, binding| action.bind(binding));
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        cx.on(|menu, cx, _: &PauseRequest| {
            let is_at_hand = cx.is_shown(cx.me()) && !cx.is_frozen(cx.me()) && !cx.ui().is_modal();
            if is_at_hand && menu.open.is_none() && menu.stops(cx) {
                menu.open(cx);
            }
            Ok(())
        });
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        self.was_frozen = cx.is_frozen(cx.me());
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        self.open.take_if(|open| cx.module_state(*open) == ModuleState::Unloaded);
        if self.was_frozen || !cx.input().pressed(Self::ACTION) {
            return Ok(());
        }
        match self.open {
            Some(open) if cx.children(open).is_empty() => {
                cx.unload(open);
            }
            None if cx.is_shown(cx.me()) && !cx.ui().is_modal() => self.open(cx),
            _ => {}
        }
        Ok(())
    }
}

/// The open menu. The pause lasts exactly as long as this module, however that goes.
struct Paused {
    title: String,
    entries: Entries,
    stops: bool,
}

impl Paused {
    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        ui.menu(cx.tr(&self.title)).show(|ui| {
            if ui.back() {
                ui.close();
            }
            self.entries.show(cx, ui, Some(cx.me()))
        });
        Ok(())
    }
}

impl Module for Paused {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        // A game that had paused itself stays paused.
        self.stops &= !cx.time().is_paused();
        if self.stops {
            cx.time_mut().set_paused(true);
            if let Some(audio) = cx.try_service_mut::<Audio>() {
                audio.bus(Bus::EFFECTS).set_paused(true);
            }
        }
        Ok(())
    }

    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        if self.stops {
            cx.time_mut().set_paused(false);
        }
        Ok(())
    }
}
