//! Signs and prompts: texts that name the keys or buttons in use.

use engine::prelude::*;
use engine::scene::{CONFIRM, JUMP, Label, OnScreen};
use serde::{Deserialize, Serialize};

use crate::{INVENTORY, position};

const READING_DISTANCE: f32 = 54.0;
/// Over the darkness and the HUD.
const LAYER: i32 = 2000;

/// A translation key. On the screen, it is shown where it is; in a level, while the fox is near.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Hint(Label);

/// Draws the hints of its scene.
pub(crate) struct Hints;

impl Module for Hints {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (world, scenes) = (cx.world(), cx.scenes());
        if scenes.depth_of(cx, cx.me()) != scenes.stack().len().checked_sub(1) {
            return;
        }
        let fox = world.named("fox").map_or(Vec2::ZERO, |fox| position(world, fox));
        let [jump, up, inventory, confirm] =
            [JUMP, Action::UP, INVENTORY, CONFIRM].map(|action| cx.input().prompt(action));
        g.set_layer(LAYER);
        // Far signs are drawn too, unseen, so that no text is laid out in the middle of a level.
        for (entity, Hint(key), _) in world.read::<(Entity, &Hint, Without<Frozen>)>() {
            let at = position(world, entity);
            let (at, opacity) = if world.has::<OnScreen>(entity) {
                (at, 1.0)
            } else {
                (vec2(160.0, 164.0), ((READING_DISTANCE - at.distance(fox)) / 8.0).clamp(0.0, 1.0))
            };
            let words = cx
                .tr(&**key)
                .with("jump", &jump)
                .with("up", &up)
                .with("inventory", &inventory)
                .with("confirm", &confirm);
            g.text(words, at)
                .centered()
                .color(Color::hex(0xfff7e8).with_alpha(opacity))
                .outline(1.0, Color::hex(0x1f1630));
        }
    }
}
