use engine::prelude::*;

struct Spawner;

impl Module for Spawner {
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(Key::Space) {
            cx.world_mut().spawn((Transform::default(),));
        }
        Ok(())
    }
}

fn main() -> Result {
    let mut game = App::new("Chosen").harness(Spawner)?;
    for _ in 0..3 {
        game.input().tap(Key::Space);
        game.ticks(5)?;
    }
    println!("{} entities", game.cx().world().count::<Transform>());
    Ok(())
}
