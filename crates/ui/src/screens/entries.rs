//! The column of buttons that the main menu and the pause menu share.

use std::{cell::RefCell, rc::Rc};

use engine_core::{Cx, ModuleId, Result};
use engine_i18n::I18nCx;

use super::{Callback, Confirmation, Content, SaveSlots, SlotMenu};
use crate::Ui;

#[derive(Clone)]
pub(super) enum Kind {
    /// Acts on the game, and so ends a pause.
    Act(Callback),
    /// Opens a screen in front of the menu.
    Open(Callback),
    Load(SaveSlots),
    /// Loads the newest save, which is looked for when the menu comes to the front.
    Continue(SaveSlots, Option<super::LoadSlot>),
    Custom(Content),
}

#[derive(Clone)]
struct Entry {
    text: String,
    kind: Kind,
    question: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Entries {
    list: Vec<Entry>,
}

impl Entries {
    pub(super) fn push(&mut self, text: impl Into<String>, kind: Kind) {
        self.list.push(Entry { text: text.into(), kind, question: None });
    }

    pub(super) fn guard_last(&mut self, question: String) {
        if let Some(last) = self.list.last_mut() {
            last.question = Some(question);
        }
    }

    pub(super) fn find_newest_save(&mut self, cx: &mut Cx) {
        for entry in &mut self.list {
            if let Kind::Continue(slots, newest) = &mut entry.kind {
                *newest = slots.newest(cx);
            }
        }
    }

    /// Adds the buttons. `pause` is the module that goes when one of them acts on the game.
    pub(super) fn show(&self, cx: &mut Cx, ui: &mut Ui, pause: Option<ModuleId>) {
        let mut is_first = true;
        for (index, entry) in self.list.iter().enumerate() {
            ui.keyed(index, |ui| match &entry.kind {
                Kind::Continue(_, None) => Ok(()),
                Kind::Custom(content) => content.borrow_mut()(cx, ui),
                _ => {
                    let button = ui.button(cx.tr(&entry.text));
                    let is_primary = std::mem::take(&mut is_first);
                    match (if is_primary { button.primary() } else { button }).clicked() {
                        true => entry.choose(cx, pause),
                        false => Ok(()),
                    }
                }
            });
        }
    }
}

impl Entry {
    fn choose(&self, cx: &mut Cx, pause: Option<ModuleId>) -> Result {
        let Some(question) = &self.question else { return self.kind.run(cx, pause) };
        let kind = self.kind.clone();
        let confirmation = Confirmation::new(question).title(&self.text).danger();
        cx.add_child(confirmation.on_yes(move |cx| kind.run(cx, pause)));
        Ok(())
    }
}

impl Kind {
    pub(super) fn act(run: impl FnMut(&mut Cx) -> Result + 'static) -> Self {
        Self::Act(Rc::new(RefCell::new(run)))
    }

    fn run(&self, cx: &mut Cx, pause: Option<ModuleId>) -> Result {
        match self {
            Self::Act(run) => {
                run.borrow_mut()(cx)?;
                if let Some(pause) = pause {
                    cx.unload(pause);
                }
            }
            Self::Open(open) => open.borrow_mut()(cx)?,
            Self::Load(slots) => {
                cx.add_child(SlotMenu::load(slots.clone()).ending(pause));
            }
            Self::Continue(_, Some(newest)) => cx.submit(newest),
            Self::Continue(_, None) | Self::Custom(_) => {}
        }
        Ok(())
    }
}

/// The builder methods of a menu with an `entries` field.
macro_rules! entry_methods {
    () => {
        /// Adds a button that submits a command to the simulation.
        pub fn command(self, text: impl Into<String>, command: impl engine_core::Command) -> Self {
            self.item(text, move |cx| {
                cx.submit(&command);
                Ok(())
            })
        }

        /// Adds a button that runs a closure, outside the simulation: to change the game, submit
        /// a command or switch the scene.
        pub fn item(
            mut self,
            text: impl Into<String>,
            run: impl FnMut(&mut Cx) -> Result + 'static,
        ) -> Self {
            self.entries.push(text, Kind::act(run));
            self
        }

        /// Adds a button that opens a module of the game's own in front of this menu.
        pub fn screen<M: Module>(
            mut self,
            text: impl Into<String>,
            mut make: impl FnMut() -> M + 'static,
        ) -> Self {
            let open = move |cx: &mut Cx| {
                cx.add_child(make());
                Ok(())
            };
            self.entries.push(text, Kind::Open(std::rc::Rc::new(std::cell::RefCell::new(open))));
            self
        }

        /// Adds controls of the game's own.
        pub fn custom(mut self, add: impl FnMut(&mut Cx, &mut Ui) -> Result + 'static) -> Self {
            self.entries.push("", Kind::Custom(std::rc::Rc::new(std::cell::RefCell::new(add))));
            self
        }

        /// Adds "Load game".
        pub fn load(mut self, slots: super::SaveSlots) -> Self {
            self.entries.push("ui.load", Kind::Load(slots));
            self
        }

        /// Adds "Options".
        pub fn options(self, options: super::OptionsMenu) -> Self {
            self.screen("ui.options", move || options.clone())
        }

        /// Adds "Quit", which ends the run.
        pub fn quit(self) -> Self {
            self.item("ui.quit", |cx| {
                cx.quit();
                Ok(())
            })
        }

        /// Makes the button that was added last ask this first.
        pub fn confirm(mut self, question: impl Into<String>) -> Self {
            self.entries.guard_last(question.into());
            self
        }
    };
}
pub(super) use entry_methods;
