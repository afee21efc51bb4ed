//! The connector of one fake user's running game.

use std::collections::VecDeque;
use std::ffi::CStr;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::MutexGuard;

use super::FakeUser;
use super::servers::{Item, Record, Room, Servers, Value, Voucher};
use crate::connector::{Call, Connector, Notice, Stat};
use crate::error::{Result, SteamError};
use crate::workshop::Upload;
use crate::{
    LobbyVisibility, OverlayPage, SteamEvent, SteamId, SteamLobby, SteamLobbyId, SteamRequest,
    SteamUser, Subscription, UploadProgress, UploadStage, WorkshopId,
};

const MOST_FOUND: usize = 50;
/// An upload takes an update for each, with made-up sizes.
const UPLOAD_STEPS: [(UploadStage, u64, u64); 4] = [
    (UploadStage::Preparing, 0, 0),
    (UploadStage::Content, 500, 1000),
    (UploadStage::Content, 1000, 1000),
    (UploadStage::Committing, 0, 0),
];

struct Uploading {
    item: WorkshopId,
    folder: Option<PathBuf>,
    steps_done: usize,
}

pub(crate) struct FakeClient {
    user: FakeUser,
    upload: Option<Uploading>,
}

fn text(text: &CStr) -> &str {
    text.to_str().unwrap_or_default()
}

impl FakeClient {
    pub(super) fn new(user: FakeUser) -> Self {
        Self { user, upload: None }
    }

    fn servers(&self) -> MutexGuard<'_, Servers> {
        self.user.steam.lock()
    }

    fn record<T>(&self, name: &CStr, use_it: impl FnOnce(&mut Record) -> Option<T>) -> Option<T> {
        self.user.with(|account| use_it(account.records.get_mut(text(name))?))
    }

    fn answer(&self, answer: impl FnOnce(&mut Servers, Call) -> Notice) -> Result<Call> {
        let mut servers = self.servers();
        let call = Call(servers.serial().into());
        let notice = answer(&mut servers, call);
        servers.tell(self.user.id, notice);
        Ok(call)
    }

    fn change(&self, lobby: SteamLobbyId, change: impl FnOnce(&mut Room)) -> bool {
        let mut servers = self.servers();
        let room = servers.lobbies.get_mut(&lobby).filter(|it| it.members.contains(&self.user.id));
        let has_changed = room.map(change).is_some();
        servers.tell_members(lobby, || Notice::LobbyData(lobby));
        has_changed
    }

    fn finish(&self, Uploading { item, folder, .. }: Uploading) -> Result<bool> {
        let mut servers = self.servers();
        servers.reach(self.user.id)?;
        if servers.items.get(&item).is_none_or(|item| item.author != Some(self.user.id)) {
            return Err(SteamError::NotAllowed);
        }
        folder.into_iter().for_each(|folder| servers.install(item, folder));
        Ok(false)
    }
}

impl Connector for FakeClient {
    fn user(&self) -> Result<SteamUser> {
        Ok(SteamUser { id: self.user.id, name: self.user.with(|account| account.name.clone()) })
    }

    fn poll(&mut self, notices: &mut VecDeque<Notice>) {
        self.user.with(|account| notices.append(&mut account.inbox));
        let is_done = |upload: &mut Uploading| {
            upload.steps_done += 1;
            upload.steps_done == UPLOAD_STEPS.len()
        };
        if let Some(upload) = self.upload.take_if(is_done) {
            notices.push_back(Notice::Uploaded(self.finish(upload)));
        }
    }

    fn language(&self) -> String {
        self.user.with(|account| account.language.clone())
    }

    fn friends(&self) -> Vec<SteamUser> {
        self.servers().users().filter(|user| user.id != self.user.id).collect()
    }

    fn open_overlay(&mut self, page: &OverlayPage, _: Option<SteamLobbyId>) {
        self.user.with(|account| account.show_overlay(Some(page.clone())));
    }

    fn achievement(&self, name: &CStr) -> Option<bool> {
        self.record(name, |record| match record.local {
            Value::Achievement(is_unlocked) => Some(is_unlocked),
            Value::Stat(_) => None,
        })
    }

