//! One room: its members, their talk, and their match.

use std::time::Duration;

use engine_core::{Result, Runtime};
use engine_net::{Connection, DisconnectReason};

use super::guest::{Allowance, Guest};
use super::hall::{Notice, Post};
use super::wire::{self, Reply, Request};
use super::{ChatLine, MAX_CHAT, Member, Refusal, RoomId, RoomView};
use crate::Players;

struct Occupant {
    member: Member,
    key: u64,
    /// None during a match, when [`Players`] has it.
    connection: Option<Connection>,
    requests: Allowance,
    chat: Allowance,
    /// The bytes sent and received that the server's counters have already.
    counted: (u64, u64),
}

pub(super) struct Room {
    id: RoomId,
    name: String,
    occupants: Vec<Occupant>,
    runtime: Option<Runtime>,
    /// Ticks of the match that are due, and have been put off.
    owed: u32,
    last_member: u32,
    matches: u32,
    starts_at: Option<Duration>,
    starts_in: Option<u16>,
    /// Whether the members need a new view.
    changed: bool,
    inbox: Vec<(u32, Option<Request>)>,
}

fn players(runtime: &mut Option<Runtime>) -> Option<&mut Players> {
    runtime.as_mut()?.cx_mut().try_service_mut()
}

impl Occupant {
    fn link<'a>(&'a mut self, runtime: &'a mut Option<Runtime>) -> Option<&'a mut Connection> {
        match self.member.seat {
            Some(seat) => players(runtime)?.connection(seat),
            None => self.connection.as_mut(),
        }
    }

    fn tell(&mut self, runtime: &mut Option<Runtime>, reply: &Reply) {
        if let Some(connection) = self.link(runtime) {
            wire::send(connection, reply);
        }
    }

    /// Seats are kept by member, since two members may have one key.
    fn sit(&mut self, players: &mut Players) {
        let Some(mut connection) = self.connection.take() else { return };
        wire::send(&mut connection, &Reply::Began);
        match players.join_as(connection, self.member.id.into()) {
            Ok(seat) => self.member.seat = Some(seat),
            Err(mut connection) => connection.close(DisconnectReason::ServerFull),
        }
    }

    fn rise(&mut self, runtime: &mut Option<Runtime>) {
        if let Some(seat) = self.member.seat.take() {
            self.connection = players(runtime).and_then(|players| players.release(seat));
            self.tell(runtime, &Reply::Ended);
        }
    }
}

fn traffic(connection: &Connection) -> (u64, u64) {
    let stats = connection.stats();
    (stats.bytes_sent, stats.bytes_received)
}

impl Room {
    pub(super) fn new(id: RoomId, name: String) -> Self {
        Self {
            id,
            name,
            occupants: Vec::new(),
            runtime: None,
            owed: 0,
            last_member: 0,
            matches: 0,
            starts_at: None,
            starts_in: None,
            changed: false,
            inbox: Vec::new(),
        }
    }

    pub(super) fn admit(&mut self, guest: Guest, ready: bool, now: Duration, post: &Post) {
        let Guest { connection, key, requests } = guest;
        let held = self.occupants.iter().position(|old| old.key == key && !old.member.present);
        if held.is_none() && self.occupants.len() >= post.game.seats() {
            post.notify(Notice::Vacated { room: self.id, key });
            return post.send_back(Guest { connection, key, requests }, Some(Refusal::RoomFull));
        }
        self.last_member += 1;
        let id = held.map_or(self.last_member, |index| self.occupants[index].member.id);
        let name = connection.peer().name().to_owned();
        let verb = if held.is_some() { "is back in" } else { "joins" };
        tracing::info!("{name} {verb} room {}", self.id);
        let mut occupant = Occupant {
            member: Member { id, name, ready, present: true, seat: None },
            key,
            counted: traffic(&connection),
            connection: Some(connection),
            requests,
            chat: Allowance::new(5, Duration::from_secs(1)),
        };
        if let Some(players) = players(&mut self.runtime) {
            players.set_time(now);
            occupant.sit(players);
        }
        match held {
            Some(index) => {
                self.occupants[index] = occupant;
                post.notify(Notice::Vacated { room: self.id, key });
            }
            None => self.occupants.push(occupant),
        }
        self.changed = true;
    }

