//! Controls, windows and menus for mouse, keyboard and gamepad.
//!
//! A module describes its screen once a frame, from its own fields, and reads the results on the
//! spot. The [`Ui`] keeps the controls between frames, so it lays out and uploads only what changed.
//!
//! ```
//! use engine_core::{Cx, Module, ModuleInfo, Result, Setup};
//! use engine_ui::prelude::*;
//!
//! struct Pause {
//!     volume: f32,
//! }
//!
//! impl Module for Pause {
//!     fn info(&self) -> ModuleInfo {
//!         ModuleInfo::new().presentation()
//!     }
//!
//!     fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
//!         cx.add_ui(Self::ui);
//!         Ok(())
//!     }
//! }
//!
//! impl Pause {
//!     fn ui(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
//!         ui.menu("Paused").closable().show(|ui| {
//!             ui.slider("Volume", &mut self.volume, 0.0..=1.0);
//!             if ui.button("Quit").clicked() {
//!                 cx.quit();
//!             }
//!         });
//!         Ok(())
//!     }
//! }
//! ```

// A frame: `input` leaves signals on the nodes; the modules' calls (`controls`, `layer`) read them
// and bring the `tree` up to date; `settle` restyles, stacks and lays out; `paint` draws.
mod controls;
mod editor;
mod element;
mod error;
mod focus;
mod input;
mod interface;
mod keyboard;
mod layer;
mod layout;
mod metrics;
mod module;
mod node;
mod paint;
mod pass;
mod problems;
mod screens;
mod settle;
mod stack;
mod testing;
mod theme;
mod tree;

pub use controls::{Prompt, SliderValue, Table, Widget, WidgetLook};
pub use element::{Align, Element};
pub use error::UiError;
pub use interface::{Interface, UiStats};
pub use layer::{Anchor, Layer};
pub use module::{UiCx, UiModule, UiSetup};
pub use problems::{UiProblem, UiProblemKind};
pub use screens::{
    Confirmation, LoadSlot, MainMenu, OptionsMenu, OptionsTab, PauseMenu, PauseRequest, SaveSlot,
    SaveSlots, SlotMenu,
};
pub use testing::{ControlInfo, UiTest};
pub use theme::{Skin, Theme, ThemeColors, ThemeSizes, ThemeSkins, ThemeSounds};
pub use tree::{Outcome, Ui};

/// The names that a game needs.
pub mod prelude {
    pub use crate::screens::*;
    pub use crate::{Align, Anchor, Prompt, Ui, UiCx, UiSetup, UiTest, Widget, WidgetLook};
}
