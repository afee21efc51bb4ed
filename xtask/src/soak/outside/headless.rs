use engine::prelude::*;

struct Fall;

impl Module for Fall {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let tile = Vec2::splat(16.0);
        let world = cx.world_mut();
        world.spawn((GridCollider::from_rows(&["", "####"], tile)?,));
        world.spawn((Transform::at(vec2(24.0, -40.0)), Collider::rect(tile), Body::dynamic()));
        cx.on(|_, cx, _: &ContactBegan| {
            println!("the chest has landed");
            cx.quit();
            Ok(())
        });
        Ok(())
    }
}

fn main() -> Result {
    App::new("Fall").args(["--ticks", "600", "--storage", "saves"]).run(Fall)
}
