//! A simple menu inside the simulation.

use engine_core::{Color, Cx, Result};
use engine_ecs::{Entity, Transform, WorldCx};
use engine_input::{Action, Input, MouseButton};
use engine_spatial::Rect;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::{CONFIRM, Label, List, Reaction, SceneWorld, reaction::perform};

/// One choice of a [`Menu`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MenuItem {
    /// A key of the game's translations, or else the words themselves.
    pub text: Label,
    /// Its place from the menu's entity, as on a world map; with none, it is in the column.
    pub at: Option<Vec2>,
    /// What choosing it does; `do` in a file.
    #[serde(rename = "do")]
    pub reactions: List<Reaction>,
}

/// A list of choices, steered by the direction actions, `confirm` and the pointer. It is in the
/// style of the entity's [`Text`](crate::Text). For the pointer, it must be in screen coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Menu {
    /// The choices.
    pub items: List<MenuItem>,
    /// The index of the one that is selected.
    pub selected: usize,
    /// From each item of the column to the next.
    pub spacing: f32,
    /// The width around each item's place that the pointer hits.
    pub width: f32,
    /// The colour of the selected item.
    pub highlight: Color,
    /// The name of an entity that glides to the selected item.
    pub cursor: Option<Label>,
    /// From an item to the cursor.
    pub cursor_offset: Vec2,
    /// What happens when the selection moves.
    pub on_move: List<Reaction>,
    locked: u64,
    started: bool,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            items: List::default(),
            selected: 0,
            spacing: 16.0,
            width: 96.0,
            highlight: Color::GOLD,
            cursor: None,
            cursor_offset: Vec2::ZERO,
            on_move: List::default(),
            locked: 0,
            started: false,
        }
    }
}

impl Menu {
    /// Dims one of the first 64 items and keeps it from being chosen, or undoes that.
    pub fn set_locked(&mut self, index: usize, locked: bool) {
        if index < 64 {
            self.locked = self.locked & !(1 << index) | u64::from(locked) << index;
        }
    }

    /// Whether an item is locked.
    pub fn is_locked(&self, index: usize) -> bool {
        index < 64 && self.locked >> index & 1 == 1
    }

    /// An item's place from the menu's entity.
    pub fn place(&self, index: usize) -> Vec2 {
        self.items.get(index).and_then(|it| it.at).unwrap_or(Vec2::Y * self.spacing * index as f32)
    }

    /// Moves the selection, and says whether it was chosen.
    fn steer(&mut self, input: &Input, origin: Vec2) -> bool {
        let count = self.items.len();
        let is_free = self.items.iter().any(|item| item.at.is_some());
        let asks =
            |main: Action, side: Action| input.pressed(main) || is_free && input.pressed(side);
        let (on, back) = (asks(Action::DOWN, Action::RIGHT), asks(Action::UP, Action::LEFT));
        if on != back || self.selected >= count || self.is_locked(self.selected) {
            let stride = if back { count.saturating_sub(1) } else { 1 };
            let mut round =
                (1..=count).map(|steps| (self.selected.min(count) + steps * stride) % count);
            self.selected = round.find(|&index| !self.is_locked(index)).unwrap_or(self.selected);
        }
        let size = Vec2::new(self.width, self.spacing);
        let is_hit =
            |index| Rect::from_center(origin + self.place(index), size).contains(input.pointer());
        let clicked = input.pressed(MouseButton::Left);
        let pointed = (0..count).find(|&index| is_hit(index) && !self.is_locked(index));
        if let Some(index) = pointed.filter(|_| clicked || input.pointer_delta() != Vec2::ZERO) {
            self.selected = index;
        }
        (input.pressed(CONFIRM) || clicked && pointed.is_some()) && !self.is_locked(self.selected)
    }
}

impl Behaviour for Menu {
    fn update(&mut self, me: Entity, cx: &mut Cx) -> Result {
        let origin = cx.world().get::<Transform>(me).map_or(Vec2::ZERO, |place| place.position);
        let before = self.selected;
        let chosen = cx.try_service::<Input>().is_some_and(|input| self.steer(input, origin));
        let world = cx.world_mut();
        let cursor = self.cursor.as_deref().and_then(|name| world.named(name));
        if let Some(place) = cursor.and_then(|cursor| world.get_mut::<Transform>(cursor)) {
            let goal = origin + self.place(self.selected) + self.cursor_offset;
            place.position = place.position.lerp(goal, if self.started { 0.25 } else { 1.0 });
        }
        self.started = true;
        if self.selected != before {
            perform(&self.on_move, cx, me, Entity::NONE)?;
        }
        match self.items.get(self.selected).filter(|_| chosen) {
            Some(item) => perform(&item.reactions, cx, me, Entity::NONE),
            None => Ok(()),
        }
    }
}
