//! The shooter's server with rooms of four bots, in memory and on a simulated clock. Only the
//! server's updates are timed.

use std::time::Duration;

use engine::core::{Launch, Runtime};
use engine::ecs::EcsModule;
use engine::events::EventsModule;
use engine::net::{NetConfig, Server};
use engine::prelude::*;
use engine::replication::rooms::{LobbyModule, MatchBegan, Place, Rooms, RoomsConfig};
use harness::median;
use shooter::{bot, net};

use super::{Laps, lap};

const SEATS: usize = 4;
const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../games/shooter");

struct Bot;

impl Module for Bot {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, _: &MatchBegan| {
            let steer =
                |cx: &mut Cx| bot::steer(cx.world(), cx.session().seat().unwrap_or(0), cx.tick());
            cx.add_child(ClientModule::remote(net::protocol()).input(steer));
            Ok(())
        });
        Ok(())
    }
}

struct Table {
    rooms: Rooms,
    clients: Vec<Runtime>,
    ticks: u64,
}

impl Table {
    fn add_client(&mut self) -> Result {
        let mut client = Runtime::new(Launch::new(net::NAME).headless(true));
        client.add(EventsModule::default());
        client.add(EcsModule::default());
        client.add(LobbyModule::default());
        client.add(Bot);
        client.start()?;
        let login = Login::new(net::version(), self.clients.len().to_string());
        let lobby = client.cx_mut().lobby_mut();
        lobby.enter(self.rooms.server().connector().connect(login));
        lobby.join_any();
        self.clients.push(client);
        Ok(())
    }

    /// The server's milliseconds.
    fn tick(&mut self) -> Result<f64> {
        self.ticks += 1;
        self.clients.iter_mut().try_for_each(Runtime::step)?;
        lap(|| {
            self.rooms.update(Duration::from_secs(self.ticks) / Time::RATE);
            Ok(())
        })
    }

    /// The server's milliseconds until `done`.
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> Result<f64> {
        let mut total = 0.0;
        while !done(self) {
            assert!(self.ticks < 3000, "stuck at {:?}", self.rooms.stats());
            total += self.tick()?;
        }
        Ok(total)
    }
}

pub fn run(count: usize) -> Result<Laps> {
    let mut config = RoomsConfig::default();
    config.threads = Some(0);
    let server = Server::builder(net::version(), &NetConfig::default()).in_memory();
    let launch = Launch::new(net::NAME).with_project_dir(GAME);
    let rooms = Rooms::new(&net::room_game(), server, &launch, config, Duration::ZERO)?;
    let mut table = Table { rooms, clients: Vec::new(), ticks: 0 };

    (0..SEATS * count).try_for_each(|_| table.add_client())?;
    let is_playing = |client: &Runtime| client.cx().lobby().place() == Place::Playing;
    let setup = table.until(|table| table.clients.iter().all(is_playing))?;
    // A room runs three ticks together, so the median tick would be one that does nothing.
    let ticks: Vec<f64> = (0..63).map(|_| table.tick()).collect::<Result<_>>()?;
    let frame = median(ticks.chunks(3).map(|group| group.iter().sum::<f64>() / 3.0).collect());
    let stats = table.rooms.stats();
    assert_eq!((stats.playing, stats.players), (count, SEATS * count));
    table.clients.iter_mut().for_each(|client| client.cx_mut().lobby_mut().leave());
    let teardown = table.until(|table| table.rooms.stats().rooms == 0)? + table.tick()?;
    Ok(vec![("setup", setup), ("frame", frame), ("teardown", teardown)])
}
