//! The options screen and its tabs.

mod appearance;
mod audio;
mod controls;
mod labels;
mod language;
mod rebinding;
mod video;

use std::{cell::RefCell, rc::Rc};

use engine_audio::Audio;
use engine_core::{Cx, Module, ModuleInfo, Result, Setup};
use engine_i18n::I18nCx;
use engine_input::Input;
use engine_platform::Window;

use super::{Content, dialog::footer, texts::KeyBuffer};
use crate::{Ui, UiSetup};

/// A built-in tab of the [`OptionsMenu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionsTab {
    /// Display mode, monitor, size, vsync, frame cap and interface scale.
    Video,
    /// A volume for each bus.
    Audio,
    /// The bindings of every action that is registered and not `fixed`.
    Controls,
    /// The game's languages, if it has two or more.
    Language,
    /// Theme, text size and reduced motion.
    Appearance,
}

impl OptionsTab {
    const ALL: [(Self, &str); 5] = [
        (Self::Video, "ui.video"),
        (Self::Audio, "ui.audio"),
        (Self::Controls, "ui.controls"),
        (Self::Language, "ui.language"),
        (Self::Appearance, "ui.appearance"),
    ];

    fn is_available(self, cx: &Cx) -> bool {
        match self {
            Self::Video => cx.try_service::<Window>().is_some(),
            Self::Audio => cx.try_service::<Audio>().is_some(),
            Self::Controls => cx
                .try_service::<Input>()
                .is_some_and(|input| input.actions().any(|action| action.is_rebindable())),
            Self::Language => cx.i18n().languages().len() > 1,
            Self::Appearance => true,
        }
    }
}

#[derive(Clone)]
struct Tab {
    title: String,
    stock: Option<OptionsTab>,
    additions: Vec<Content>,
}

/// The options, in tabs. Each change applies at once and is saved; one to the video options goes
/// back after 15 seconds unless the player keeps it. A tab whose subsystem is absent is left out.
#[derive(Clone)]
#[must_use]
pub struct OptionsMenu {
    tabs: Vec<Tab>,
    current: usize,
    video: video::Video,
    controls: controls::Controls,
    key: KeyBuffer,
}

engine_core::opaque_debug!(OptionsMenu);

impl Default for OptionsMenu {
    fn default() -> Self {
        let tab = |(stock, title): (OptionsTab, &str)| Tab {
            title: title.into(),
            stock: Some(stock),
            additions: Vec::new(),
        };
        Self {
            tabs: OptionsTab::ALL.map(tab).into(),
            current: 0,
            video: video::Video::default(),
            controls: controls::Controls::default(),
            key: KeyBuffer::default(),
        }
    }
}

impl OptionsMenu {
    /// All the built-in tabs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tab of the game's own, ahead of the built-in ones.
    pub fn tab(
        mut self,
        title: impl Into<String>,
        add: impl FnMut(&mut Cx, &mut Ui) -> Result + 'static,
    ) -> Self {
        let place = self.tabs.iter().take_while(|tab| tab.stock.is_none()).count();
        let additions: Vec<Content> = vec![Rc::new(RefCell::new(add))];
        self.tabs.insert(place, Tab { title: title.into(), stock: None, additions });
        self
    }

    /// Adds controls at the end of a built-in tab.
    pub fn extend(
        mut self,
        tab: OptionsTab,
        add: impl FnMut(&mut Cx, &mut Ui) -> Result + 'static,
    ) -> Self {
        if let Some(tab) = self.tabs.iter_mut().find(|known| known.stock == Some(tab)) {
            tab.additions.push(Rc::new(RefCell::new(add)));
        }
        self
    }

    /// Leaves out a built-in tab.
    pub fn without(mut self, tab: OptionsTab) -> Self {
        self.tabs.retain(|known| known.stock != Some(tab));
        self
    }

    fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        ui.menu(cx.tr("ui.options")).width(1040.0).height(640.0).show(|ui| {
            let titles = self.tabs.iter().map(|tab| cx.tr(&tab.title));
            ui.tabs(&mut self.current, titles.enumerate());
            ui.keyed(self.current, |ui| {
                ui.scroll(|ui| self.page(cx, ui)).grow();
            });
            let stock = self.tabs.get(self.current).and_then(|tab| tab.stock);
            footer(cx, ui, |cx, ui| {
                let resets = matches!(stock, Some(OptionsTab::Video | OptionsTab::Controls));
                if resets && ui.button(cx.tr("ui.reset")).clicked() {
                    match stock {
                        Some(OptionsTab::Video) => video::reset(cx),
                        _ => self.controls.offer_reset(),
                    }
                }
            });
        });
        video::ask_to_keep(cx, ui);
        self.controls.dialogs(cx, ui)
    }

    fn page(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let Some(tab) = self.tabs.get(self.current) else { return Ok(()) };
        match tab.stock {
            Some(OptionsTab::Video) => self.video.page(cx, ui),
            Some(OptionsTab::Audio) => audio::page(cx, ui, &mut self.key)?,
            Some(OptionsTab::Controls) => self.controls.page(cx, ui)?,
            Some(OptionsTab::Language) => language::page(cx, ui)?,
            Some(OptionsTab::Appearance) => appearance::page(cx, ui)?,
            None => {}
        }
        tab.additions.iter().try_for_each(|add| add.borrow_mut()(cx, ui))
    }
}

impl Module for OptionsMenu {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation().numbered()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.tabs.retain(|tab| tab.stock.is_none_or(|stock| stock.is_available(cx)));
        self.video = video::Video::new(cx);
        cx.add_ui(Self::ui);
        Ok(())
    }

    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        if let Some(window) = cx.try_service_mut::<Window>() {
            window.revert_options();
        }
        self.controls.abandon(cx)
    }
}

/// The usual values in order, with the current one among them even if it is unusual.
fn including<T: Copy + PartialEq>(
    usual: impl Iterator<Item = T> + Clone,
    current: T,
) -> impl Iterator<Item = T> + Clone {
    let is_unusual = !usual.clone().any(|value| value == current);
    usual.chain(is_unusual.then_some(current))
}
