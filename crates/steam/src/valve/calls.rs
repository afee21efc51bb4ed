//! The connector's calls, one for one.
//!
//! The `steamworks` crate panics on a NUL or an overlong key, which `Steam` has ruled out.

use std::collections::VecDeque;
use std::ffi::{CStr, CString, c_char};

use steamworks::{
    AppId, DistanceFilter, FriendFlags, ItemState, LobbyId, LobbyKey, OverlayToStoreFlag,
    StringFilter, StringFilterKind, sys,
};

use super::{Awaited, Valve};
use crate::connector::{Call, Connector, Notice, Stat};
use crate::error::{Result, SteamError};
use crate::ticket::MAX_TICKET;
use crate::workshop::Upload;
use crate::{
    ItemVisibility, LobbyVisibility, OverlayPage, SteamId, SteamLobby, SteamLobbyId, SteamUser,
    Subscription, UploadProgress, UploadStage, WorkshopId,
};

type SetItemText =
    unsafe extern "C" fn(*mut sys::ISteamUGC, sys::UGCUpdateHandle_t, *const c_char) -> bool;

fn their_user(user: SteamId) -> steamworks::SteamId {
    steamworks::SteamId::from_raw(user.0)
}

fn their_lobby(lobby: SteamLobbyId) -> LobbyId {
    LobbyId::from_raw(lobby.0)
}

fn accepted(what: &'static str, is_accepted: bool) -> Result {
    is_accepted.then_some(()).ok_or_else(|| SteamError::invalid(what, "is refused by Steam"))
}

impl Valve {
    fn describe_item(&self, update: sys::UGCUpdateHandle_t, upload: &Upload) -> Result {
        use sys::ERemoteStoragePublishedFileVisibility as Theirs;
        let texts: [(&str, &Option<CString>, SetItemText); 4] = [
            ("an item's title", &upload.title, sys::SteamAPI_ISteamUGC_SetItemTitle),
            ("a description", &upload.description, sys::SteamAPI_ISteamUGC_SetItemDescription),
            ("an item's content", &upload.content, sys::SteamAPI_ISteamUGC_SetItemContent),
            ("an item's preview", &upload.preview, sys::SteamAPI_ISteamUGC_SetItemPreview),
        ];
        for (what, text, set) in texts {
            let Some(text) = text else { continue };
            // SAFETY: the interface is valid, and the C string outlives the call.
            accepted(what, unsafe { set(self.ugc, update, text.as_ptr()) })?;
        }
        if let Some(tags) = &upload.tags {
            let mut tags: Vec<*const c_char> = tags.iter().map(|tag| tag.as_ptr()).collect();
            let list = sys::SteamParamStringArray_t {
                m_ppStrings: tags.as_mut_ptr(),
                m_nNumStrings: tags.len() as i32,
            };
            // SAFETY: the interface is valid; the list and its C strings outlive the call.
            accepted("an item's list of tags", unsafe {
                sys::SteamAPI_ISteamUGC_SetItemTags(self.ugc, update, &list, false)
            })?;
        }
        let visibility = match upload.visibility {
            None => return Ok(()),
            Some(ItemVisibility::Public) => Theirs::k_ERemoteStoragePublishedFileVisibilityPublic,
            Some(ItemVisibility::Friends) => {
                Theirs::k_ERemoteStoragePublishedFileVisibilityFriendsOnly
            }
            Some(ItemVisibility::Unlisted) => {
                Theirs::k_ERemoteStoragePublishedFileVisibilityUnlisted
            }
            Some(ItemVisibility::Private) => Theirs::k_ERemoteStoragePublishedFileVisibilityPrivate,
        };
        // SAFETY: the interface is valid.
        accepted("an item's visibility", unsafe {
            sys::SteamAPI_ISteamUGC_SetItemVisibility(self.ugc, update, visibility)
        })
    }
}

impl Connector for Valve {
    fn user(&self) -> Result<SteamUser> {
        Ok(SteamUser { id: self.me, name: self.client.friends().name() })
    }

    fn poll(&mut self, notices: &mut VecDeque<Notice>) {
        self.dispatch(notices);
    }

    fn language(&self) -> String {
        self.client.apps().current_game_language()
    }

    fn friends(&self) -> Vec<SteamUser> {
        let friends = self.client.friends().get_friends(FriendFlags::IMMEDIATE);
        friends.iter().map(|friend| self.person(friend.id())).collect()
    }

