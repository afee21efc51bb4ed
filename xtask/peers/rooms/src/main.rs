//! The shooter's server with full rooms of bots, in real time over loopback sockets, for a whole
//! first stage with its boss.
//!
//! `net.shooter.bytes` is what a player receives in a second, with IP, UDP and encryption headers.
//! `net.shooter.rooms` is the rooms divided by the share of a core that the server's threads used:
//! rules, snapshots, cipher and system calls. It is the one row in which more is better. The
//! threads' times are Linux's.

use std::time::{Duration, Instant};

use engine::core::{Launch, Runtime};
use engine::ecs::EcsModule;
use engine::events::EventsModule;
use engine::net::{Connection, NetConfig, Server};
use engine::prelude::*;
use engine::replication::rooms::{LobbyModule, MatchBegan, MatchEnded, Place, Rooms, RoomsConfig};
use harness::Row;
use shooter::rules::{Enemy, Kind};
use shooter::{bot, net};

const ROOMS: usize = 32;
const SECONDS: u32 = 58;
const SERVER_THREADS: [&str; 2] = ["rooms 0", "net server"];

struct Bot(Option<ModuleId>);

impl Module for Bot {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|bot, cx, _: &MatchBegan| {
            let steer =
                |cx: &mut Cx| bot::steer(cx.world(), cx.session().seat().unwrap_or(0), cx.tick());
            bot.0 = Some(cx.add_child(ClientModule::remote(net::protocol()).input(steer)));
            Ok(())
        });
        cx.on(|bot, cx, _: &MatchEnded| {
            if let Some(client) = bot.0.take() {
                cx.unload(client);
            }
            cx.lobby_mut().set_ready(true);
            Ok(())
        });
        Ok(())
    }
}

fn client(address: &str, number: usize) -> Result<Runtime> {
    let mut client = Runtime::new(Launch::new(net::NAME).headless(true));
    client.add(EventsModule::default());
    client.add(EcsModule::default());
    client.add(LobbyModule::default());
    client.add(Bot(None));
    client.start()?;
    let login = Login::new(net::version(), number.to_string());
    let lobby = client.cx_mut().lobby_mut();
    lobby.enter(Connection::connect(address, login, &NetConfig::default()));
    lobby.join_any();
    Ok(client)
}

/// The seconds for which the thread of this name has run.
fn busy(name: &str) -> Result<f64> {
    for task in std::fs::read_dir("/proc/self/task")? {
        let read = |file: &str| std::fs::read_to_string(task.as_ref().ok()?.path().join(file)).ok();
        if read("comm").is_some_and(|own| own.trim() == name) {
            let nanoseconds =
                read("schedstat").and_then(|line| line.split(' ').next()?.parse().ok());
            return nanoseconds
                .map(|time: f64| time / 1e9)
                .ok_or_else(|| Error::msg("no schedstat"));
        }
    }
    Err(Error::msg(format!("no thread is called `{name}`")))
}

fn main() -> Result {
    let (mut sockets, mut config) = (NetConfig::default(), RoomsConfig::default());
    (sockets.listen, sockets.max_per_address) = ("127.0.0.1:0".into(), 1000);
    config.threads = Some(1);
    let server = Server::builder(net::version(), &sockets).bind()?;
    let address = server.local_addr().map(|address| address.to_string()).unwrap_or_default();
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../games/shooter");
    let launch = Launch::new(net::NAME).with_project_dir(game);
    let began = Instant::now();
    let mut rooms = Rooms::new(&net::room_game(), server, &launch, config, Duration::ZERO)?;

    let (mut clients, mut frames) = (Vec::<Runtime>::new(), 0);
    let mut frame = |rooms: &mut Rooms, clients: &mut [Runtime]| -> Result {
        frames += 1;
        let due = Duration::from_secs(frames) / Time::RATE;
        std::thread::sleep(due.saturating_sub(began.elapsed()));
        rooms.update(began.elapsed());
        clients.iter_mut().try_for_each(Runtime::step)
    };
    let is_playing = |client: &Runtime| client.cx().lobby().place() == Place::Playing;
    while clients.len() < ROOMS * 4 || !clients.iter().all(is_playing) {
        assert!(began.elapsed().as_secs() < 60, "the bots do not get in");
        for _ in 0..2.min(ROOMS * 4 - clients.len()) {
            clients.push(client(&address, clients.len())?);
        }
        frame(&mut rooms, &mut clients)?;
    }

    let (start, before, busy_before) = (Instant::now(), rooms.stats(), SERVER_THREADS.map(busy));
    let mut met_the_boss = false;
    for _ in 0..SECONDS * Time::RATE {
        frame(&mut rooms, &mut clients)?;
        met_the_boss |= clients[0].cx().world().iter::<Enemy>().any(|one| one.kind == Kind::Boss);
    }
    let (seconds, after) = (start.elapsed().as_secs_f64(), rooms.stats());
    let mut cores = 0.0;
    for (name, before) in SERVER_THREADS.into_iter().zip(busy_before) {
        let share = (busy(name)? - before?) / seconds;
        eprintln!("{name}: {:.1}% of a core for {ROOMS} rooms", share * 100.0);
        cores += share;
    }
    assert!(seconds < f64::from(SECONDS) * 1.03, "this machine cannot keep the bots at 60 Hz");
    assert!(met_the_boss && (after.playing, after.players) == (ROOMS, ROOMS * 4), "{after:?}");

    let bytes = (after.bytes_sent - before.bytes_sent) as f64 / seconds / clients.len() as f64;
    let rows =
        [("net.shooter.bytes", "B/s", bytes), ("net.shooter.rooms", "rooms", ROOMS as f64 / cores)];
    for (name, unit, ours) in rows.into_iter().filter(|row| harness::wanted(row.0)) {
        Row { name, unit, ours, peer: None, floor: None }.print();
    }
    Ok(())
}
