//! Changing the bindings, by call or by "press a key".

use crate::track::PRESS_DEPTH;
use crate::{
    Action, Binding, Conflict, Control, Input, InputError, InputEvent, Key, Modifiers, PadAxis,
    PadButton, SavedBindings, Stick, Way,
};

/// How far "press a key" has come; see [`Input::listen`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Rebinding {
    /// Nothing is being rebound.
    #[default]
    Idle,
    /// Waiting for the player to press something.
    #[non_exhaustive]
    Waiting {
        /// Whose binding it is.
        player: usize,
        /// The action.
        action: Action,
        /// The binding to replace; none to add one.
        old: Option<Binding>,
    },
    /// The player pressed Escape or the pad's Back button, or left the window. Lasts one frame.
    Cancelled,
    /// The binding is made. Lasts one frame.
    #[non_exhaustive]
    Bound {
        /// The action.
        action: Action,
        /// What the player pressed.
        binding: Binding,
        /// The other actions that it fires too. They keep it, until the game rebinds them.
        conflicts: Vec<Conflict>,
    },
}

impl Input {
    /// Replaces `old` with `new` in a player's bindings: without `old` it adds, and without `new`
    /// it removes. Returns the other actions that `new` fires too.
    pub fn rebind(
        &mut self,
        player: usize,
        action: Action,
        old: Option<Binding>,
        new: Option<Binding>,
    ) -> Vec<Conflict> {
        let mut wanted = self.bindings(player, action).to_vec();
        let at = wanted.iter().position(|binding| Some(*binding) == old).unwrap_or(wanted.len());
        wanted.retain(|binding| Some(*binding) != old);
        if let Some(new) = new.filter(|new| !wanted.contains(new)) {
            wanted.insert(at, new);
        }
        self.map.set_bindings(player, action, &wanted);
        new.map(|new| self.conflicts(player, action, new)).unwrap_or_default()
    }

    /// The other actions that `binding` would fire together with `action`.
    pub fn conflicts(&self, player: usize, action: Action, binding: Binding) -> Vec<Conflict> {
        self.map.conflicts(player, action, binding)
    }

    /// Gives one action of one player its defaults again.
    pub fn reset_action(&mut self, player: usize, action: Action) {
        self.map.edit_saved(|saved| saved.forget(player, action.name()));
    }

    /// Forgets all that the players changed, the dead zone too.
    pub fn reset_bindings(&mut self) {
        self.map.edit_saved(|saved| *saved = SavedBindings::default());
    }

    /// Binds whatever the player presses next, in place of `old`. Until then nothing else sees a
    /// press. Watch [`rebinding`](Self::rebinding) for the result.
    pub fn listen(&mut self, player: usize, action: Action, old: Option<Binding>) {
        self.rebinding = Rebinding::Waiting { player, action, old };
        self.listener = self.owner;
        self.lone_modifier = None;
    }

    /// Stops waiting for a press.
    pub fn stop_listening(&mut self) {
        self.rebinding = Rebinding::Idle;
    }

    /// How far [`listen`](Self::listen) has come.
    pub fn rebinding(&self) -> &Rebinding {
        &self.rebinding
    }

    /// The share of a stick's travel that counts as rest.
    pub fn dead_zone(&self) -> f32 {
        self.map.dead_zone()
    }

    /// Sets the player's own dead zone, from 0 to 0.9. It is saved with the bindings.
    pub fn set_dead_zone(&mut self, dead_zone: f32) -> Result<(), InputError> {
        let dead_zone = checked_dead_zone(dead_zone)?;
        self.map.edit_saved(|saved| saved.dead_zone = Some(dead_zone));
        Ok(())
    }

    /// What the players changed, for storing.
    pub fn saved_bindings(&self) -> &SavedBindings {
        self.map.saved()
    }

    /// Applies stored changes, also to actions that are registered later.
    pub fn restore_bindings(&mut self, mut stored: SavedBindings) -> Result<(), InputError> {
        if stored.version > crate::saved::VERSION {
            return Err(InputError::NewerBindings(stored.version));
        }
        stored.dead_zone = stored.dead_zone.and_then(|zone| checked_dead_zone(zone).ok());
        self.map.edit_saved(|saved| *saved = stored);
        Ok(())
    }

