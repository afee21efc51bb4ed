//! A question with two answers.

use std::{cell::RefCell, rc::Rc};

use engine_core::{Command, Cx, Module, ModuleInfo, Result, Setup};
use engine_i18n::I18nCx;

use super::{Callback, dialog::Question};
use crate::{Ui, UiSetup};

/// Asks before something is done, and closes itself. Going back answers no.
#[derive(Clone)]
#[must_use]
pub struct Confirmation {
    title: String,
    message: String,
    yes: String,
    no: Option<String>,
    danger: bool,
    on_yes: Option<Callback>,
    on_no: Option<Callback>,
}

engine_core::opaque_debug!(Confirmation);

impl Confirmation {
    /// Asks this, with Yes and No.
    pub fn new(question: impl Into<String>) -> Self {
        Self {
            title: "ui.sure".into(),
            message: question.into(),
            yes: "ui.yes".into(),
            no: Some("ui.no".into()),
            danger: false,
            on_yes: None,
            on_no: None,
        }
    }

    /// Says this, with only OK. Going back counts as OK.
    pub fn notice(message: impl Into<String>) -> Self {
        Self { title: String::new(), yes: "ui.ok".into(), no: None, ..Self::new(message) }
    }

    /// Its heading, in place of "Are you sure?".
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The text of the button that agrees.
    pub fn yes(self, text: impl Into<String>) -> Self {
        Self { yes: text.into(), ..self }
    }

    /// The text of the button that declines.
    pub fn no(self, text: impl Into<String>) -> Self {
        Self { no: Some(text.into()), ..self }
    }

    /// Marks agreeing as destructive, and starts with the focus on No.
    pub fn danger(self) -> Self {
        Self { danger: true, ..self }
    }

    /// Submits this command if the player agrees.
    pub fn command(self, command: impl Command) -> Self {
        self.on_yes(move |cx| {
            cx.submit(&command);
            Ok(())
        })
    }

    /// Runs if the player agrees: outside the simulation, and as the module that asked.
    pub fn on_yes(self, run: impl FnMut(&mut Cx) -> Result + 'static) -> Self {
        Self { on_yes: Some(Rc::new(RefCell::new(run))), ..self }
    }

    /// Runs if the player declines, in the same way.
    pub fn on_no(self, run: impl FnMut(&mut Cx) -> Result + 'static) -> Self {
        Self { on_no: Some(Rc::new(RefCell::new(run))), ..self }
    }

    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let question = Question { yes: &self.yes, no: self.no.as_deref(), danger: self.danger };
        let Some(agreed) = question.ask(cx, ui, cx.tr(&self.title), cx.tr(&self.message)) else {
            return Ok(());
        };
        cx.unload(cx.me());
        let Some(run) = (if agreed { &self.on_yes } else { &self.on_no }) else { return Ok(()) };
        // What the answer opens has to outlast this module.
        let asker = cx.parent(cx.me()).and_then(|parent| cx.owner_of(parent));
        cx.on_behalf_of(asker.unwrap_or(engine_core::Owner::ROOT), |cx| run.borrow_mut()(cx))
    }
}

impl Module for Confirmation {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation().numbered()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(Self::ui);
        Ok(())
    }
}
