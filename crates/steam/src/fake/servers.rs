//! What the fake's servers know, and their rules.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

use crate::connector::{Notice, Stat};
use crate::error::{Result, SteamError};
use crate::steam::EVENTS_RESERVED;
use crate::{
    LobbyVisibility, OverlayPage, SteamId, SteamLobby, SteamLobbyId, SteamUser, WorkshopId,
};

// The ranges in which Steam's own numbers lie, so that a game that narrows one fails its tests.
const FIRST_ACCOUNT: u64 = 0x0110_0001_0000_0001;
const FIRST_LOBBY: u64 = 0x0186_0000_0000_0000;
const FIRST_ITEM: u64 = 1 << 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    Achievement(bool),
    Stat(Stat),
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) local: Value,
    pub(super) stored: Value,
    pub(super) progress: Option<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Account {
    pub(super) name: String,
    pub(super) language: String,
    pub(super) is_offline: bool,
    pub(super) inbox: VecDeque<Notice>,
    pub(super) overlay: Option<OverlayPage>,
    pub(super) records: BTreeMap<String, Record>,
    pub(super) presence: BTreeMap<String, String>,
    pub(super) invitation: Option<SteamLobbyId>,
    pub(super) subscriptions: Vec<WorkshopId>,
}

impl Account {
    pub(super) fn show_overlay(&mut self, page: Option<OverlayPage>) {
        self.inbox.push_back(Notice::Overlay(page.is_some()));
        self.overlay = page;
    }
}

#[derive(Default)]
pub(super) struct Room {
    pub(super) visibility: LobbyVisibility,
    pub(super) capacity: u32,
    pub(super) is_closed: bool,
    /// The first is the owner.
    pub(super) members: Vec<SteamId>,
    pub(super) invited: Vec<SteamId>,
    /// Keys are in lower case.
    pub(super) data: BTreeMap<String, String>,
    pub(super) member_data: BTreeMap<(SteamId, String), String>,
}

impl Room {
    pub(super) fn is_full(&self) -> bool {
        self.members.len() >= self.capacity as usize
    }
}

pub(super) struct Item {
    pub(super) author: Option<SteamId>,
    pub(super) folder: Option<PathBuf>,
}

pub(super) struct Voucher {
    pub(super) user: SteamId,
    pub(super) host: SteamId,
    /// Why it is worth nothing any more.
    pub(super) flaw: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Servers {
    accounts: Vec<Account>,
    defined: BTreeMap<String, Record>,
    pub(super) lobbies: BTreeMap<SteamLobbyId, Room>,
    pub(super) items: BTreeMap<WorkshopId, Item>,
    pub(super) tickets: BTreeMap<u32, Voucher>,
    serial: u32,
}

impl Servers {
    pub(super) fn serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    pub(super) fn define(&mut self, name: &str, start: Value) {
        let record = Record { local: start, stored: start, progress: None };
        let all = self.accounts.iter_mut().map(|account| &mut account.records);
        for records in all.chain([&mut self.defined]) {
            records.entry(name.to_owned()).or_insert(record);
        }
    }

    pub(super) fn add_account(&mut self, name: &str) -> SteamId {
        self.accounts.push(Account {
            name: name.to_owned(),
            language: "english".into(),
            inbox: VecDeque::with_capacity(EVENTS_RESERVED),
            records: self.defined.clone(),
            ..Account::default()
        });
        SteamId(FIRST_ACCOUNT + self.accounts.len() as u64 - 1)
    }

    /// Only for ids that [`add_account`](Self::add_account) gave.
    pub(super) fn account(&mut self, id: SteamId) -> &mut Account {
        &mut self.accounts[(id.0 - FIRST_ACCOUNT) as usize]
    }

    pub(super) fn users(&self) -> impl Iterator<Item = SteamUser> {
        let user = |(id, it): (u64, &Account)| SteamUser { id: SteamId(id), name: it.name.clone() };
        (FIRST_ACCOUNT..).zip(&self.accounts).map(user)
    }

    pub(super) fn tell(&mut self, user: SteamId, notice: Notice) {
        self.account(user).inbox.push_back(notice);
    }

    pub(super) fn reach(&mut self, user: SteamId) -> Result {
        if self.account(user).is_offline { Err(SteamError::Offline) } else { Ok(()) }
    }

    pub(super) fn add_item(&mut self, item: Item) -> WorkshopId {
        let id = WorkshopId(FIRST_ITEM + u64::from(self.serial()));
        self.items.insert(id, item);
        id
    }

    pub(super) fn install(&mut self, item: WorkshopId, folder: PathBuf) {
        self.items.entry(item).and_modify(|item| item.folder = Some(folder));
        for account in self.accounts.iter_mut().filter(|it| it.subscriptions.contains(&item)) {
            account.inbox.push_back(Notice::Subscriptions);
        }
    }

    pub(super) fn add_lobby(&mut self, room: Room) -> SteamLobbyId {
        let id = SteamLobbyId(FIRST_LOBBY + u64::from(self.serial()));
        self.lobbies.insert(id, room);
        id
    }

    pub(super) fn tell_members(&mut self, lobby: SteamLobbyId, notice: impl Fn() -> Notice) {
        let members = self.lobbies.get(&lobby).map(|room| room.members.clone());
        members.into_iter().flatten().for_each(|member| self.tell(member, notice()));
    }

    pub(super) fn join(&mut self, lobby: SteamLobbyId, user: SteamId) -> Result<SteamLobbyId> {
        self.reach(user)?;
        let room = self.lobbies.get(&lobby).ok_or(SteamError::NoSuchLobby)?;
        if room.members.contains(&user) {
            return Ok(lobby);
        }
        let is_welcome =
            room.visibility != LobbyVisibility::Private || room.invited.contains(&user);
        if room.is_closed || !is_welcome {
            return Err(SteamError::NotAllowed);
        } else if room.is_full() {
            return Err(SteamError::LobbyFull);
        }
        self.tell_members(lobby, || Notice::Member { lobby, user, is_in: true });
        self.lobbies.entry(lobby).and_modify(|room| room.members.push(user));
        Ok(lobby)
    }

    pub(super) fn leave(&mut self, lobby: SteamLobbyId, user: SteamId) {
        let Some(room) = self.lobbies.get_mut(&lobby).filter(|it| it.members.contains(&user))
        else {
            return;
        };
        room.members.retain(|&member| member != user);
        room.member_data.retain(|(member, _), _| *member != user);
        self.lobbies.retain(|_, room| !room.members.is_empty());
        self.tell_members(lobby, || Notice::Member { lobby, user, is_in: false });
    }

    pub(super) fn drop_from_lobbies(&mut self, user: SteamId) {
        let joined = self.lobbies.iter().filter(|(_, room)| room.members.contains(&user));
        for lobby in joined.map(|(&lobby, _)| lobby).collect::<Vec<_>>() {
            self.leave(lobby, user);
            self.tell(user, Notice::Member { lobby, user, is_in: false });
        }
    }

    /// A lobby as a member sees it, or as a search does.
    pub(super) fn view(&self, id: SteamLobbyId, room: &Room, as_member: bool) -> SteamLobby {
        let members = if as_member { &room.members[..] } else { &[] };
        let user = |member: &SteamId| self.users().find(|user| user.id == *member);
        SteamLobby {
            id,
            owner: members.first().copied(),
            members: members.iter().filter_map(user).collect(),
            member_count: room.members.len() as u32,
            capacity: room.capacity,
            data: room.data.clone().into_iter().collect(),
        }
    }
}
