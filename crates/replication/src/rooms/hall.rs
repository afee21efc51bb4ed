//! The rooms of one thread. Orders come from the lobby, and notices go back; both are bounded by
//! the number of connections and their allowance of requests.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant, SystemTime};

use engine_core::{Launch, Time, digest};
use engine_net::DisconnectReason;

use super::guest::Guest;
use super::metrics::Counters;
use super::room::Room;
use super::wire::Reply;
use super::{Refusal, RoomGame, RoomId, RoomsConfig};

/// A thread that is further behind than this gives up the lost ticks.
const MAX_BACKLOG: Duration = Duration::from_millis(250);

pub(super) enum Order {
    Open { room: RoomId, name: String },
    Admit { room: RoomId, guest: Guest, ready: bool },
    Close(RoomId),
    Drain { seconds: u16 },
}

pub(super) enum Notice {
    /// Answers each `Admit`, once that admission has ended.
    Vacated {
        room: RoomId,
        key: u64,
    },
    Banned {
        room: RoomId,
        key: u64,
    },
    State {
        room: RoomId,
        playing: bool,
        absent: Vec<u64>,
    },
    Returned {
        guest: Guest,
        why: Option<Refusal>,
    },
    MatchEnded,
    Closed {
        room: RoomId,
        failed: bool,
    },
}

/// What the rooms of a hall share.
pub(super) struct Post {
    pub(super) game: RoomGame,
    pub(super) config: RoomsConfig,
    pub(super) launch: Launch,
    pub(super) notices: Sender<Notice>,
    pub(super) counters: Arc<Counters>,
}

impl Post {
    pub(super) fn notify(&self, notice: Notice) {
        let _ = self.notices.send(notice);
    }

    pub(super) fn send_back(&self, guest: Guest, why: Option<Refusal>) {
        self.notify(Notice::Returned { guest, why });
    }

    pub(super) fn launch(&self, room: RoomId, number: u32) -> Launch {
        let launch = self.launch.clone().with_seed(digest(&(self.launch.seed(), room, number)));
        let Some(dir) = &self.config.record_dir else { return launch };
        let date = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        launch.record(dir.join(format!("{date}-room{room}-match{number}.replay")))
    }
}

pub(super) struct Hall {
    post: Post,
    orders: Receiver<Order>,
    rooms: BTreeMap<RoomId, Room>,
    draining: bool,
}

impl Hall {
    pub(super) fn new(post: Post, orders: Receiver<Order>) -> Self {
        Self { post, orders, rooms: BTreeMap::new(), draining: false }
    }

    /// Ticks at 60 Hz until the lobby has gone. `clock` gives the lobby's time.
    pub(super) fn run(mut self, clock: impl Fn() -> Duration) {
        let mut due = Instant::now();
        while self.tick(clock()) {
            due += Duration::from_secs(1) / Time::RATE;
            let now = Instant::now();
            if now > due + MAX_BACKLOG {
                self.post.counters.overloads.fetch_add(1, Ordering::Relaxed);
                due = now;
            }
            std::thread::sleep(due.saturating_duration_since(now));
        }
    }

    /// False once the lobby has gone.
    pub(super) fn tick(&mut self, now: Duration) -> bool {
        let began = Instant::now();
        loop {
            match self.orders.try_recv() {
                Ok(order) => self.obey(order, now),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return false,
            }
        }
        let (post, draining) = (&self.post, self.draining);
        let mut ended = Vec::new();
        for (&id, room) in &mut self.rooms {
            if draining && !room.is_playing() {
                ended.push((id, false));
                continue;
            }
            match catch_unwind(AssertUnwindSafe(|| room.tick(now, post))) {
                Ok(Ok(())) => continue,
                Ok(Err(error)) => tracing::error!("room {id} has failed: {error}"),
                Err(_) => tracing::error!("room {id} has panicked"),
            }
            ended.push((id, true));
        }
        for (room, failed) in ended {
            self.close(room, failed);
        }
        self.post.counters.count_tick(now, began.elapsed());
        true
    }

    fn obey(&mut self, order: Order, now: Duration) {
        match order {
            Order::Open { room, name } => drop(self.rooms.insert(room, Room::new(room, name))),
            Order::Admit { room, guest, ready } => match self.rooms.get_mut(&room) {
                Some(room) => room.admit(guest, ready, now, &self.post),
                None => self.post.send_back(guest, Some(Refusal::NoSuchRoom)),
            },
            Order::Close(room) => self.close(room, false),
            Order::Drain { seconds } => {
                self.draining = true;
                self.rooms.values_mut().for_each(|room| room.tell_all(&Reply::Closing(seconds)));
            }
        }
    }

    /// Each step has its own guard, since the game's modules may panic again as they go.
    fn close(&mut self, id: RoomId, failed: bool) {
        let Some(mut room) = self.rooms.remove(&id) else { return };
        let guests = catch_unwind(AssertUnwindSafe(|| room.evacuate())).unwrap_or_default();
        let _ = catch_unwind(AssertUnwindSafe(|| drop(room)));
        self.post.notify(Notice::Closed { room: id, failed });
        for mut guest in guests {
            if failed {
                self.post.send_back(guest, Some(Refusal::RoomFailed));
            } else {
                guest.connection.close(DisconnectReason::ServerStopped);
            }
        }
    }
}

impl Drop for Hall {
    fn drop(&mut self) {
        while let Some(&room) = self.rooms.keys().next() {
            self.close(room, false);
        }
    }
}