    pub(super) fn tick(&mut self, now: Duration, post: &Post) -> Result {
        if self.puts_off_tick(now) {
            return Ok(());
        }
        match self.runtime {
            Some(_) => self.play(now, post)?,
            None => self.listen(now),
        }
        let mut inbox = std::mem::take(&mut self.inbox);
        for (member, request) in inbox.drain(..) {
            self.answer(member, request, now, post);
        }
        self.inbox = inbox;
        self.take_roll(post);
        if self.runtime.is_none() && self.is_time_to_start(now, post) {
            self.begin_match(now, post)?;
        }
        if std::mem::take(&mut self.changed) {
            self.publish(post);
        }
        for connection in self.occupants.iter_mut().filter_map(|one| one.connection.as_mut()) {
            connection.flush(now);
        }
        Ok(())
    }

    pub(super) fn is_playing(&self) -> bool {
        self.runtime.is_some()
    }

    pub(super) fn tell_all(&mut self, reply: &Reply) {
        for occupant in &mut self.occupants {
            occupant.tell(&mut self.runtime, reply);
        }
    }

    /// Empties the room, and gives those who are still connected.
    pub(super) fn evacuate(&mut self) -> Vec<Guest> {
        let guests = self.occupants.drain(..).filter_map(|mut occupant| {
            occupant.rise(&mut self.runtime);
            let Occupant { connection, key, requests, .. } = occupant;
            Some(Guest { connection: connection?, key, requests })
        });
        guests.collect()
    }

    fn listen(&mut self, now: Duration) {
        for Occupant { member, connection, .. } in &mut self.occupants {
            let Some(connection) = connection else { continue };
            connection.poll(now);
            while let Some(message) = connection.receive() {
                if wire::is_lobby(message.bytes()) {
                    self.inbox.push((member.id, Request::decode(message.bytes())));
                }
            }
        }
    }

    /// Players hear nothing between snapshots, so the ticks up to one run together, while the
    /// match is in the processor's cache.
    fn puts_off_tick(&mut self, now: Duration) -> bool {
        let Some(players) = players(&mut self.runtime) else { return false };
        self.owed += 1;
        let is_early = self.owed < players.authority.ticks_to_snapshot();
        if is_early {
            players.poll(now);
        }
        is_early
    }

    fn play(&mut self, now: Duration, post: &Post) -> Result {
        let Some(runtime) = &mut self.runtime else { return Ok(()) };
        runtime.cx_mut().service_mut::<Players>()?.set_time(now);
        for _ in 0..std::mem::take(&mut self.owed) {
            if runtime.is_running() {
                runtime.step()?;
            }
        }
        let is_over = !runtime.is_running();
        while let Some((seat, bytes)) = runtime.cx_mut().service_mut::<Players>()?.receive() {
            if let Some(from) = self.occupants.iter().find(|one| one.member.seat == Some(seat)) {
                self.inbox.push((from.member.id, Request::decode(bytes)));
            }
        }
        if !is_over {
            return Ok(());
        }
        tracing::info!("room {} ends its match after {} ticks", self.id, runtime.cx().tick());
        for occupant in &mut self.occupants {
            occupant.rise(&mut self.runtime);
            occupant.member.ready = false;
        }
        self.changed = true;
        post.notify(Notice::MatchEnded);
        self.runtime.take().map_or(Ok(()), |mut runtime| runtime.shutdown())
    }