    fn set_achievement(&mut self, name: &CStr, unlocked: bool) -> bool {
        let set = |record: &mut Record| match &mut record.local {
            Value::Achievement(old) => Some(std::mem::replace(old, unlocked)),
            Value::Stat(_) => None,
        };
        self.record(name, set).is_some()
    }

    fn show_progress(&mut self, name: &CStr, done: u32, total: u32) {
        self.record(name, |record| record.progress.replace((done, total)));
    }

    fn stat(&self, name: &CStr) -> Option<Stat> {
        self.record(name, |record| match record.local {
            Value::Stat(stat) => Some(stat),
            Value::Achievement(_) => None,
        })
    }

    fn set_stat(&mut self, name: &CStr, value: Stat) -> bool {
        let set = |record: &mut Record| match &mut record.local {
            Value::Stat(old) if discriminant(old) == discriminant(&value) => {
                Some(std::mem::replace(old, value))
            }
            _ => None,
        };
        self.record(name, set).is_some()
    }

    fn store_stats(&mut self) -> bool {
        self.user.with(|account| {
            if account.is_offline {
                return account.inbox.push_back(Notice::Stored(Err(SteamError::Offline)));
            }
            account.inbox.push_back(Notice::Stored(Ok(())));
            for (name, record) in &mut account.records {
                let old = std::mem::replace(&mut record.stored, record.local);
                if old != record.stored && record.stored == Value::Achievement(true) {
                    let unlocked = SteamEvent::AchievementUnlocked { name: name.clone() };
                    account.inbox.push_back(Notice::Event(unlocked));
                }
            }
        });
        true
    }

    fn set_presence(&mut self, key: &CStr, value: &CStr) {
        self.user.with(|account| {
            // With room for any value, so that only a new key counts as a test's allocation.
            if !account.presence.contains_key(text(key)) {
                account.presence.insert(text(key).to_owned(), String::with_capacity(256));
            }
            if let Some(old) = account.presence.get_mut(text(key)) {
                text(value).clone_into(old);
            }
        });
    }

    fn create_lobby(&mut self, visibility: LobbyVisibility, capacity: u32) -> Result<Call> {
        let room = Room { visibility, capacity, members: vec![self.user.id], ..Room::default() };
        self.answer(|servers, call| {
            Notice::Entered(call, servers.reach(self.user.id).map(|()| servers.add_lobby(room)))
        })
    }

    fn find_lobbies(&mut self, equal: &[(String, String)], _is_worldwide: bool) -> Result<Call> {
        let is_listed = |room: &Room| {
            let has = |(key, value): &(String, String)| {
                room.data.get(&key.to_ascii_lowercase()).map_or("", String::as_str) == value
            };
            let is_open = room.visibility == LobbyVisibility::Public && !room.is_closed;
            is_open && !room.is_full() && equal.iter().all(has)
        };
        self.answer(|servers, call| {
            let found = servers.reach(self.user.id).map(|()| {
                let listed = servers.lobbies.iter().filter(|(_, room)| is_listed(room));
                listed.take(MOST_FOUND).map(|(&id, room)| servers.view(id, room, false)).collect()
            });
            Notice::Found(call, found)
        })
    }

    fn join_lobby(&mut self, lobby: SteamLobbyId) -> Result<Call> {
        self.answer(|servers, call| Notice::Entered(call, servers.join(lobby, self.user.id)))
    }

    fn leave_lobby(&mut self, lobby: SteamLobbyId) {
        self.servers().leave(lobby, self.user.id);
    }

    fn lobby(&self, lobby: SteamLobbyId) -> Option<SteamLobby> {
        let servers = self.servers();
        let room = servers.lobbies.get(&lobby).filter(|it| it.members.contains(&self.user.id))?;
        Some(servers.view(lobby, room, true))
    }

    fn set_lobby_data(&mut self, lobby: SteamLobbyId, key: &str, value: &str) -> bool {
        self.change(lobby, |room| {
            room.data.insert(key.to_ascii_lowercase(), value.to_owned());
            room.data.retain(|_, value| !value.is_empty());
        })
    }

