//! Turns device events into an [`InputState`], by way of the bindings.

use engine_core::glam::Vec2;

use crate::device::radial_dead_zone;
use crate::map::ActionMap;
use crate::state::{Code, Level, Source};
use crate::{
    Action, Binding, Control, InputContext, InputEvent, InputState, MAX_PADS, Modifiers, PadAxis,
    PadButton, PadId, Stick, Way,
};

/// An analogue control goes down and up at different depths, so that it does not chatter.
pub(crate) const PRESS_DEPTH: f32 = 0.5;
const RELEASE_DEPTH: f32 = 0.4;
const TRIGGER_DEAD_ZONE: f32 = 0.05;
const MAX_NOTCHES: f32 = 64.0;

/// A control that is not at rest.
#[derive(Clone, Copy, Debug)]
struct Active {
    control: Control,
    pad: Option<PadId>,
    /// Those held when it went down: a chord is decided once, and lasts until the release.
    modifiers: Modifiers,
    value: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pad {
    connected: bool,
    axes: [f32; 6],
}

/// One reading of the event stream. Ticks, frames and the UI each have their own.
#[derive(Debug)]
pub(crate) struct Track {
    pub(crate) state: InputState,
    /// Whether a context masks the keys and buttons that are read directly.
    masks_controls: bool,
    active: Vec<Active>,
    forced: Vec<(usize, Action, f32)>,
    pads: [Pad; MAX_PADS],
    /// Parts of a notch, from a touchpad.
    wheel: Vec2,
    wanted: Vec<(usize, Code, f32)>,
    map_revision: u64,
}

impl Track {
    pub(crate) fn new(masks_controls: bool) -> Self {
        Self {
            state: InputState::new(),
            masks_controls,
            active: Vec::with_capacity(256),
            forced: Vec::with_capacity(64),
            pads: [Pad::default(); MAX_PADS],
            wheel: Vec2::ZERO,
            wanted: Vec::with_capacity(256),
            map_revision: 0,
        }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.state.copy_from(&other.state);
        self.active.clone_from(&other.active);
        self.forced.clone_from(&other.forced);
        self.pads = other.pads;
        self.wheel = other.wheel;
        self.map_revision = other.map_revision;
    }

    pub(crate) fn advance(&mut self, map: &ActionMap) {
        self.state.advance();
        self.refresh(map);
    }

    pub(crate) fn refresh(&mut self, map: &ActionMap) {
        if self.map_revision != map.revision() {
            self.map_revision = map.revision();
            // A key that is already down holds a new or unmasked action, but does not press it.
            self.resolve(map, false);
        }
    }

    pub(crate) fn modifiers(&self) -> Modifiers {
        self.active.iter().fold(Modifiers::NONE, |all, active| match active.control {
            Control::Key(key) => all | key.modifier(),
            _ => all,
        })
    }

    pub(crate) fn axis(&self, pad: PadId, axis: PadAxis) -> f32 {
        self.pads[pad.index()].axes[usize::from(axis.code())]
    }

    pub(crate) fn handle(&mut self, event: InputEvent, map: &ActionMap) {
        let masked = self.is_masked(map);
        match event {
            InputEvent::Key { repeat: true, .. }
            | InputEvent::Composition
            | InputEvent::PointerLeft
            | InputEvent::Focus(true) => return,
            InputEvent::Pointer(position) => return self.state.pointer = position,
            InputEvent::Text(_) if masked => return,
            InputEvent::Text(character) => return self.state.typed.push(character),
            InputEvent::Wheel(turn) => return self.turn_wheel(turn, map),
            InputEvent::Key { key, down, modifiers, .. } => {
                self.set(Control::Key(key), None, modifiers, f32::from(down));
            }
            InputEvent::Mouse { button, down, position, .. } => {
                self.state.pointer = position;
                self.set(Control::Mouse(button), None, Modifiers::NONE, f32::from(down));
            }
            InputEvent::PadButton { pad, button, down } => {
                self.set(Control::Pad(button), Some(pad), Modifiers::NONE, f32::from(down));
            }
            InputEvent::PadAxis { pad, axis, value } => {
                self.pads[pad.index()].axes[usize::from(axis.code())] = value;
                self.read_axes(pad, map.dead_zone());
            }
            InputEvent::PadConnected(pad, _) => self.pads[pad.index()].connected = true,
            InputEvent::PadDisconnected(pad) => {
                self.pads[pad.index()] = Pad::default();
                self.active.retain(|active| active.pad != Some(pad));
            }
            InputEvent::Focus(false) => {
                self.active.clear();
                self.pads.iter_mut().for_each(|pad| pad.axes = [0.0; 6]);
            }
            InputEvent::Action { player, action, value } => {
                self.forced.retain(|(p, a, _)| (*p, *a) != (player, action));
                if value > 0.0 {
                    self.forced.push((player, action, value.min(1.0)));
                }
            }
        }
        self.resolve(map, true);
    }

