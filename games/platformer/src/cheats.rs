//! Console commands, for working on levels.

use engine::prelude::*;

use crate::{Attempt, Progress, progress::HEARTS};

const TILE: f32 = 16.0;

pub(crate) struct Cheats;

impl Module for Cheats {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on_console("scene NAME", "goes to a scene, such as level2", |_, cx, words| {
            cx.switch_scene(words.rest())
        });
        cx.on_console("warp COLUMN ROW", "stands the fox in a tile", |_, cx, words| {
            let tile = ivec2(words.take()?, words.take()?).as_vec2();
            let fox = cx.world().named("fox").ok_or_else(outside_a_level)?;
            cx.world_mut().teleport(fox, (tile + vec2(0.5, 1.0)) * TILE - Vec2::Y);
            Ok(())
        });
        cx.on_console("heal", "fills the hearts", |_, cx, _| {
            cx.world_mut().singleton_mut::<Attempt>().ok_or_else(outside_a_level)?.hearts = HEARTS;
            Ok(())
        });
        cx.on_console("coins COUNT", "sets the coins in the satchel", |_, cx, words| {
            cx.world_mut().singleton_or_default::<Progress>().coins = words.take::<u16>()?.into();
            Ok(())
        });
        Ok(())
    }
}

fn outside_a_level() -> Error {
    Error::msg("enter a level first, as with `scene level1`")
}
