//! The platformer under the monkey. The soak uses it too.

use engine::{Harness, prelude::*};
use xtask_monkey::Subject;

#[derive(Default)]
pub(crate) struct Platformer;

impl Subject for Platformer {
    const NAME: &str = "platformer";
    const KEYS: &[Key] = &[Key::Space, Key::Space, Key::Right];
    const PLAY: &[&str] = &["level1", "level2", "level3"];
    const PROGRESS: &str = "pixels to the right";

    fn app() -> App {
        platformer::app()
    }

    fn start(app: App) -> Result<Harness> {
        app.harness(platformer::Game)
    }

    fn progress(cx: &Cx) -> Option<u32> {
        let world = cx.world();
        Some(world.get::<Transform>(world.named("fox")?)?.position.x as u32)
    }

    fn lead(&mut self, cx: &mut Cx, rng: &mut Rng) -> Result {
        cx.switch_scene(rng.pick(Self::PLAY).unwrap())
    }
}

#[test]
fn a_monkey_plays_and_the_run_replays() {
    xtask_monkey::play_briefly::<Platformer>(1);
}

#[test]
fn the_game_needs_no_subsystem_but_its_data() {
    assert_eq!(xtask_monkey::turn_each_subsystem_off::<Platformer>(), ["resource.enabled"]);
}
