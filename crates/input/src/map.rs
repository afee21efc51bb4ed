//! The registered actions, their bindings, the context stack and who plays with which pad.

use engine_core::Owner;

use crate::label::Layout;
use crate::{
    Action, Binding, Control, InputContext, MAX_PADS, MAX_PLAYERS, PadId, SavedBindings, Stick, Way,
};

pub(crate) const DEFAULT_DEAD_ZONE: f32 = 0.2;

/// A registered action, as a controls screen lists it.
#[derive(Debug)]
pub struct ActionInfo {
    pub(crate) action: Action,
    text: String,
    context: InputContext,
    rebindable: bool,
    owner: Option<Owner>,
    /// A later registration of the same action stands in for this one while it lasts.
    shadowed: bool,
    defaults: Vec<(Option<usize>, Binding)>,
    bindings: [Vec<Binding>; MAX_PLAYERS],
}

impl ActionInfo {
    /// The action.
    pub fn action(&self) -> Action {
        self.action
    }

    /// What players call it: a text, or a translation key.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The context that it belongs to.
    pub fn context(&self) -> InputContext {
        self.context
    }

    /// Whether a controls screen should offer it.
    pub fn is_rebindable(&self) -> bool {
        self.rebindable
    }

    /// A player's bindings, with their changes applied.
    pub fn bindings(&self, player: usize) -> &[Binding] {
        self.bindings.get(player).map_or(&[], Vec::as_slice)
    }

    /// A player's bindings as the game gave them.
    pub fn defaults(&self, player: usize) -> impl Iterator<Item = Binding> {
        self.defaults.iter().filter_map(move |&(only, binding)| {
            let shared = player == 0 || binding.control().is_pad();
            only.map_or(shared, |only| only == player).then_some(binding)
        })
    }

    fn apply(&mut self, saved: &SavedBindings) {
        for player in 0..MAX_PLAYERS {
            let defaults = self.defaults(player).collect();
            self.bindings[player] = saved.apply(player, self.action.name(), defaults);
        }
    }
}

/// Gives an action that was just registered its default bindings.
#[derive(Debug)]
pub struct Registration<'a> {
    info: &'a mut ActionInfo,
    saved: &'a SavedBindings,
}

impl Registration<'_> {
    /// Adds a default: a key or mouse button for the first player, a pad control for every player.
    pub fn bind(self, binding: impl Into<Binding>) -> Self {
        self.add(None, binding.into())
    }

    /// Adds a stick, pushed one way, as a default.
    pub fn bind_stick(self, stick: Stick, way: Way) -> Self {
        self.bind(Control::Stick(stick, way))
    }

    /// Adds a default for one player only: for several people at one keyboard.
    pub fn bind_for(self, player: usize, binding: impl Into<Binding>) -> Self {
        self.add(Some(player), binding.into())
    }

    /// Puts the action in a context other than [`InputContext::GAME`].
    pub fn context(self, context: InputContext) -> Self {
        self.info.context = context;
        self
    }

    /// Keeps the action off the controls screen.
    pub fn fixed(self) -> Self {
        self.info.rebindable = false;
        self
    }

    fn add(self, player: Option<usize>, binding: Binding) -> Self {
        if !self.info.defaults.contains(&(player, binding)) {
            self.info.defaults.push((player, binding));
            self.info.apply(self.saved);
        }
        self
    }
}

#[derive(Debug)]
pub(crate) struct ActionMap {
    actions: Vec<ActionInfo>,
    /// Every action that was ever registered, so that scripts can name them.
    known: Vec<Action>,
    contexts: Vec<(InputContext, Option<Owner>)>,
    players: Vec<(usize, Option<Owner>)>,
    seats: [Option<usize>; MAX_PADS],
    layout: Layout,
    saved: SavedBindings,
    default_dead_zone: f32,
    unsaved: bool,
    revision: u64,
}

impl ActionMap {
    pub(crate) fn new() -> Self {
        Self {
            actions: Vec::new(),
            known: Vec::new(),
            contexts: Vec::with_capacity(16),
            players: Vec::with_capacity(4),
            seats: [None; MAX_PADS],
            layout: Layout::us(),
            saved: SavedBindings::default(),
            default_dead_zone: DEFAULT_DEAD_ZONE,
            unsaved: false,
            revision: 0,
        }
    }

