//! The service: the modules' screens, the themes and the player's options.

use std::any::Any;

use engine_core::{Cx, Owner, Result, Service};
use engine_resource::{Assets, Handle};
use serde::{Deserialize, Serialize};

use crate::node::Id;
use crate::theme::{STOCK, id_of, same_id};
use crate::tree::overwrite;
use crate::{Theme, Ui, UiError};

pub(crate) const OPTIONS_VERSION: u32 = 1;

pub(crate) type Show = Box<dyn FnMut(&mut dyn Any, &mut Cx, &mut Ui) -> Result>;

pub(crate) struct Screen {
    pub(crate) owner: Owner,
    /// Empty while it runs.
    pub(crate) show: Option<Show>,
    pub(crate) root: Option<Id>,
    /// The frame in which it last ran.
    pub(crate) ran: Option<u64>,
    /// The metrics that its nodes were measured by.
    pub(crate) generation: u64,
}

/// What the player chose; the rest follows the game's config.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(crate) version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) theme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) text_size: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reduced_motion: Option<bool>,
}

struct Entry {
    id: String,
    theme: Theme,
    /// Its asset, for a theme from a file.
    source: Option<Handle<Theme>>,
}

/// The work that the interface has done, and what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UiStats {
    /// The controls and containers that exist.
    pub nodes: usize,
    /// How often a layer has been laid out.
    pub layouts: u64,
}

/// The interface as a whole, from [`cx.ui()`](crate::UiCx::ui). None of it is recorded, so keep it
/// out of the simulation.
pub struct Interface {
    /// Empty while modules describe their screens to it.
    pub(crate) ui: Option<Box<Ui>>,
    pub(crate) screens: Vec<Screen>,
    themes: Vec<Entry>,
    current: usize,
    text_size: f32,
    reduced_motion: bool,
    pub(crate) options: Options,
    pub(crate) unsaved: bool,
    pub(crate) fixed_size: bool,
    /// Counts changes of the metrics.
    pub(crate) generation: u64,
    pub(crate) keyboard_root: Id,
    /// The frame that was last finished.
    pub(crate) frame: Option<u64>,
    assets_revision: u64,
    focused: Option<Id>,
    focused_name: String,
    has_focus: bool,
    has_pointer: bool,
    is_modal: bool,
    stats: UiStats,
}

impl Interface {
    /// The least text size, as a factor.
    pub const MIN_TEXT_SIZE: f32 = 1.0;
    /// The greatest.
    pub const MAX_TEXT_SIZE: f32 = 2.0;

    pub(crate) fn new() -> Result<Self> {
        let stock = |(index, (id, _)): (usize, &(&str, &str))| {
            Ok(Entry { id: (*id).to_owned(), theme: Theme::stock(index)?, source: None })
        };
        let themes: Vec<Entry> = STOCK.iter().enumerate().map(stock).collect::<Result<_>>()?;
        let mut ui = Box::new(Ui::new(themes[0].theme.clone()));
        Ok(Self {
            keyboard_root: ui.add_screen(),
            ui: Some(ui),
            screens: Vec::new(),
            themes,
            current: 0,
            text_size: 1.0,
            reduced_motion: false,
            options: Options::default(),
            unsaved: false,
            fixed_size: false,
            generation: 0,
            frame: None,
            assets_revision: 0,
            focused: None,
            focused_name: String::with_capacity(1024),
            has_focus: false,
            has_pointer: false,
            is_modal: false,
            stats: UiStats::default(),
        })
    }

    /// The theme in use.
    pub fn theme(&self) -> &Theme {
        &self.themes[self.current].theme
    }

    /// Its id.
    pub fn theme_id(&self) -> &str {
        &self.themes[self.current].id
    }

    /// The id and the name of each theme.
    pub fn themes(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.themes.iter().map(|entry| (entry.id.as_str(), entry.theme.name.as_str()))
    }

