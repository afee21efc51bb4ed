//! Ready-made screens, built on the same public calls as a game's own.

mod confirmation;
mod dialog;
mod entries;
mod main_menu;
mod options;
mod pause;
mod slots;
pub(crate) mod texts;

pub use confirmation::Confirmation;
pub use main_menu::MainMenu;
pub use options::{OptionsMenu, OptionsTab};
pub use pause::{PauseMenu, PauseRequest};
pub use slots::{LoadSlot, SaveSlot, SaveSlots, SlotMenu};

use std::{cell::RefCell, rc::Rc};

use engine_core::{Cx, Result};

use crate::Ui;

/// A game's closure, shared by every opening of the screen that it was given to.
type Callback = Rc<RefCell<dyn FnMut(&mut Cx) -> Result>>;

/// The same, for one that adds controls.
type Content = Rc<RefCell<dyn FnMut(&mut Cx, &mut Ui) -> Result>>;