    fn open_overlay(&mut self, page: &OverlayPage, lobby: Option<SteamLobbyId>) {
        let overlay = self.client.friends();
        match page {
            OverlayPage::Friends => overlay.activate_game_overlay("Friends"),
            OverlayPage::Achievements => overlay.activate_game_overlay("Achievements"),
            OverlayPage::Settings => overlay.activate_game_overlay("Settings"),
            OverlayPage::Store => {
                overlay.activate_game_overlay_to_store(AppId(self.app), OverlayToStoreFlag::None);
            }
            OverlayPage::Invite => {
                if let Some(lobby) = lobby {
                    overlay.activate_invite_dialog(their_lobby(lobby));
                }
            }
            OverlayPage::Profile(user) => {
                overlay.activate_game_overlay_to_user("steamid", their_user(*user));
            }
            OverlayPage::Item(item) => overlay.activate_game_overlay_to_web_page(&format!(
                "steam://url/CommunityFilePage/{item}"
            )),
            OverlayPage::Web(address) => overlay.activate_game_overlay_to_web_page(address),
        }
    }

    fn overlay_needs_frames(&self) -> bool {
        // SAFETY: the interface is valid.
        unsafe { sys::SteamAPI_ISteamUtils_BOverlayNeedsPresent(self.utils) }
    }

    // The client has fetched the player's stats before the game starts, so none of these waits.
    fn achievement(&self, name: &CStr) -> Option<bool> {
        let mut is_unlocked = false;
        // SAFETY: the interface is valid, the C string outlives the call, and the flag is writable.
        let is_known = unsafe {
            sys::SteamAPI_ISteamUserStats_GetAchievement(
                self.stats,
                name.as_ptr(),
                &mut is_unlocked,
            )
        };
        is_known.then_some(is_unlocked)
    }

    fn set_achievement(&mut self, name: &CStr, unlocked: bool) -> bool {
        // SAFETY: the interface is valid, and the C string outlives the call.
        unsafe {
            match unlocked {
                true => sys::SteamAPI_ISteamUserStats_SetAchievement(self.stats, name.as_ptr()),
                false => sys::SteamAPI_ISteamUserStats_ClearAchievement(self.stats, name.as_ptr()),
            }
        }
    }

    fn show_progress(&mut self, name: &CStr, done: u32, total: u32) {
        let name = name.as_ptr();
        // SAFETY: the interface is valid, and the C string outlives the call.
        unsafe {
            sys::SteamAPI_ISteamUserStats_IndicateAchievementProgress(
                self.stats, name, done, total,
            );
        }
    }

    fn stat(&self, name: &CStr) -> Option<Stat> {
        let (name, mut integer, mut float) = (name.as_ptr(), 0, 0.0);
        // SAFETY: the interface is valid, the C string outlives the calls, and both are writable.
        unsafe {
            if sys::SteamAPI_ISteamUserStats_GetStatInt32(self.stats, name, &mut integer) {
                return Some(Stat::Integer(integer));
            }
            let is_float = sys::SteamAPI_ISteamUserStats_GetStatFloat(self.stats, name, &mut float);
            is_float.then_some(Stat::Float(float))
        }
    }

    fn set_stat(&mut self, name: &CStr, value: Stat) -> bool {
        let (stats, name) = (self.stats, name.as_ptr());
        // SAFETY: the interface is valid, and the C string outlives the call.
        unsafe {
            match value {
                Stat::Integer(it) => sys::SteamAPI_ISteamUserStats_SetStatInt32(stats, name, it),
                Stat::Float(it) => sys::SteamAPI_ISteamUserStats_SetStatFloat(stats, name, it),
            }
        }
    }

    fn store_stats(&mut self) -> bool {
        // SAFETY: the interface is valid.
        unsafe { sys::SteamAPI_ISteamUserStats_StoreStats(self.stats) }
    }

    fn set_presence(&mut self, key: &CStr, value: &CStr) {
        // SAFETY: the interface is valid, and the C strings outlive the call.
        let is_set = unsafe {
            sys::SteamAPI_ISteamFriends_SetRichPresence(self.friends, key.as_ptr(), value.as_ptr())
        };
        if !is_set {
            tracing::warn!("Steam refuses the presence key {key:?}");
        }
    }

    fn create_lobby(&mut self, visibility: LobbyVisibility, capacity: u32) -> Result<Call> {
        let kind = match visibility {
            LobbyVisibility::Public => sys::ELobbyType::k_ELobbyTypePublic,
            LobbyVisibility::Friends => sys::ELobbyType::k_ELobbyTypeFriendsOnly,
            LobbyVisibility::Private => sys::ELobbyType::k_ELobbyTypePrivate,
        };
        // SAFETY: the interface is valid.
        let call = unsafe {
            sys::SteamAPI_ISteamMatchmaking_CreateLobby(self.matchmaking, kind, capacity as i32)
        };
        self.await_call(call, Awaited::CreatedLobby)
    }

