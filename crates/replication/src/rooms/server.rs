//! The lobby: takes clients in, and sends them to rooms.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use engine_core::Launch;
use engine_net::{DisconnectReason, Server};

use super::directory::Directory;
use super::game::match_launch;
use super::guest::Guest;
use super::hall::{Hall, Notice, Order, Post};
use super::http::Http;
use super::metrics::{self, Counters};
use super::wire::{self, Reply, Request};
use super::{MAX_ROOM_NAME, Refusal, RoomGame, RoomId, RoomsConfig, RoomsError, RoomsStats};

/// The least time between two lists to one client.
const LIST_INTERVAL: Duration = Duration::from_millis(250);
/// How long a newcomer may turn out to be a player whose crash has not been noticed yet.
const RETURN_WINDOW: Duration = Duration::from_millis(1500);
/// A thread that has not ticked for this long makes the server unhealthy.
const STALL: Duration = Duration::from_secs(10);

struct Browser {
    guest: Guest,
    /// Until when it is taken back to a seat that is held for it.
    returns_until: Duration,
    wants_any: bool,
    /// The revision and time of its last list.
    listed: Option<(u64, Duration)>,
}

struct Wing {
    orders: Sender<Order>,
    counters: Arc<Counters>,
}

/// A server of many rooms. Call [`update`](Self::update) about 60 times a second.
///
/// Dropping it ends every match, and says goodbye to every client.
pub struct Rooms {
    config: RoomsConfig,
    directory: Directory,
    /// Counts the changes to the list of rooms.
    revision: u64,
    browsers: Vec<Browser>,
    wings: Vec<Wing>,
    threads: Vec<JoinHandle<()>>,
    /// The only hall, where there are no threads.
    inline: Option<Hall>,
    notices: Receiver<Notice>,
    http: Option<Http>,
    now: Duration,
    stops_at: Option<Duration>,
    matches: u64,
    failures: u64,
    // Last, so that it sends the others' goodbyes.
    server: Server,
}