    fn answer(&mut self, member: u32, request: Option<Request>, now: Duration, post: &Post) {
        let Some(index) = self.index_of(member) else { return };
        let asker = &mut self.occupants[index];
        if !asker.requests.take(now) {
            if let Some(mut guest) = self.remove(index, post) {
                guest.connection.close(DisconnectReason::Flooding);
            }
            return;
        }
        match request {
            Some(Request::Ready(ready)) if self.runtime.is_none() => {
                asker.member.ready = ready;
                self.changed = true;
            }
            Some(Request::Say(_)) if !asker.chat.take(now) => {
                asker.tell(&mut self.runtime, &Reply::Refused(Refusal::TooFast));
            }
            Some(Request::Say(text)) => {
                let (name, text) = (asker.member.name.clone(), wire::one_line(&text, MAX_CHAT));
                if !text.is_empty() {
                    self.tell_all(&Reply::Said(ChatLine { name, text }));
                }
            }
            Some(Request::Leave) => {
                if let Some(guest) = self.remove(index, post) {
                    post.send_back(guest, None);
                }
            }
            Some(Request::Kick(_)) if index != 0 => {
                asker.tell(&mut self.runtime, &Reply::Refused(Refusal::NotOwner));
            }
            Some(Request::Kick(other)) => {
                let Some(other) = self.index_of(other).filter(|&other| other != index) else {
                    return;
                };
                post.notify(Notice::Banned { room: self.id, key: self.occupants[other].key });
                if let Some(guest) = self.remove(other, post) {
                    post.send_back(guest, Some(Refusal::Kicked));
                }
            }
            _ => {}
        }
    }

    fn index_of(&self, member: u32) -> Option<usize> {
        self.occupants.iter().position(|occupant| occupant.member.id == member)
    }

    fn remove(&mut self, index: usize, post: &Post) -> Option<Guest> {
        let mut occupant = self.occupants.remove(index);
        occupant.rise(&mut self.runtime);
        let Occupant { member, connection, key, requests, .. } = occupant;
        tracing::info!("{} leaves room {}", member.name, self.id);
        post.notify(Notice::Vacated { room: self.id, key });
        self.changed = true;
        Some(Guest { connection: connection?, key, requests })
    }

    /// Notices who has dropped and who has gone for good, and counts the others' traffic.
    fn take_roll(&mut self, post: &Post) {
        for index in (0..self.occupants.len()).rev() {
            let occupant = &mut self.occupants[index];
            let id = occupant.member.id.into();
            let held = players(&mut self.runtime).is_some_and(|players| players.holds(id));
            let link = occupant.link(&mut self.runtime).filter(|link| link.is_connected());
            let traffic = link.map(|link| traffic(link));
            if let Some((sent, received)) = traffic {
                let before = std::mem::replace(&mut occupant.counted, (sent, received));
                post.counters.count_traffic(sent - before.0, received - before.1);
            }
            self.changed |= std::mem::replace(&mut occupant.member.present, !held) == held;
            if traffic.is_none() && !held {
                self.remove(index, post);
            }
        }
    }

    fn is_time_to_start(&mut self, now: Duration, post: &Post) -> bool {
        let ready = self.occupants.iter().filter(|occupant| occupant.member.ready).count();
        let (all, wait) = (self.occupants.len(), post.config.countdown_s);
        let counting = ready > 0 && ready * 2 >= all && wait > 0;
        self.starts_at =
            counting.then(|| self.starts_at.unwrap_or(now + Duration::from_secs(wait.into())));
        let left = self.starts_at.map(|at| at.saturating_sub(now).as_secs_f32().ceil() as u16);
        self.changed |= std::mem::replace(&mut self.starts_in, left) != left;
        ready > 0 && (ready == all || left == Some(0))
    }

    fn begin_match(&mut self, now: Duration, post: &Post) -> Result {
        self.matches += 1;
        (self.starts_at, self.starts_in, self.changed) = (None, None, true);
        tracing::info!("room {} begins match {}", self.id, self.matches);
        let runtime = self.runtime.insert(post.game.start(post.launch(self.id, self.matches))?);
        let players = runtime.cx_mut().service_mut::<Players>()?;
        players.set_time(now);
        self.occupants.iter_mut().for_each(|occupant| occupant.sit(players));
        Ok(())
    }

    fn publish(&mut self, post: &Post) {
        let absent = self.occupants.iter().filter(|occupant| !occupant.member.present);
        let absent = absent.map(|occupant| occupant.key).collect();
        post.notify(Notice::State { room: self.id, playing: self.is_playing(), absent });
        let view = RoomView {
            id: self.id,
            name: self.name.clone(),
            seats: post.game.seats() as u8,
            me: 0,
            members: self.occupants.iter().map(|occupant| occupant.member.clone()).collect(),
            starts_in: self.starts_in,
        };
        for occupant in &mut self.occupants {
            let view = RoomView { me: occupant.member.id, ..view.clone() };
            occupant.tell(&mut self.runtime, &Reply::Room(view));
        }
    }
}