    fn find_lobbies(&mut self, equal: &[(String, String)], is_worldwide: bool) -> Result<Call> {
        let lobbies = self.client.matchmaking();
        for (key, value) in equal {
            let equal = StringFilter(LobbyKey::new(key), value, StringFilterKind::Equal);
            lobbies.add_request_lobby_list_string_filter(equal);
        }
        if is_worldwide {
            lobbies.set_request_lobby_list_distance_filter(DistanceFilter::Worldwide);
        }
        // A new search cancels the last, which may then never be answered.
        self.awaited.retain(|(_, awaited)| !matches!(awaited, Awaited::Lobbies));
        // SAFETY: the interface is valid.
        let call = unsafe { sys::SteamAPI_ISteamMatchmaking_RequestLobbyList(self.matchmaking) };
        self.await_call(call, Awaited::Lobbies)
    }

    fn join_lobby(&mut self, lobby: SteamLobbyId) -> Result<Call> {
        // SAFETY: the interface is valid.
        let call = unsafe { sys::SteamAPI_ISteamMatchmaking_JoinLobby(self.matchmaking, lobby.0) };
        self.await_call(call, Awaited::JoinedLobby)
    }

    fn leave_lobby(&mut self, lobby: SteamLobbyId) {
        self.client.matchmaking().leave_lobby(their_lobby(lobby));
    }

    fn lobby(&self, id: SteamLobbyId) -> Option<SteamLobby> {
        let (lobbies, lobby) = (self.client.matchmaking(), their_lobby(id));
        // Steam names no owner to somebody who is no member.
        let owner = lobbies.lobby_owner(lobby).raw();
        if owner == 0 || self.lost_lobby == Some(id) {
            return None;
        }
        let members = lobbies.lobby_members(lobby).into_iter().map(|id| self.person(id)).collect();
        Some(SteamLobby { owner: Some(SteamId(owner)), members, ..self.listing(id) })
    }

    fn set_lobby_data(&mut self, lobby: SteamLobbyId, key: &str, value: &str) -> bool {
        let (lobbies, lobby) = (self.client.matchmaking(), their_lobby(lobby));
        if value.is_empty() {
            // It also says false for a key that was not there.
            lobbies.delete_lobby_data(lobby, key);
            return true;
        }
        lobbies.set_lobby_data(lobby, key, value)
    }

    fn set_joinable(&mut self, lobby: SteamLobbyId, joinable: bool) -> bool {
        self.client.matchmaking().set_lobby_joinable(their_lobby(lobby), joinable)
    }

    fn member_data(&self, lobby: SteamLobbyId, user: SteamId, key: &str) -> Option<String> {
        let (lobbies, key) = (self.matchmaking, CString::new(key).ok()?);
        // SAFETY: the interface is valid, and the C string outlives the call. The answer is null for
        // one who has left, which the crate's call overlooks, or a C string that is copied at once.
        unsafe {
            let key = key.as_ptr();
            let value =
                sys::SteamAPI_ISteamMatchmaking_GetLobbyMemberData(lobbies, lobby.0, user.0, key);
            (!value.is_null()).then(|| CStr::from_ptr(value).to_string_lossy().into_owned())
        }
    }

    fn set_member_data(&mut self, lobby: SteamLobbyId, key: &str, value: &str) {
        self.client.matchmaking().set_lobby_member_data(their_lobby(lobby), key, value);
    }

    fn invite(&mut self, lobby: SteamLobbyId, friend: SteamId) -> bool {
        // SAFETY: the interface is valid.
        unsafe {
            sys::SteamAPI_ISteamMatchmaking_InviteUserToLobby(self.matchmaking, lobby.0, friend.0)
        }
    }

    fn create_item(&mut self) -> Result {
        let kind = sys::EWorkshopFileType::k_EWorkshopFileTypeCommunity;
        // SAFETY: the interface is valid.
        let call = unsafe { sys::SteamAPI_ISteamUGC_CreateItem(self.ugc, self.app, kind) };
        self.await_call(call, Awaited::CreatedItem).map(drop)
    }

