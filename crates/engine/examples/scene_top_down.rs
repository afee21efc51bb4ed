//! A top-down player on an LDtk map. The game is in `assets/examples/garden/scenes/`; edit it while
//! this runs. The code only counts gems. Arrows walk, Escape pauses, and F2 shows colliders.

use engine::prelude::*;

struct Garden;

impl Module for Garden {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.scenes_mut().set_default("garden");
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, signal: &Signal| {
            let world = cx.world_mut();
            if signal.name == "gem"
                && let Some(score) = world.named("score").and_then(|it| world.get_mut::<Text>(it))
            {
                score.value += 1;
            }
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let shown = cx.view().is_debugging() != cx.input().pressed(Key::F2);
        cx.view_mut().set_debugging(shown);
        Ok(())
    }
}

fn main() -> Result {
    App::new("Garden")
        .data_dir("../../assets/examples/garden")
        .set("render.width", 320)
        .set("render.height", 180)
        .set("render.scaling", "pixel_perfect")
        .set("render.filter", "nearest")
        .run(Garden)
}
