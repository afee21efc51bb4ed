//! The connector to Valve's library.
//!
//! It uses the `steamworks` crate's safe calls where they serve. It calls the library itself to
//! start what is answered later (see [`callbacks`]), and where the crate would allocate in a
//! steady frame.
#![allow(unsafe_code, reason = "the border to Valve's C interface")]

mod callbacks;
mod calls;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};

use steamworks::{Client, LobbyId, SteamAPIInitError, sys};

use crate::connector::{Call, Notice};
use crate::error::{Result, SteamError};
use crate::{SteamId, SteamLobby, SteamLobbyId, SteamUser};

/// The library has one queue of callbacks, and one shut-down, for the whole process.
static IS_CONNECTED: AtomicBool = AtomicBool::new(false);

struct Exclusive;

impl Drop for Exclusive {
    fn drop(&mut self) {
        IS_CONNECTED.store(false, Ordering::Release);
    }
}

#[derive(Clone, Copy)]
enum Awaited {
    CreatedLobby,
    JoinedLobby,
    Lobbies,
    CreatedItem,
    Upload,
}

/// The interface pointers are not null, and are valid while `client` lives.
pub(crate) struct Valve {
    client: Client,
    friends: *mut sys::ISteamFriends,
    matchmaking: *mut sys::ISteamMatchmaking,
    stats: *mut sys::ISteamUserStats,
    ugc: *mut sys::ISteamUGC,
    user: *mut sys::ISteamUser,
    utils: *mut sys::ISteamUtils,
    app: u32,
    me: SteamId,
    awaited: Vec<(Call, Awaited)>,
    upload: Option<sys::UGCUpdateHandle_t>,
    /// Steam's own list of members may lag behind its word that the player is out.
    lost_lobby: Option<SteamLobbyId>,
    // Last, so that the library has shut down before another may start it.
    _exclusive: Exclusive,
}

fn present<T>(interface: *mut T) -> std::result::Result<*mut T, String> {
    match interface.is_null() {
        true => Err("the Steam client is too old for this game; update it".into()),
        false => Ok(interface),
    }
}

fn explain(error: SteamAPIInitError) -> String {
    let (advice, detail) = match error {
        SteamAPIInitError::NoSteamClient(detail) => ("start the Steam client", detail),
        SteamAPIInitError::VersionMismatch(detail) => ("update the Steam client", detail),
        SteamAPIInitError::FailedGeneric(detail) => {
            ("start the game from Steam, or start Steam and set steam.app_id", detail)
        }
    };
    format!("{}; {advice}", detail.trim().trim_end_matches('.'))
}

impl Valve {
    pub(crate) fn connect(app_id: Option<u32>) -> std::result::Result<Self, String> {
        if IS_CONNECTED.swap(true, Ordering::Acquire) {
            return Err("another game in this process is using it".into());
        }
        let exclusive = Exclusive;
        // A demo or a playtest runs the same program under another number, which Steam then gives.
        let app_id = app_id.filter(|_| std::env::var_os("SteamAppId").is_none());
        let client = app_id.map_or_else(Client::init, Client::init_app).map_err(explain)?;
        // SAFETY: the library is initialised. It gives null for an interface that the client lacks.
        let (friends, matchmaking, stats, ugc, user, utils) = unsafe {
            present(sys::SteamAPI_SteamApps_v009())?;
            (
                present(sys::SteamAPI_SteamFriends_v018())?,
                present(sys::SteamAPI_SteamMatchmaking_v009())?,
                present(sys::SteamAPI_SteamUserStats_v013())?,
                present(sys::SteamAPI_SteamUGC_v021())?,
                present(sys::SteamAPI_SteamUser_v023())?,
                present(sys::SteamAPI_SteamUtils_v010())?,
            )
        };
        Ok(Self {
            app: client.utils().app_id().0,
            me: SteamId(client.user().steam_id().raw()),
            client,
            friends,
            matchmaking,
            stats,
            ugc,
            user,
            utils,
            awaited: Vec::new(),
            upload: None,
            lost_lobby: None,
            _exclusive: exclusive,
        })
    }

    fn await_call(&mut self, call: sys::SteamAPICall_t, awaited: Awaited) -> Result<Call> {
        if call == sys::k_uAPICallInvalid {
            return Err(SteamError::Offline);
        }
        self.awaited.push((Call(call), awaited));
        Ok(Call(call))
    }

