//! The input service: what games ask, and what they register.

use std::ops::Deref;
use std::sync::Arc;

use engine_core::Owner;

use crate::frame::FrameEvent;
use crate::label::{Layout, Wording};
use crate::map::ActionMap;
use crate::queue::TickQueue;
use crate::state::Change;
use crate::track::Track;
use crate::{
    Action, ActionInfo, Binding, BindingLabel, Composition, Device, Feed, InputContext, InputEvent,
    InputState, Key, MAX_PADS, PadButton, PadId, PadKind, Rebinding, Registration, Rumble, Stick,
    Way,
};

/// The keyboard, mouse and gamepads, and the actions that are bound to them.
///
/// It derefs to the [`InputState`] of the moment: during a tick that tick's, which comes from the
/// journal; at any other time this frame's, which also works while the game is paused.
#[derive(Debug)]
pub struct Input {
    pub(crate) map: ActionMap,
    /// Who is borrowing the service, and so owns what is registered now.
    pub(crate) owner: Option<Owner>,

    pub(crate) incoming: Vec<InputEvent>,
    pub(crate) events: Vec<FrameEvent>,
    pub(crate) raw: Track,
    pub(crate) frame: Track,
    /// `frame` before this frame's events, from which it is worked out again when one is consumed.
    pub(crate) frame_start: Track,
    pub(crate) delivered: bool,
    pub(crate) paused: bool,

    pub(crate) queue: TickQueue,
    pub(crate) changes: Vec<Change>,
    pub(crate) tick: InputState,
    pub(crate) ticking: bool,

    pub(crate) rebinding: Rebinding,
    pub(crate) listener: Option<Owner>,
    pub(crate) lone_modifier: Option<Key>,

    pub(crate) composition: Composition,
    pub(crate) pads: [Option<PadKind>; MAX_PADS],
    pub(crate) last_device: Device,
    pub(crate) last_pad: PadKind,
    pub(crate) ignores_devices: bool,
    rumbles: [Option<Rumble>; MAX_PADS],
    wording: Arc<Wording>,
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Input {
    type Target = InputState;

    fn deref(&self) -> &InputState {
        if self.ticking { &self.tick } else { &self.frame.state }
    }
}

impl Input {
    /// Input with the four stock actions behind [`direction`](InputState::direction).
    pub fn new() -> Self {
        let mut input = Self {
            map: ActionMap::new(),
            owner: None,
            incoming: Vec::with_capacity(1024),
            events: Vec::with_capacity(1024),
            raw: Track::new(false),
            frame: Track::new(false),
            frame_start: Track::new(false),
            delivered: true,
            paused: false,
            queue: TickQueue::new(),
            changes: Vec::with_capacity(512),
            tick: InputState::new(),
            ticking: false,
            rebinding: Rebinding::Idle,
            listener: None,
            lone_modifier: None,
            composition: Composition::new(),
            pads: [None; MAX_PADS],
            last_device: Device::Keyboard,
            last_pad: PadKind::default(),
            ignores_devices: false,
            rumbles: [None; MAX_PADS],
            wording: Arc::default(),
        };
        for (action, text, arrow, letter, button, way) in [
            (Action::UP, "Up", Key::Up, Key::W, PadButton::Up, Way::Up),
            (Action::DOWN, "Down", Key::Down, Key::S, PadButton::Down, Way::Down),
            (Action::LEFT, "Left", Key::Left, Key::A, PadButton::Left, Way::Left),
            (Action::RIGHT, "Right", Key::Right, Key::D, PadButton::Right, Way::Right),
        ] {
            input
                .register(action, text)
                .bind(arrow)
                .bind(letter)
                .bind_stick(Stick::Left, way)
                .bind(button);
        }
        input
    }

    /// Registers an action under the text that players see. It goes with the calling module.
    ///
    /// Registering an action again, a stock one too, replaces its text and defaults for as long as
    /// the later module lasts.
    pub fn register(&mut self, action: Action, text: impl Into<String>) -> Registration<'_> {
        self.map.register(action, text.into(), self.owner)
    }

    /// Removes an action, whoever registered it: for stock actions that a game has no use for.
    pub fn unregister(&mut self, action: Action) {
        self.map.unregister(action);
    }

    /// The registered actions, in the order of registration.
    pub fn actions(&self) -> impl Iterator<Item = &ActionInfo> {
        self.map.actions()
    }