    /// Changes whenever the same held controls could mean something else.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn register(
        &mut self,
        action: Action,
        text: String,
        owner: Option<Owner>,
    ) -> Registration<'_> {
        if !self.known.contains(&action) {
            self.known.push(action);
        }
        self.actions.retain(|info| (info.action, info.owner) != (action, owner));
        let mut info = ActionInfo {
            action,
            text,
            context: InputContext::GAME,
            rebindable: true,
            owner,
            shadowed: false,
            defaults: Vec::new(),
            bindings: Default::default(),
        };
        info.apply(&self.saved);
        let at = self.actions.len();
        self.actions.push(info);
        self.mark_shadowed();
        Registration { info: &mut self.actions[at], saved: &self.saved }
    }

    pub(crate) fn unregister(&mut self, action: Action) {
        self.actions.retain(|info| info.action != action);
        self.revision += 1;
    }

    fn mark_shadowed(&mut self) {
        for at in 0..self.actions.len() {
            let action = self.actions[at].action;
            self.actions[at].shadowed = self.actions[at + 1..].iter().any(|a| a.action == action);
        }
        self.revision += 1;
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        self.actions.retain(|info| info.owner != Some(owner));
        self.contexts.retain(|(_, by)| *by != Some(owner));
        self.players.retain(|(_, by)| *by != Some(owner));
        self.mark_shadowed();
    }

    pub(crate) fn registrations(&self) -> usize {
        let actions = self.actions.iter().filter(|info| info.owner.is_some());
        actions.count() + self.contexts.len() + self.players.len()
    }

    pub(crate) fn known(&self) -> &[Action] {
        &self.known
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &ActionInfo> {
        self.actions.iter().filter(|info| !info.shadowed)
    }

    pub(crate) fn info(&self, action: Action) -> Option<&ActionInfo> {
        self.actions().find(|info| info.action == action)
    }

    /// The actions whose context is active.
    pub(crate) fn live(&self) -> impl Iterator<Item = &ActionInfo> {
        self.actions().filter(|info| self.is_active(info.context))
    }

    /// The actions that a control fires, given the modifiers that were held when it went down.
    /// Of the bindings that fit, only the most specific count: Ctrl+S silences S.
    pub(crate) fn fired_by(&self, player: usize, chord: Binding) -> impl Iterator<Item = Action> {
        let fitting = move || {
            let all =
                self.live().flat_map(move |i| i.bindings(player).iter().map(|b| (i.action, *b)));
            all.filter(move |(_, binding)| {
                chord.modifiers().contains(binding.modifiers())
                    && self.layout.locate(binding.control()) == chord.control()
            })
        };
        fitting().filter_map(move |(action, binding)| {
            let own = binding.modifiers();
            let beaten =
                fitting().any(|(_, b)| b.modifiers() != own && b.modifiers().contains(own));
            (!beaten).then_some(action)
        })
    }

    pub(crate) fn conflicts(
        &self,
        player: usize,
        action: Action,
        binding: Binding,
    ) -> Vec<Conflict> {
        let context = self.info(action).map_or(InputContext::GAME, ActionInfo::context);
        let place = |b: Binding| (self.layout.locate(b.control()), b.modifiers());
        let mut conflicts = Vec::new();
        for other in 0..self.player_count().max(player + 1).min(MAX_PLAYERS) {
            if other != player && binding.control().is_pad() {
                continue;
            }
            for info in self.actions().filter(|info| (other, info.action) != (player, action)) {
                let together = info.context == context || !info.context.masks() || !context.masks();
                let same = info.bindings(other).iter().find(|b| place(**b) == place(binding));
                if let Some(&binding) = same.filter(|_| together) {
                    conflicts.push(Conflict { player: other, action: info.action, binding });
                }
            }
        }
        conflicts
    }

    pub(crate) fn set_bindings(&mut self, player: usize, action: Action, wanted: &[Binding]) {
        let Some(info) = self.info(action).filter(|_| player < MAX_PLAYERS) else { return };
        let defaults: Vec<Binding> = info.defaults(player).collect();
        self.edit_saved(|saved| saved.record(player, action.name(), &defaults, wanted));
    }

    pub(crate) fn saved(&self) -> &SavedBindings {
        &self.saved
    }

    pub(crate) fn edit_saved(&mut self, edit: impl FnOnce(&mut SavedBindings)) {
        edit(&mut self.saved);
        self.actions.iter_mut().for_each(|info| info.apply(&self.saved));
        self.unsaved = true;
        self.revision += 1;
    }

    pub(crate) fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.unsaved)
    }

    pub(crate) fn dead_zone(&self) -> f32 {
        self.saved.dead_zone.unwrap_or(self.default_dead_zone)
    }

    pub(crate) fn set_default_dead_zone(&mut self, dead_zone: f32) {
        self.default_dead_zone = dead_zone;
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn layout_mut(&mut self) -> &mut Layout {
        self.revision += 1;
        &mut self.layout
    }

    pub(crate) fn push_context(&mut self, context: InputContext, owner: Option<Owner>) {
        self.contexts.push((context, owner));
        self.revision += 1;
    }

    pub(crate) fn pop_context(&mut self, context: InputContext, owner: Option<Owner>) {
        let own = self.contexts.iter().rposition(|pushed| *pushed == (context, owner));
        if let Some(at) = own.or_else(|| self.contexts.iter().rposition(|(c, _)| *c == context)) {
            self.contexts.remove(at);
            self.revision += 1;
        }
    }

    pub(crate) fn is_active(&self, context: InputContext) -> bool {
        let mut stack = self.contexts.iter().rev().map(|(pushed, _)| *pushed);
        let first = stack.find(|pushed| *pushed == context || pushed.masks());
        context == InputContext::GLOBAL || first.unwrap_or(InputContext::GAME) == context
    }

    pub(crate) fn player_count(&self) -> usize {
        self.players.last().map_or(1, |(count, _)| *count)
    }

    pub(crate) fn set_player_count(&mut self, count: usize, owner: Option<Owner>) {
        self.players.retain(|(_, by)| *by != owner);
        self.players.push((count.clamp(1, MAX_PLAYERS), owner));
        self.revision += 1;
    }

    pub(crate) fn seat(&mut self, pad: PadId, player: usize) {
        self.seats[pad.index()] = Some(player);
        self.revision += 1;
    }

    pub(crate) fn player_of(&self, pad: PadId) -> Option<usize> {
        match self.player_count() {
            1 => Some(0),
            count => Some(self.seats[pad.index()].unwrap_or(pad.index())).filter(|p| *p < count),
        }
    }
}

/// Another action that the same control would fire at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Whose action it is; players share the keyboard.
    pub player: usize,
    /// The action.
    pub action: Action,
    /// Its binding that clashes.
    pub binding: Binding,
}