    fn is_masked(&self, map: &ActionMap) -> bool {
        self.masks_controls && !map.is_active(InputContext::GAME)
    }

    fn set(&mut self, control: Control, pad: Option<PadId>, modifiers: Modifiers, value: f32) {
        let modifiers = modifiers | self.modifiers();
        let at = self.active.iter().position(|a| a.control == control && a.pad == pad);
        match at {
            Some(at) if value > 0.0 => self.active[at].value = value,
            Some(at) => _ = self.active.remove(at),
            None if value > 0.0 => self.active.push(Active { control, pad, modifiers, value }),
            None => {}
        }
    }

    fn read_axes(&mut self, pad: PadId, dead_zone: f32) {
        let [left_x, left_y, right_x, right_y, left, right] = self.pads[pad.index()].axes;
        let sticks = [Vec2::new(left_x, left_y), Vec2::new(right_x, right_y)];
        for (stick, position) in Stick::BOTH.into_iter().zip(sticks) {
            let position = radial_dead_zone(position, dead_zone);
            for &way in Way::ALL {
                let value = position.dot(way.vector());
                self.set(Control::Stick(stick, way), Some(pad), Modifiers::NONE, value);
            }
        }
        for (trigger, depth) in [(PadButton::LeftTrigger, left), (PadButton::RightTrigger, right)] {
            let value = radial_dead_zone(Vec2::new(depth.max(0.0), 0.0), TRIGGER_DEAD_ZONE).x;
            self.set(Control::Pad(trigger), Some(pad), Modifiers::NONE, value);
        }
    }

    fn turn_wheel(&mut self, turn: Vec2, map: &ActionMap) {
        if !self.is_masked(map) {
            self.state.wheel += turn;
        }
        self.wheel = (self.wheel + turn).clamp(Vec2::splat(-MAX_NOTCHES), Vec2::splat(MAX_NOTCHES));
        for &way in Way::ALL {
            let notches = self.wheel.dot(way.vector()).floor();
            if notches >= 1.0 {
                self.wheel -= way.vector() * notches;
                for value in [1.0, 0.0] {
                    self.set(Control::Wheel(way), None, Modifiers::NONE, value);
                    self.resolve(map, true);
                }
            }
        }
    }

    /// Brings every level in line with the controls that are active.
    fn resolve(&mut self, map: &ActionMap, presses: bool) {
        self.list_wanted(map);
        for &(player, code, _) in &self.wanted {
            if self.state.level(player, code).is_none() {
                let player = player as u8;
                let (held, pressed, released) = (false, false, false);
                self.state.levels.push(Level { player, code, value: 0.0, held, pressed, released });
            }
        }
        for level in &mut self.state.levels {
            let key = (usize::from(level.player), level.code);
            let values = self.wanted.iter().filter(|w| (w.0, w.1) == key).map(|w| w.2);
            level.value = values.fold(0.0, f32::max);
            let held = level.value >= if level.held { RELEASE_DEPTH } else { PRESS_DEPTH };
            level.pressed |= held && !level.held && presses;
            level.released |= !held && level.held;
            level.held = held;
        }
    }

    fn list_wanted(&mut self, map: &ActionMap) {
        self.wanted.clear();
        let masked = self.is_masked(map);
        for pad in PadId::all().filter(|pad| self.pads[pad.index()].connected) {
            self.wanted.extend(map.player_of(pad).map(|player| (player, Code::PadPresent, 1.0)));
        }
        for &(player, action, value) in &self.forced {
            if player < crate::MAX_PLAYERS && map.live().any(|entry| entry.action == action) {
                self.wanted.push((player, Code::Action(action.id()), value));
            }
        }
        for active in &self.active {
            let players = match active.pad.map(|pad| map.player_of(pad)) {
                None => 0..map.player_count(),
                Some(Some(player)) => player..player + 1,
                Some(None) => continue,
            };
            if let Some(code) = Code::of(Source::Control(active.control)).filter(|_| !masked) {
                self.wanted.push((players.start, code, active.value));
            }
            let chord = Binding::new(active.control).with(active.modifiers);
            for player in players {
                let actions = map.fired_by(player, chord);
                self.wanted.extend(actions.map(|a| (player, Code::Action(a.id()), active.value)));
            }
        }
    }
}
