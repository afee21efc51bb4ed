//! Emberfox, a platformer. Its scenes, prefabs and levels are files in `data/`; this code adds the
//! few behaviours and modules that those files name.

mod cheats;
mod gauge;
mod hero;
mod hints;
mod menus;
mod progress;
mod sounds;
mod things;

use engine::prelude::*;

pub use self::hero::{Hazard, Hero};
pub use self::progress::{Attempt, Progress, Record};

const INVENTORY: Action = Action::new("inventory");

/// The platformer's name and defaults.
pub fn app() -> App {
    App::new("Emberfox")
        .version(env!("CARGO_PKG_VERSION"))
        .set("render.width", 320)
        .set("render.height", 180)
        .set("render.scaling", "pixel_perfect")
        .set("ui.theme", "ember")
}

/// The whole game.
pub struct Game;

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.input_mut().register(INVENTORY, "Satchel").bind(Key::I).bind(PadButton::North);
        cx.scenes_mut()
            .behaviour::<Hero>("hero")
            .component::<Hazard>("hazard")
            .behaviour::<things::Pickup>("pickup")
            .behaviour::<things::Spring>("spring")
            .behaviour::<things::Lock>("lock")
            .behaviour::<things::Homing>("homing")
            .behaviour::<things::FalseWall>("false_wall")
            .behaviour::<gauge::Gauge>("gauge")
            .component::<progress::Level>("level")
            .component::<hints::Hint>("hint")
            .component::<sounds::Tune>("music")
            .register("attempt", || progress::StartAttempt)
            .register("tally", || progress::Tally)
            .register("routes", || progress::Routes)
            .register("inventory", || progress::Satchel)
            .register("hints", || hints::Hints)
            .register("menu", menus::main)
            .register("pause", menus::pause)
            .set_default("title");
        cx.add_child(progress::Keeper);
        cx.add_child(cheats::Cheats);
        cx.add_child(sounds::Sounds::default());
        Ok(())
    }
}

/// Does what a prefab says should happen to `me`.
fn react(reactions: &[engine::scene::Reaction], cx: &mut Cx, me: Entity) -> Result {
    reactions.iter().try_for_each(|reaction| reaction.perform(cx, me, Entity::NONE))
}

fn position(world: &World, entity: Entity) -> Vec2 {
    world.get::<Transform>(entity).map_or(Vec2::ZERO, |place| place.position)
}
