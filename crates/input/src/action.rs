//! Actions, the axes made of them, and the contexts that switch them on and off.

/// Something that the player can do, whatever it is bound to.
///
/// Declare it as a constant, so that a typo does not compile, and give it bindings with
/// [`Input::register`](crate::Input::register). The name identifies it in saved bindings, scripts
/// and recordings, so keep it once the game has shipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    id: u64,
    name: &'static str,
}

impl Action {
    /// Stock: the left arrow, A, the directional pad and the left stick.
    pub const LEFT: Self = Self::new("left");
    /// Stock: the right arrow, D, the directional pad and the left stick.
    pub const RIGHT: Self = Self::new("right");
    /// Stock: the up arrow, W, the directional pad and the left stick.
    pub const UP: Self = Self::new("up");
    /// Stock: the down arrow, S, the directional pad and the left stick.
    pub const DOWN: Self = Self::new("down");

    /// The action with this name.
    pub const fn new(name: &'static str) -> Self {
        // FNV-1a. Recordings hold these ids, so the function is fixed.
        let bytes = name.as_bytes();
        let mut id: u64 = 0xcbf2_9ce4_8422_2325;
        let mut at = 0;
        while at < bytes.len() {
            id = (id ^ bytes[at] as u64).wrapping_mul(0x0100_0000_01b3);
            at += 1;
        }
        Self { id, name }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(crate) const fn id(self) -> u64 {
        self.id
    }
}

/// Two opposite actions, read as one number from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub(crate) negative: Action,
    pub(crate) positive: Action,
}

impl Axis {
    /// The stock left and right actions.
    pub const HORIZONTAL: Self = Self::new(Action::LEFT, Action::RIGHT);
    /// The stock up and down actions.
    pub const VERTICAL: Self = Self::new(Action::UP, Action::DOWN);

    /// The axis from `negative` to `positive`.
    pub const fn new(negative: Action, positive: Action) -> Self {
        Self { negative, positive }
    }
}

/// Four actions, read as one vector of length at most 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
}

impl Axes {
    /// The four stock actions, which [`direction`](crate::InputState::direction) reads.
    pub const DIRECTION: Self = Self { x: Axis::HORIZONTAL, y: Axis::VERTICAL };

    /// The vector made of these actions.
    pub const fn new(left: Action, right: Action, up: Action, down: Action) -> Self {
        Self { x: Axis::new(left, right), y: Axis::new(up, down) }
    }
}

/// A group of actions that are on or off together.
///
/// Contexts form a stack with [`GAME`](Self::GAME) at the bottom. One that is pushed with
/// [`Input::push_context`](crate::Input::push_context) masks those below it, unless it is an
/// [`overlay`](Self::overlay).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InputContext {
    name: &'static str,
    masks: bool,
}

impl InputContext {
    /// Where actions are by default. The keys and buttons that a tick reads directly are here too.
    pub const GAME: Self = Self::new("game");
    /// Never masked: for pause, screenshots and the like.
    pub const GLOBAL: Self = Self::overlay("global");

    /// A context that masks those below it.
    pub const fn new(name: &'static str) -> Self {
        Self { name, masks: true }
    }

    /// A context that adds its actions to those below it.
    pub const fn overlay(name: &'static str) -> Self {
        Self { name, masks: false }
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    pub(crate) const fn masks(self) -> bool {
        self.masks
    }
}