    fn upload(&mut self, upload: &Upload) -> Result {
        // SAFETY: the interface is valid.
        let update =
            unsafe { sys::SteamAPI_ISteamUGC_StartItemUpdate(self.ugc, self.app, upload.item.0) };
        accepted("a Workshop item's number", update != sys::k_UGCUpdateHandleInvalid)?;
        self.describe_item(update, upload)?;
        let note = upload.note.as_deref().map_or(std::ptr::null(), CStr::as_ptr);
        // SAFETY: the interface is valid; the note is null, or a C string that outlives the call.
        let call = unsafe { sys::SteamAPI_ISteamUGC_SubmitItemUpdate(self.ugc, update, note) };
        self.await_call(call, Awaited::Upload)?;
        self.upload = Some(update);
        Ok(())
    }

    fn upload_progress(&self) -> Option<UploadProgress> {
        use sys::EItemUpdateStatus as Status;
        let (update, mut done, mut total) = (self.upload?, 0, 0);
        // SAFETY: the interface is valid, and both numbers are writable.
        let status = unsafe {
            sys::SteamAPI_ISteamUGC_GetItemUpdateProgress(self.ugc, update, &mut done, &mut total)
        };
        let stage = match status {
            Status::k_EItemUpdateStatusInvalid => return None,
            Status::k_EItemUpdateStatusUploadingContent => UploadStage::Content,
            Status::k_EItemUpdateStatusUploadingPreviewFile => UploadStage::Preview,
            Status::k_EItemUpdateStatusCommittingChanges => UploadStage::Committing,
            _ => UploadStage::Preparing,
        };
        Some(UploadProgress { stage, done, total })
    }

    fn subscriptions(&self) -> Vec<Subscription> {
        let ugc = self.client.ugc();
        let subscription = |item: steamworks::PublishedFileId| {
            let state = ugc.item_state(item);
            // A legacy item is one file and no folder.
            let unfit =
                ItemState::DOWNLOADING | ItemState::DOWNLOAD_PENDING | ItemState::LEGACY_ITEM;
            let is_ready = state.contains(ItemState::INSTALLED) && !state.intersects(unfit);
            let installed = ugc.item_install_info(item).filter(|_| is_ready);
            Subscription { item: WorkshopId(item.0), folder: installed.map(|it| it.folder.into()) }
        };
        ugc.subscribed_items(false)
            .into_iter()
            .filter(|item| item.0 != 0)
            .map(subscription)
            .collect()
    }

    fn make_ticket(&mut self, host: SteamId) -> Result<(u32, Vec<u8>)> {
        let (mut ticket, mut length) = (vec![0u8; MAX_TICKET], 0);
        // SAFETY: all zeroes are the identity of nobody. The interface is valid, the buffer has the
        // size that is passed with it, and the rest outlives the call.
        let handle = unsafe {
            let mut identity: sys::SteamNetworkingIdentity = std::mem::zeroed();
            sys::SteamAPI_SteamNetworkingIdentity_SetSteamID64(&mut identity, host.0);
            sys::SteamAPI_ISteamUser_GetAuthSessionTicket(
                self.user,
                ticket.as_mut_ptr().cast(),
                MAX_TICKET as i32,
                &mut length,
                &identity,
            )
        };
        if handle == sys::k_HAuthTicketInvalid {
            return Err(SteamError::Offline);
        }
        ticket.truncate(length as usize);
        Ok((handle, ticket))
    }

    fn cancel_ticket(&mut self, handle: u32) {
        // SAFETY: the interface is valid.
        unsafe { sys::SteamAPI_ISteamUser_CancelAuthTicket(self.user, handle) };
    }

    fn begin_check(&mut self, user: SteamId, ticket: &[u8]) -> Result {
        use sys::EBeginAuthSessionResult as Begun;
        let (bytes, length) = (ticket.as_ptr().cast(), ticket.len() as i32);
        // SAFETY: the interface is valid, and the bytes have the length that is passed with them.
        let begun =
            unsafe { sys::SteamAPI_ISteamUser_BeginAuthSession(self.user, bytes, length, user.0) };
        Err(SteamError::BadTicket(match begun {
            Begun::k_EBeginAuthSessionResultOK => return Ok(()),
            Begun::k_EBeginAuthSessionResultDuplicateRequest => "has been used before",
            Begun::k_EBeginAuthSessionResultGameMismatch => "is for another game",
            Begun::k_EBeginAuthSessionResultExpiredTicket => "has expired",
            _ => "is not valid",
        }))
    }

    fn end_check(&mut self, user: SteamId) {
        self.client.user().end_authentication_session(their_user(user));
    }
}