impl Rooms {
    /// Serves `game` to the clients of `server`. Matches take their game's name, data folder and
    /// configuration from `launch`, and derive their seeds from it. `now` is the time on the
    /// clock that [`update`](Self::update) will be given.
    pub fn new(
        game: &RoomGame,
        server: Server,
        launch: &Launch,
        config: RoomsConfig,
        now: Duration,
    ) -> Result<Self, RoomsError> {
        config.validate()?;
        if let Some(dir) = &config.record_dir {
            std::fs::create_dir_all(dir).map_err(|error| RoomsError::Config {
                key: "record_dir",
                reason: format!("is {}, which cannot be made: {error}", dir.display()),
            })?;
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = config.threads.unwrap_or_else(cores);
        let (sender, notices) = channel();
        let mut rooms = Self {
            directory: Directory::new(game.seats()),
            revision: 0,
            browsers: Vec::new(),
            wings: Vec::new(),
            threads: Vec::new(),
            inline: None,
            notices,
            http: config.http.as_deref().map(Http::bind).transpose()?,
            now,
            stops_at: None,
            matches: 0,
            failures: 0,
            server,
            config,
        };
        let began = Instant::now();
        for index in 0..threads.max(1) {
            let ((orders, inbox), counters) = (channel(), Arc::<Counters>::default());
            counters.count_tick(now, Duration::ZERO);
            let post = Post {
                game: game.clone(),
                config: rooms.config.clone(),
                launch: match_launch(launch),
                notices: sender.clone(),
                counters: counters.clone(),
            };
            rooms.wings.push(Wing { orders, counters });
            if threads == 0 {
                rooms.inline = Some(Hall::new(post, inbox));
            } else {
                let thread = std::thread::Builder::new()
                    .name(format!("rooms {index}"))
                    .stack_size(8 << 20)
                    .spawn(move || Hall::new(post, inbox).run(|| now + began.elapsed()));
                rooms.threads.push(thread.map_err(RoomsError::Thread)?);
            }
        }
        Ok(rooms)
    }

    /// Serves the lobby and HTTP. It never waits. With threads, `now` must follow the real time.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        while let Some(connection) = self.server.accept() {
            self.welcome(Guest::new(connection), None, now + RETURN_WINDOW);
        }
        self.serve_browsers();
        if let Some(hall) = &mut self.inline {
            hall.tick(now);
        }
        while let Ok(notice) = self.notices.try_recv() {
            self.take_note(notice);
        }
        if let Some(mut http) = self.http.take() {
            http.serve(now, |path| self.page(path));
            self.http = Some(http);
        }
    }

    /// Stops taking players and starting matches, and says goodbye to all who are not playing.
    /// The others are told that they have `server.drain_s` left.
    pub fn drain(&mut self) {
        if self.stops_at.is_none() {
            let seconds = self.config.drain_s;
            self.stops_at = Some(self.now + Duration::from_secs(seconds.into()));
            self.server.set_accepting(false);
            (0..self.wings.len()).for_each(|hall| self.order(hall, Order::Drain { seconds }));
        }
    }

    /// Whether, since [`drain`](Self::drain), the last match has ended or the time has run out.
    pub fn is_drained(&self) -> bool {
        self.stops_at.is_some_and(|at| self.now >= at || self.directory.rooms.is_empty())
    }

    /// False while a thread has not finished a tick for ten seconds.
    pub fn is_healthy(&self) -> bool {
        self.wings.iter().all(|wing| self.now < wing.counters.last_tick() + STALL)
    }

    /// The listening server: its address, its fingerprint, and a way in from this process.
    pub fn server(&self) -> &Server {
        &self.server
    }

    /// Where health and metrics are served.
    pub fn http_addr(&self) -> Option<SocketAddr> {
        self.http.as_ref().map(Http::address)
    }

    /// How busy it is.
    pub fn stats(&self) -> RoomsStats {
        let rooms = || self.directory.rooms.values();
        let total = |of: fn(&Counters) -> &AtomicU64| {
            self.wings.iter().map(|wing| of(&wing.counters).load(Ordering::Relaxed)).sum()
        };
        RoomsStats {
            rooms: rooms().len(),
            playing: rooms().filter(|room| room.playing).count(),
            players: rooms().map(|room| room.taken()).sum(),
            browsing: self.browsers.len(),
            matches: self.matches,
            failures: self.failures,
            bytes_sent: total(|counters| &counters.sent),
            bytes_received: total(|counters| &counters.received),
        }
    }

    fn page(&self, path: &str) -> Option<Result<String, &'static str>> {
        Some(match path {
            "/health" | "/ready" if !self.is_healthy() => Err("a thread of rooms has stalled\n"),
            "/ready" if self.stops_at.is_some() => Err("draining\n"),
            "/health" | "/ready" => Ok("ok\n".into()),
            "/metrics" => {
                let threads: Vec<_> = self.wings.iter().map(|wing| &*wing.counters).collect();
                Ok(metrics::exposition(self.stats(), self.server.stats(), &threads))
            }
            _ => return None,
        })
    }

    fn order(&self, hall: usize, order: Order) {
        let _ = self.wings[hall].orders.send(order);
    }

    fn welcome(&mut self, mut guest: Guest, why: Option<Refusal>, returns_until: Duration) {
        if let Some(why) = why {
            wire::send(&mut guest.connection, &Reply::Refused(why));
        }
        self.browsers.push(Browser { guest, returns_until, wants_any: false, listed: None });
    }

    fn take_note(&mut self, notice: Notice) {
        self.revision += 1;
        let rooms = &mut self.directory.rooms;
        match notice {
            Notice::Returned { guest, why } => self.welcome(guest, why, Duration::ZERO),
            Notice::MatchEnded => self.matches += 1,
            Notice::Closed { room, failed } => {
                rooms.remove(&room);
                self.failures += u64::from(failed);
            }
            Notice::Banned { room, key } => drop(rooms.entry(room).and_modify(|one| one.ban(key))),
            Notice::State { room, playing, absent } => {
                rooms.entry(room).and_modify(|one| (one.playing, one.absent) = (playing, absent));
            }
            Notice::Vacated { room, key } => {
                let Some(entry) = rooms.get_mut(&room) else { return };
                entry.vacate(key);
                if entry.keys.is_empty() {
                    let hall = entry.hall;
                    rooms.remove(&room);
                    self.order(hall, Order::Close(room));
                }
            }
        }
    }

    fn serve_browsers(&mut self) {
        let mut browsers = std::mem::take(&mut self.browsers);
        let (mut index, mut list) = (0, None);
        while let Some(browser) = browsers.get_mut(index) {
            let choice = self.hear(browser);
            let connection = &mut browser.guest.connection;
            match choice {
                Ok(Some(room)) => {
                    let Browser { guest, wants_any, .. } = browsers.remove(index);
                    self.admit(room, guest, wants_any);
                    continue;
                }
                Ok(None) if !connection.is_connected() => {
                    browsers.remove(index);
                    continue;
                }
                Ok(None) => {}
                Err(why) => {
                    browser.wants_any = false;
                    wire::send(connection, &Reply::Refused(why));
                }
            }
            let is_stale =
                |(revision, at)| revision != self.revision && self.now >= at + LIST_INTERVAL;
            // A slow reader skips lists, instead of falling behind.
            if browser.listed.is_none_or(|listed| is_stale(listed) && connection.is_drained()) {
                wire::send(
                    connection,
                    list.get_or_insert_with(|| Reply::Rooms(self.directory.list())),
                );
                browser.listed = Some((self.revision, self.now));
            }
            connection.flush(self.now);
            index += 1;
        }
        self.browsers = browsers;
    }

    /// The room that this client is to enter now, if any.
    fn hear(&mut self, browser: &mut Browser) -> Result<Option<RoomId>, Refusal> {
        let Guest { connection, key, requests } = &mut browser.guest;
        connection.poll(self.now);
        if self.stops_at.is_some() {
            connection.close(DisconnectReason::ServerStopped);
        }
        if !connection.is_connected() {
            return Ok(None);
        }
        let may_return = self.now < browser.returns_until;
        if let Some(room) = may_return.then(|| self.directory.holding(*key)).flatten() {
            return Ok(Some(room));
        }
        while let Some(message) = connection.receive() {
            if !wire::is_lobby(message.bytes()) {
                continue;
            }
            let request = Request::decode(message.bytes());
            if !requests.take(self.now) {
                connection.close(DisconnectReason::Flooding);
                return Ok(None);
            }
            match request {
                Some(Request::Create(name)) => {
                    browser.wants_any = false;
                    return self.open(&name, connection.peer().name()).map(Some);
                }
                Some(Request::Join(room)) => {
                    browser.wants_any = false;
                    return self.directory.check(room, *key).map(Some);
                }
                Some(Request::Quick) => browser.wants_any = true,
                Some(Request::Leave) => browser.wants_any = false,
                _ => {}
            }
        }
        if !browser.wants_any || (may_return && self.directory.is_playing(*key)) {
            return Ok(None);
        }
        let found = self.directory.best_for(*key);
        found.map_or_else(|| self.open("", connection.peer().name()), Ok).map(Some)
    }

    fn open(&mut self, name: &str, creator: &str) -> Result<RoomId, Refusal> {
        if self.directory.rooms.len() >= self.config.max_rooms {
            return Err(Refusal::TooManyRooms);
        }
        let name = Some(wire::one_line(name, MAX_ROOM_NAME)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| creator.to_owned());
        let (room, hall) = self.directory.open(name.clone(), self.wings.len());
        self.order(hall, Order::Open { room, name });
        Ok(room)
    }

    fn admit(&mut self, room: RoomId, guest: Guest, ready: bool) {
        let Some(entry) = self.directory.rooms.get_mut(&room) else { return };
        entry.admit(guest.key);
        let hall = entry.hall;
        self.order(hall, Order::Admit { room, guest, ready });
        self.revision += 1;
    }
}

impl Drop for Rooms {
    fn drop(&mut self) {
        // A stalled thread would never end, and must not keep the process from ending.
        let can_join = self.is_healthy();
        self.wings.clear();
        self.inline = None;
        for thread in self.threads.drain(..).filter(|_| can_join) {
            let _ = thread.join();
        }
        while let Ok(notice) = self.notices.try_recv() {
            if let Notice::Returned { guest, .. } = notice {
                self.welcome(guest, None, Duration::ZERO);
            }
        }
        for browser in &mut self.browsers {
            browser.guest.connection.close(DisconnectReason::ServerStopped);
        }
    }
}

impl fmt::Debug for Rooms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rooms").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