    /// Switches the theme, and saves the choice.
    pub fn set_theme(&mut self, id: &str) -> Result<(), UiError> {
        let Some(index) = self.themes.iter().position(|entry| same_id(&entry.id, id)) else {
            let known = self.themes().map(|(id, _)| id).collect::<Vec<_>>().join(", ");
            return Err(UiError::UnknownTheme { id: id.to_owned(), known });
        };
        if std::mem::replace(&mut self.current, index) != index {
            (self.options.theme, self.unsaved) = (Some(self.theme_id().to_owned()), true);
        }
        Ok(())
    }

    /// The size of text, as a factor.
    pub fn text_size(&self) -> f32 {
        self.text_size
    }

    /// Sets it, within 1 and 2, and saves it.
    pub fn set_text_size(&mut self, factor: f32) {
        let factor = if factor > Self::MIN_TEXT_SIZE { factor } else { Self::MIN_TEXT_SIZE };
        let factor = factor.min(Self::MAX_TEXT_SIZE);
        if std::mem::replace(&mut self.text_size, factor) != factor {
            (self.options.text_size, self.unsaved) = (Some(factor), true);
        }
    }

    /// Whether the player wants nothing to slide, fade or blink. Games should heed it too.
    pub fn reduced_motion(&self) -> bool {
        self.reduced_motion
    }

    /// Sets it, and saves it.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        if std::mem::replace(&mut self.reduced_motion, reduced) != reduced {
            (self.options.reduced_motion, self.unsaved) = (Some(reduced), true);
        }
    }

    /// Whether the interface has the arrow keys and the pad.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// The label or text of the control that has the focus.
    pub fn focused(&self) -> Option<&str> {
        self.focused.map(|_| self.focused_name.as_str())
    }

    /// Whether a click would go to the interface.
    pub fn has_pointer(&self) -> bool {
        self.has_pointer
    }

    /// Whether a modal is open.
    pub fn is_modal(&self) -> bool {
        self.is_modal
    }

    /// The work done so far.
    pub fn stats(&self) -> UiStats {
        self.stats
    }

    /// Adds a theme from a file. It replaces one with the same id.
    pub(crate) fn add_theme(&mut self, path: &str, handle: Handle<Theme>, theme: Theme) {
        let entry = Entry { id: id_of(path).to_owned(), theme, source: Some(handle) };
        match self.themes.iter_mut().find(|known| same_id(&known.id, &entry.id)) {
            Some(known) => *known = entry,
            None => self.themes.push(entry),
        }
    }

    /// Takes in the theme files that were edited.
    pub(crate) fn reload(&mut self, assets: &Assets) {
        if std::mem::replace(&mut self.assets_revision, assets.revision()) != assets.revision() {
            for entry in &mut self.themes {
                let new = entry.source.and_then(|handle| assets.get(handle));
                if let Some(new) = new.filter(|new| **new != entry.theme) {
                    entry.theme = new.clone();
                }
            }
        }
    }

    /// Takes the tree back, and notes what modules may ask while it is out.
    pub(crate) fn put_back(&mut self, ui: Box<Ui>) {
        self.focused = ui.focus;
        overwrite(&mut self.focused_name, ui.focus.map_or("", |id| ui.name_of(id)));
        self.is_modal = ui.is_modal();
        self.has_focus = ui.active.is_some();
        self.has_pointer = ui.pointer.over.is_some()
            || ui.pointer.press.is_some()
            || ui.usable_layers().any(|id| ui.layer_spec(id).blocks());
        // The on-screen keyboard's root is always there.
        self.stats = UiStats { nodes: ui.nodes.len() - 1, layouts: ui.layouts };
        self.ui = Some(ui);
    }
}

impl Service for Interface {
    fn release(&mut self, owner: Owner) {
        for screen in self.screens.extract_if(.., |screen| screen.owner == owner) {
            if let (Some(ui), Some(root)) = (&mut self.ui, screen.root) {
                ui.remove(root);
            }
        }
    }

    fn registrations(&self) -> usize {
        let nodes = |ui: &Ui| ui.nodes.len() + ui.flex.total_node_count() + ui.stack.len();
        self.screens.len() + self.ui.as_deref().map_or(0, nodes)
    }
}

impl std::fmt::Debug for Interface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Interface").field("theme", &self.theme_id()).finish_non_exhaustive()
    }
}