    fn set_joinable(&mut self, lobby: SteamLobbyId, joinable: bool) -> bool {
        self.change(lobby, |room| room.is_closed = !joinable)
    }

    fn member_data(&self, lobby: SteamLobbyId, user: SteamId, key: &str) -> Option<String> {
        let key = (user, key.to_ascii_lowercase());
        self.servers().lobbies.get(&lobby)?.member_data.get(&key).cloned()
    }

    fn set_member_data(&mut self, lobby: SteamLobbyId, key: &str, value: &str) {
        let key = (self.user.id, key.to_ascii_lowercase());
        self.change(lobby, |room| _ = room.member_data.insert(key, value.to_owned()));
    }

    fn invite(&mut self, lobby: SteamLobbyId, friend: SteamId) -> bool {
        let mut servers = self.servers();
        // Steam says only whether the invitation was sent, and not whether anybody got it.
        if servers.users().any(|user| user.id == friend) {
            servers.lobbies.entry(lobby).and_modify(|room| room.invited.push(friend));
            servers.account(friend).invitation = Some(lobby);
            let invited = SteamEvent::Invited { lobby, friend: self.user.id };
            servers.tell(friend, Notice::Event(invited));
        }
        true
    }

    fn create_item(&mut self) -> Result {
        let answer = |servers: &mut Servers, _| {
            Notice::Event(match servers.reach(self.user.id) {
                Ok(()) => SteamEvent::ItemCreated {
                    item: servers.add_item(Item { author: Some(self.user.id), folder: None }),
                    needs_agreement: false,
                },
                Err(error) => SteamEvent::Failed { request: SteamRequest::CreateItem, error },
            })
        };
        self.answer(answer).map(drop)
    }

    fn upload(&mut self, upload: &Upload) -> Result {
        let folder = upload.content.as_deref().map(|folder| text(folder).into());
        self.upload = Some(Uploading { item: upload.item, folder, steps_done: 0 });
        Ok(())
    }

    fn upload_progress(&self) -> Option<UploadProgress> {
        let (stage, done, total) = UPLOAD_STEPS[self.upload.as_ref()?.steps_done];
        Some(UploadProgress { stage, done, total })
    }

    fn subscriptions(&self) -> Vec<Subscription> {
        let items = self.user.with(|account| account.subscriptions.clone());
        let servers = self.servers();
        let folder = |item| servers.items.get(&item).and_then(|it| it.folder.clone());
        items.into_iter().map(|item| Subscription { item, folder: folder(item) }).collect()
    }

    fn make_ticket(&mut self, host: SteamId) -> Result<(u32, Vec<u8>)> {
        let (mut servers, user) = (self.servers(), self.user.id);
        let (handle, result) = (servers.serial(), servers.reach(user));
        servers.tickets.insert(handle, Voucher { user, host, flaw: None });
        servers.tell(user, Notice::Ticket(handle, result));
        Ok((handle, handle.to_le_bytes().into()))
    }

    fn cancel_ticket(&mut self, handle: u32) {
        self.servers().tickets.entry(handle).and_modify(|it| it.flaw = Some("was cancelled"));
    }

    fn begin_check(&mut self, user: SteamId, ticket: &[u8]) -> Result {
        let mut servers = self.servers();
        servers.reach(self.user.id)?;
        let handle = ticket.try_into().map(u32::from_le_bytes).ok();
        let voucher = handle.and_then(|handle| servers.tickets.get_mut(&handle));
        let voucher =
            voucher.filter(|it| it.user == user).ok_or(SteamError::BadTicket("is not valid"))?;
        let flaw = match voucher.host == self.user.id {
            true => voucher.flaw.replace("has been used before"),
            false => Some("was made for another host"),
        };
        let verdict = flaw.map_or(Ok(()), |flaw| Err(SteamError::BadTicket(flaw)));
        servers.tell(self.user.id, Notice::Verdict(user, verdict));
        Ok(())
    }
}
