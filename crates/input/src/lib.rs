//! Device-neutral input: keys, mouse and gamepads, named actions, and their bindings.
//!
//! Devices, scripts and tests [`Feed`] events to [`Input`]. Each frame shows them in order to
//! presentation code, which may consume some. The rest reach exactly one tick each, resolved
//! through the bindings into an [`InputState`] that enters the simulation by the journal.
//!
//! ```
//! use engine_input::{Action, Input, Key, PadButton};
//!
//! const FIRE: Action = Action::new("fire");
//!
//! let mut input = Input::new();
//! input.register(FIRE, "Fire").bind(Key::Space).bind(PadButton::South);
//!
//! input.feed().tap(Key::Space).press(Key::Right);
//! input.begin_frame(false);
//! input.begin_tick();
//! assert!(input.pressed(FIRE));
//! assert_eq!(input.direction().x, 1.0);
//! input.begin_tick();
//! assert!(!input.pressed(FIRE));
//! ```

mod action;
mod binding;
mod device;
mod error;
mod event;
mod feed;
mod frame;
mod input;
mod key;
mod label;
mod map;
mod module;
mod names;
mod queue;
mod rebinding;
mod saved;
mod script;
mod state;
mod track;

pub use action::{Action, Axes, Axis, InputContext};
pub use binding::{Binding, Control};
pub use device::{
    Device, MAX_PADS, MAX_PLAYERS, MouseButton, PadAxis, PadButton, PadId, PadKind, Rumble, Stick,
    Way,
};
pub use error::InputError;
pub use event::InputEvent;
pub use feed::Feed;
pub use frame::Composition;
pub use input::Input;
pub use key::{Key, Modifiers};
pub use label::BindingLabel;
pub use map::{ActionInfo, Conflict, Registration};
pub use module::{InputCx, InputModule};
pub use rebinding::Rebinding;
pub use saved::SavedBindings;
pub use script::Script;
pub use state::{InputState, PlayerInput, Signal};

/// The names that a game needs.
pub mod prelude {
    pub use crate::{
        Action, Axes, Axis, Binding, Input, InputContext, InputCx, InputEvent, Key, MouseButton,
        PadButton, Rumble, Stick, Way,
    };
}