    /// A player's bindings of an action; none if it is not registered.
    pub fn bindings(&self, player: usize, action: Action) -> &[Binding] {
        self.map.info(action).map_or(&[], |info| info.bindings(player))
    }

    /// Puts a context on top of the stack, until it is popped or the calling module goes.
    pub fn push_context(&mut self, context: InputContext) {
        self.map.push_context(context, self.owner);
    }

    /// Takes a context off the stack, wherever in it that is.
    pub fn pop_context(&mut self, context: InputContext) {
        self.map.pop_context(context, self.owner);
    }

    /// Whether a context's actions fire.
    pub fn is_active(&self, context: InputContext) -> bool {
        self.map.is_active(context)
    }

    /// The number of local players.
    pub fn player_count(&self) -> usize {
        self.map.player_count()
    }

    /// Sets the number of local players, until the calling module goes. A lone player uses every
    /// pad; with more, the first pad is the first player's, and so on.
    pub fn set_player_count(&mut self, count: usize) {
        self.map.set_player_count(count, self.owner);
    }

    /// Gives a pad's slot to a player. It stays theirs when the pad is unplugged and comes back.
    pub fn assign_pad(&mut self, pad: PadId, player: usize) {
        self.map.seat(pad, player);
    }

    /// Who plays with this pad.
    pub fn player_of(&self, pad: PadId) -> Option<usize> {
        self.map.player_of(pad)
    }

    /// The pads that are plugged in. Not for the simulation, which has
    /// [`has_pad`](crate::PlayerInput::has_pad).
    pub fn pads(&self) -> impl Iterator<Item = (PadId, PadKind)> {
        PadId::all().filter_map(|pad| Some((pad, self.pads[pad.index()]?)))
    }

    /// Shakes a player's pads. A lone player's stay still while they use the keyboard or mouse.
    pub fn rumble(&mut self, player: usize, rumble: Rumble) {
        let laid_down = self.player_count() == 1 && !matches!(self.last_device, Device::Pad(_));
        if laid_down && rumble != Rumble::STOP {
            return;
        }
        for pad in PadId::all() {
            if self.pads[pad.index()].is_some() && self.map.player_of(pad) == Some(player) {
                self.rumbles[pad.index()] = Some(rumble);
            }
        }
    }

    /// Takes the vibration that a pad should start: for the code that drives the devices.
    pub fn take_rumble(&mut self, pad: PadId) -> Option<Rumble> {
        self.rumbles[pad.index()].take()
    }

    /// The kind of device that was used last. Not for the simulation.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// The first player's binding of an action on the device in use, for "press … to …". It is
    /// empty if the action is unbound.
    pub fn prompt(&self, action: Action) -> BindingLabel {
        let on_pad = matches!(self.last_device, Device::Pad(_));
        let bindings = self.bindings(0, action);
        let fitting = bindings.iter().find(|binding| binding.control().is_pad() == on_pad);
        self.label_of(fitting.or(bindings.first()).copied())
    }

    /// A binding's name in the player's keyboard layout, or on the pad that was used last.
    pub fn label(&self, binding: impl Into<Binding>) -> BindingLabel {
        self.label_of(Some(binding.into()))
    }

    fn label_of(&self, binding: Option<Binding>) -> BindingLabel {
        BindingLabel::new(binding, self.layout(), self.last_pad, self.wording.clone())
    }

    /// Puts labels into another language. In a game with menus, those keep it up to date.
    ///
    /// `translate` is asked for each control by its name in files (`Space`, `MouseLeft`), and for
    /// `Ctrl`, `Alt`, `Shift`, `Super`, `Cross`, `Circle`, `Square` and `Triangle`. `None` keeps the
    /// English. A key that types a character always shows that.
    #[doc(hidden)]
    pub fn translate_labels(&mut self, translate: impl FnMut(&str) -> Option<String>) {
        self.wording = Arc::new(Wording::new(translate));
    }

    /// The key that types this lower-case character in the player's layout, or else on a US one.
    #[doc(hidden)]
    pub fn key_for(&self, symbol: char) -> Option<Key> {
        self.layout().key_for(symbol)
    }

    fn layout(&self) -> &Layout {
        self.map.layout()
    }

    /// Where events come in: from a window, a test or an on-screen control.
    pub fn feed(&mut self) -> Feed<'_> {
        Feed::new(self)
    }
}
