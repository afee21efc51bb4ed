//! The controls that a player can rebind. The stock directions move the cursor.

use engine::prelude::*;

pub(super) const SELECT: Action = Action::new("select");
pub(super) const DESELECT: Action = Action::new("deselect");
pub(super) const NEXT_SHIP: Action = Action::new("next_ship");
pub(super) const DETAILS: Action = Action::new("details");
pub(super) const UNDO: Action = Action::new("undo");
pub(super) const FLEET: Action = Action::new("fleet");
pub(super) const MANUAL: Action = Action::new("manual");
pub(super) const END_TURN: Action = Action::new("end_turn");

pub(super) fn register(input: &mut Input) {
    for (action, name, key, button) in [
        (END_TURN, "End turn", Key::Space, PadButton::North),
        (SELECT, "Select", Key::Enter, PadButton::South),
        (DESELECT, "Deselect", Key::Backspace, PadButton::East),
        (NEXT_SHIP, "Next ship", Key::E, PadButton::RightShoulder),
        (DETAILS, "Details", Key::Q, PadButton::West),
        (UNDO, "Undo move", Key::Z, PadButton::LeftShoulder),
        (FLEET, "Fleets", Key::F, PadButton::RightTrigger),
        (MANUAL, "Manual", Key::H, PadButton::LeftTrigger),
    ] {
        input.register(action, name).bind(key).bind(button);
    }
    // Here too, so that the title's options list it.
    input.register(PauseMenu::ACTION, "Pause").bind(Key::Escape).bind(PadButton::Start);
}
