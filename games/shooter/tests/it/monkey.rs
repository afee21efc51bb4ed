//! The shooter under the monkey. The soak uses it too.

use std::time::Duration;

use engine::core::Launch;
use engine::net::{NetConfig, Server};
use engine::replication::rooms::{Place, Rooms, RoomsConfig};
use engine::{Harness, prelude::*};
use shooter::net;
use shooter::rules::Progress;
use xtask_monkey::Subject;

/// With a server in memory, since the monkey has no sockets.
pub(crate) struct Shooter(Rooms);

impl Default for Shooter {
    fn default() -> Self {
        let mut config = RoomsConfig::default();
        config.threads = Some(0);
        let server = Server::builder(net::version(), &NetConfig::default()).in_memory();
        let launch = Launch::new(net::NAME).with_project_dir(env!("CARGO_MANIFEST_DIR"));
        Self(Rooms::new(&net::room_game(), server, &launch, config, Duration::ZERO).unwrap())
    }
}

impl Subject for Shooter {
    const NAME: &str = "shooter";
    const KEYS: &[Key] = &[Key::Space];
    const PLAY: &[&str] = &["flight", "match"];
    const PROGRESS: &str = "points";

    fn app() -> App {
        shooter::client::app()
    }

    fn start(app: App) -> Result<Harness> {
        app.harness(shooter::client::Game)
    }

    fn progress(cx: &Cx) -> Option<u32> {
        cx.world().singleton::<Progress>().map(|progress| progress.score)
    }

    fn lead(&mut self, cx: &mut Cx, rng: &mut Rng) -> Result {
        let was_online = cx.lobby().place() != Place::Offline;
        cx.lobby_mut().disconnect();
        if was_online || cx.tick() < 60 || rng.chance(0.6) {
            return cx.switch_scene("flight");
        }
        let login = Login::new(net::version(), format!("Monkey {}", cx.tick()));
        cx.lobby_mut().enter(self.0.server().connector().connect(login));
        cx.lobby_mut().create("");
        cx.switch_scene("hangar")
    }

    fn lighten(cx: &mut Cx) {
        let ids: Vec<String> = cx.mods().iter().map(|entry| entry.id().to_owned()).collect();
        ids.iter().for_each(|id| cx.mods_mut().choose(id, false));
    }

    fn serve(&mut self, cx: &mut Cx, is_led: bool) {
        if is_led {
            cx.lobby_mut().set_ready(true);
        }
        self.0.update(Duration::from_secs(cx.time().steps()) / Time::RATE);
    }
}

#[test]
fn a_monkey_plays_and_the_run_replays() {
    xtask_monkey::play_briefly::<Shooter>(1);
}

#[test]
fn the_game_needs_no_subsystem_but_its_data() {
    assert_eq!(xtask_monkey::turn_each_subsystem_off::<Shooter>(), ["resource.enabled"]);
}