    /// Offers an event to a waiting [`listen`](Self::listen), and says whether it took it.
    pub(crate) fn capture(&mut self, event: InputEvent) -> bool {
        let Rebinding::Waiting { player, action, old } = self.rebinding else { return false };
        let held = self.raw.modifiers();
        let binding = match event {
            InputEvent::Pointer(_) | InputEvent::PointerLeft => return false,
            InputEvent::Key { repeat: true, .. } => return true,
            InputEvent::Key { key: Key::Escape, down: true, .. }
            | InputEvent::PadButton { button: PadButton::Back, down: true, .. }
            | InputEvent::Focus(false) => {
                self.rebinding = Rebinding::Cancelled;
                return true;
            }
            // A modifier may start a chord, so it counts by itself only once it is let go.
            InputEvent::Key { key, down: true, .. } if !key.modifier().is_empty() => {
                self.lone_modifier = Some(key);
                return true;
            }
            InputEvent::Key { key, down: false, .. } if self.lone_modifier == Some(key) => {
                key.into()
            }
            InputEvent::Key { key, down: true, modifiers, .. } => {
                Binding::from(key).with(modifiers)
            }
            _ => match self.control_pressed_by(event) {
                Some(control) if control.is_pad() => control.into(),
                Some(control) => Binding::new(control).with(held),
                None => return true,
            },
        };
        let conflicts = self.rebind(player, action, old, Some(binding));
        self.rebinding = Rebinding::Bound { action, binding, conflicts };
        true
    }

    /// Whether this event presses `action` for any player, or repeats its key.
    pub fn triggers(&self, event: &InputEvent, action: Action) -> bool {
        let (pad, modifiers) = match *event {
            InputEvent::Action { action: set, value, .. } => {
                return set == action && value >= PRESS_DEPTH;
            }
            InputEvent::PadButton { pad, .. } | InputEvent::PadAxis { pad, .. } => {
                (Some(pad), Modifiers::NONE)
            }
            InputEvent::Key { modifiers, .. } => (None, modifiers),
            _ => (None, self.modifiers()),
        };
        let Some(control) = control_of(*event) else { return false };
        let chord = Binding::new(control).with(modifiers);
        (0..self.player_count())
            .filter(|player| pad.is_none_or(|pad| self.map.player_of(pad) == Some(*player)))
            .any(|player| self.map.fired_by(player, chord).any(|fired| fired == action))
    }

    /// Like [`control_of`], but a stick or trigger that was already pushed does not count.
    fn control_pressed_by(&self, event: InputEvent) -> Option<Control> {
        let control = control_of(event)?;
        let InputEvent::PadAxis { pad, axis, .. } = event else { return Some(control) };
        let before = InputEvent::PadAxis { pad, axis, value: self.raw.axis(pad, axis) };
        (control_of(before) != Some(control)).then_some(control)
    }
}

/// The control that an event pushes down.
pub(crate) fn control_of(event: InputEvent) -> Option<Control> {
    let way = |value: f32, less, more| if value < 0.0 { less } else { more };
    Some(match event {
        InputEvent::Key { key, down: true, .. } => Control::Key(key),
        InputEvent::Mouse { button, down: true, .. } => Control::Mouse(button),
        InputEvent::PadButton { button, down: true, .. } => Control::Pad(button),
        InputEvent::Wheel(turn) if turn.y != 0.0 => Control::Wheel(way(turn.y, Way::Up, Way::Down)),
        InputEvent::Wheel(turn) if turn.x != 0.0 => {
            Control::Wheel(way(turn.x, Way::Left, Way::Right))
        }
        InputEvent::PadAxis { axis, value, .. } if value.abs() >= PRESS_DEPTH => match axis {
            PadAxis::LeftX => Control::Stick(Stick::Left, way(value, Way::Left, Way::Right)),
            PadAxis::LeftY => Control::Stick(Stick::Left, way(value, Way::Up, Way::Down)),
            PadAxis::RightX => Control::Stick(Stick::Right, way(value, Way::Left, Way::Right)),
            PadAxis::RightY => Control::Stick(Stick::Right, way(value, Way::Up, Way::Down)),
            PadAxis::LeftTrigger => Control::Pad(PadButton::LeftTrigger),
            PadAxis::RightTrigger => Control::Pad(PadButton::RightTrigger),
        },
        _ => return None,
    })
}

pub(crate) fn checked_dead_zone(dead_zone: f32) -> Result<f32, InputError> {
    if (0.0..=0.9).contains(&dead_zone) {
        Ok(dead_zone)
    } else {
        Err(InputError::BadDeadZone(dead_zone))
    }
}
