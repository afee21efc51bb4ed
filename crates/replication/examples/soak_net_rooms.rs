//! An hour of players who come, play, leave, crash and return, on a simulated clock and a bad
//! link. The memory in use must not grow, and no room or seat may be left at the end.
//!
//! The one argument is the number of minutes.

use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{CountingAllocator, Launch, Runtime, allocated_bytes};
use engine_ecs::{EcsModule, prelude::*};
use engine_events::{EventsModule, prelude::*};
use engine_net::{GameVersion, LinkConfig, Login, NetConfig, Server};
use engine_replication::rooms::*;
use engine_replication::{ClientModule, Controlled, PlayerJoined, Protocol, Session, Step};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const PLAYERS: usize = 16;
const MINUTE: u64 = 3600;
/// Each round is busy, and then quiet until every held seat has been given up.
const ROUND: u64 = 5 * MINUTE;
const QUIET: u64 = MINUTE / 2;
const ALLOWED_GROWTH: i64 = 16 * 1024;

fn walk(step: &mut Step, push: &f32) {
    if let Some(at) = step.get::<&mut Transform>() {
        at.position.x += push.clamp(-1.0, 1.0);
    }
}

fn protocol() -> Protocol {
    Protocol::new(walk).seats(4).transform(0.125).hold_seats(10)
}

struct Rules;

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, joined: &PlayerJoined| {
            cx.world_mut().spawn((Transform::default(), Controlled(joined.seat)));
            Ok(())
        });
        let length = cx.rng("length").range(600..6000);
        cx.after(length, |_, cx| {
            cx.quit();
            Ok(())
        });
        Ok(())
    }
}

struct Screens(Option<ModuleId>);

impl Module for Screens {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|screens, cx, _: &MatchBegan| {
            screens.0 = Some(cx.add_child(ClientModule::remote(protocol()).input(|_| 1.0f32)));
            Ok(())
        });
        cx.on(|screens, cx, _: &MatchEnded| {
            if let Some(screen) = screens.0.take() {
                cx.unload(screen);
            }
            Ok(())
        });
        Ok(())
    }
}

fn arrive(rooms: &Rooms, login: Login) -> Result<Runtime> {
    let mut client = Runtime::new(Launch::new("soak").headless(true));
    client.add(EventsModule::default());
    client.add(EcsModule::default());
    client.add(LobbyModule::default());
    client.add(Screens(None));
    client.start()?;
    client.cx_mut().lobby_mut().enter(rooms.server().connector().connect(login));
    Ok(client)
}

/// Does what a player might, and says whether the player stays.
fn act(cx: &mut Cx, rng: &mut Rng) -> bool {
    let lobby = cx.lobby_mut();
    let listed = lobby.rooms().first().map(|room| room.id);
    let newest = lobby.room().and_then(|room| room.members.last()).map(|member| member.id);
    match (lobby.place(), rng.range(0..40)) {
        (Place::Offline, _) | (_, 0) => return false,
        (Place::Playing, 1) => {
            let connection = cx.try_service_mut::<Session>().and_then(Session::detach);
            connection.into_iter().for_each(|connection| connection.abandon());
            return false;
        }
        (_, 2) => lobby.leave(),
        (_, 3) => newest.into_iter().for_each(|member| lobby.kick(member)),
        (_, 4..10) => lobby.say("Good luck"),
        (Place::Browsing, 10..14) => lobby.create("A room"),
        (Place::Browsing, 14..24) => listed.into_iter().for_each(|room| lobby.join(room)),
        (Place::Browsing, _) => lobby.join_any(),
        _ => lobby.set_ready(true),
    }
    true
}

fn main() -> Result {
    let minutes: u64 = std::env::args().nth(1).map_or(Ok(60), |minutes| minutes.parse())?;
    let (version, mut net, mut config) =
        (GameVersion::new("soak", 1), NetConfig::default(), RoomsConfig::default());
    (net.link, config.threads) = (LinkConfig::new(40, 0.05), Some(0));
    let game = RoomGame::new(version.clone(), protocol(), |server| {
        server.add(Rules);
    });
    let server = Server::builder(version.clone(), &net).in_memory();
    let mut rooms = Rooms::new(&game, server, &Launch::new("soak"), config, Duration::ZERO)?;

    let mut clients: [Option<Runtime>; PLAYERS] = Default::default();
    let (mut rng, mut visits, mut first) = (Rng::new(1), 0, None);
    for tick in 1..=minutes * MINUTE {
        let is_busy = tick % ROUND > 0 && tick % ROUND < ROUND - QUIET;
        rooms.update(Duration::from_secs(tick) / 60);
        for (index, place) in clients.iter_mut().enumerate() {
            let is_moved = is_busy && rng.range(0..60) == 0;
            match place {
                None if is_moved => {
                    *place = Some(arrive(&rooms, Login::new(version.clone(), index.to_string()))?);
                    visits += 1;
                }
                None => {}
                Some(client) => {
                    client.step()?;
                    if !is_busy || (is_moved && !act(client.cx_mut(), &mut rng)) {
                        *place = None;
                    }
                }
            }
        }
        if tick % ROUND == 0 {
            let (stats, bytes) = (rooms.stats(), allocated_bytes());
            let (minute, matches) = (tick / MINUTE, stats.matches);
            eprintln!("minute {minute}: {visits} visits, {matches} matches, {bytes} bytes in use");
            assert_eq!((stats.rooms, stats.players, stats.browsing, stats.failures), (0, 0, 0, 0));
            assert!(matches > 0, "nobody played");
            assert!(bytes <= *first.get_or_insert(bytes) + ALLOWED_GROWTH, "the memory grows");
        }
    }
    Ok(())
}