    /// The manual dispatch of `steam_api.h`, which `Client::init` has turned on.
    fn dispatch(&mut self, notices: &mut VecDeque<Notice>) {
        // SAFETY: the library is initialised, and nothing else takes callbacks from its pipe.
        let pipe = unsafe {
            let pipe = sys::SteamAPI_GetHSteamPipe();
            sys::SteamAPI_ManualDispatch_RunFrame(pipe);
            pipe
        };
        let mut message = sys::CallbackMsg_t {
            m_hSteamUser: 0,
            m_iCallback: 0,
            m_pubParam: std::ptr::null_mut(),
            m_cubParam: 0,
        };
        // SAFETY: `message` is writable, and each is freed before the next is taken.
        while unsafe { sys::SteamAPI_ManualDispatch_GetNextCallback(pipe, &mut message) } {
            let (id, data) = (message.m_iCallback, message.m_pubParam);
            let bytes: &[u8] = match usize::try_from(message.m_cubParam) {
                // SAFETY: Steam keeps that many bytes there until the callback is freed, below.
                Ok(size) if !data.is_null() => unsafe { std::slice::from_raw_parts(data, size) },
                _ => &[],
            };
            let notice = match id {
                callbacks::CALL_COMPLETED => self.complete(pipe, bytes),
                _ => callbacks::notice(id, bytes, self.app, self.me),
            };
            match notice {
                Some(Notice::Member { lobby, user, is_in }) if user == self.me => {
                    self.lost_lobby = (!is_in).then_some(lobby);
                }
                Some(Notice::Entered(_, Ok(_))) => self.lost_lobby = None,
                _ => {}
            }
            notices.extend(notice);
            // SAFETY: a callback was taken, and `bytes` is not used again.
            unsafe { sys::SteamAPI_ManualDispatch_FreeLastCallback(pipe) };
        }
    }

    fn complete(&mut self, pipe: sys::HSteamPipe, completion: &[u8]) -> Option<Notice> {
        let (call, kind, size) = callbacks::completed(completion)?;
        let (_, awaited) = self.awaited.extract_if(.., |(known, _)| *known == call).next()?;
        let (mut result, mut failed) = (vec![0u8; size as usize], false);
        // SAFETY: `result` has the size that is passed with it, and `failed` is writable.
        let is_fetched = unsafe {
            let (buffer, size) = (result.as_mut_ptr().cast(), size as i32);
            sys::SteamAPI_ManualDispatch_GetAPICallResult(
                pipe,
                call.0,
                buffer,
                size,
                kind,
                &mut failed,
            )
        };
        let result = if is_fetched && !failed { &result[..] } else { &[] };
        Some(match awaited {
            Awaited::CreatedLobby => Notice::Entered(call, callbacks::created_lobby(result)),
            Awaited::JoinedLobby => Notice::Entered(call, callbacks::joined_lobby(result)),
            Awaited::Lobbies => {
                Notice::Found(call, callbacks::lobbies_found(result).map(|it| self.found(it)))
            }
            Awaited::CreatedItem => Notice::Event(callbacks::created_item(result)),
            Awaited::Upload => {
                self.upload = None;
                Notice::Uploaded(callbacks::uploaded(result))
            }
        })
    }

    fn found(&self, count: i32) -> Vec<SteamLobby> {
        let lobby = |index| {
            // SAFETY: the interface is valid; an index out of range gives 0.
            unsafe { sys::SteamAPI_ISteamMatchmaking_GetLobbyByIndex(self.matchmaking, index) }
        };
        (0..count)
            .map(lobby)
            .filter(|&id| id != 0)
            .map(|id| self.listing(SteamLobbyId(id)))
            .collect()
    }

    /// What is known of a lobby from outside.
    fn listing(&self, id: SteamLobbyId) -> SteamLobby {
        let (lobbies, lobby) = (self.client.matchmaking(), LobbyId::from_raw(id.0));
        let data = (0..lobbies.lobby_data_count(lobby))
            .map_while(|index| lobbies.lobby_data_by_index(lobby, index))
            .filter(|(_, value)| !value.is_empty());
        SteamLobby {
            id,
            owner: None,
            members: Vec::new(),
            member_count: lobbies.lobby_member_count(lobby) as u32,
            capacity: lobbies.lobby_member_limit(lobby).unwrap_or(0) as u32,
            data: data.collect(),
        }
    }

    fn person(&self, id: steamworks::SteamId) -> SteamUser {
        SteamUser { id: SteamId(id.raw()), name: self.client.friends().get_friend(id).name() }
    }
}
