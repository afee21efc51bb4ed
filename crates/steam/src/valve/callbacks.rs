//! Steam's callbacks and call results, read from their bytes.
//!
//! The `steamworks` crate's own dispatch panics on codes and flags that it does not know and on a
//! friend's connect string that is not UTF-8, drops a call whose result cannot be fetched, and
//! hides why a lobby could not be joined. Reading fields as integers has none of these faults.

use std::ffi::CStr;
use std::mem::offset_of;

use steamworks::{PersonaChange, sys};

use crate::connector::{Call, Notice};
use crate::error::{Result, SteamError};
use crate::{SteamEvent, SteamId, SteamLobbyId, SteamRequest, WorkshopId};

macro_rules! field {
    ($bytes:expr, $callback:ident.$field:ident: $number:ty) => {
        <$number>::from_ne_bytes(*$bytes.get(offset_of!(sys::$callback, $field)..)?.first_chunk()?)
    };
}

macro_rules! text {
    ($bytes:expr, $callback:ident.$field:ident) => {
        CStr::from_bytes_until_nul($bytes.get(offset_of!(sys::$callback, $field)..)?)
            .ok()?
            .to_string_lossy()
    };
}

pub(super) const CALL_COMPLETED: i32 = sys::SteamAPICallCompleted_t_k_iCallback as i32;
const OVERLAY: i32 = sys::GameOverlayActivated_t_k_iCallback as i32;
const STATS_STORED: i32 = sys::UserStatsStored_t_k_iCallback as i32;
const ACHIEVEMENT_STORED: i32 = sys::UserAchievementStored_t_k_iCallback as i32;
const MEMBER: i32 = sys::LobbyChatUpdate_t_k_iCallback as i32;
const LOBBY_DATA: i32 = sys::LobbyDataUpdate_t_k_iCallback as i32;
const KICKED: i32 = sys::LobbyKicked_t_k_iCallback as i32;
const PERSONA: i32 = sys::PersonaStateChange_t_k_iCallback as i32;
const INVITED: i32 = sys::LobbyInvite_t_k_iCallback as i32;
const JOIN_LOBBY: i32 = sys::GameLobbyJoinRequested_t_k_iCallback as i32;
const JOIN_BY_PRESENCE: i32 = sys::GameRichPresenceJoinRequested_t_k_iCallback as i32;
const ITEM_INSTALLED: i32 = sys::ItemInstalled_t_k_iCallback as i32;
const ITEM_DOWNLOADED: i32 = sys::DownloadItemResult_t_k_iCallback as i32;
const SUBSCRIPTIONS: i32 = sys::UserSubscribedItemsListChanged_t_k_iCallback as i32;
const TICKET: i32 = sys::GetAuthSessionTicketResponse_t_k_iCallback as i32;
const VERDICT: i32 = sys::ValidateAuthTicketResponse_t_k_iCallback as i32;

const MEMBER_ENTERED: u32 = sys::EChatMemberStateChange::k_EChatMemberStateChangeEntered as u32;
const NAME_CHANGED: i32 = PersonaChange::NAME.union(PersonaChange::NAME_FIRST_SET).bits();

/// An `EResult`.
fn outcome(code: u32) -> Result {
    use steamworks::SteamError as Known;
    if code == sys::EResult::k_EResultOK as u32 {
        return Ok(());
    }
    Err(match Known::try_from(i64::from(code)) {
        Ok(Known::NoConnection | Known::NotLoggedOn | Known::ServiceUnavailable) => {
            SteamError::Offline
        }
        Ok(Known::Timeout) => SteamError::TimedOut,
        Ok(Known::AccessDenied) => SteamError::NotAllowed,
        Ok(known) => SteamError::Refused { code, reason: known.to_string() },
        Err(_) => SteamError::Refused { code, reason: "see Valve's list of results".into() },
    })
}

/// An `EChatRoomEnterResponse`.
fn admission(code: u32) -> Result {
    match code {
        1 => Ok(()),
        2 => Err(SteamError::NoSuchLobby),
        4 => Err(SteamError::LobbyFull),
        // Closed, banned, a limited account, or a block between two members.
        3 | 6..=11 => Err(SteamError::NotAllowed),
        15 => Err(SteamError::Busy),
        _ => Err(SteamError::Refused { code, reason: "the lobby cannot be entered".into() }),
    }
}

/// An `EAuthSessionResponse`.
fn verdict(code: u32) -> Result {
    Err(SteamError::BadTicket(match code {
        0 => return Ok(()),
        1 => "is of a player who is not connected to Steam",
        2 => "is of a player who does not own the game",
        3 | 9 => "is of a player who is banned",
        4 => "is of a player who has logged in elsewhere",
        5 => return Err(SteamError::TimedOut),
        6 => "was cancelled",
        7 => "has been used before",
        10 => "was made for another host",
        _ => "is not valid",
    }))
}

/// What a callback means for the game `app`, if anything.
pub(super) fn notice(id: i32, bytes: &[u8], app: u32, me: SteamId) -> Option<Notice> {
    let join = |lobby| Notice::Event(SteamEvent::JoinRequested { lobby: SteamLobbyId(lobby) });
    // Some callbacks also come for other games that are running.
    let for_this_game = |game: u64| (game == u64::from(app)).then_some(());
    Some(match id {
        OVERLAY => Notice::Overlay(field!(bytes, GameOverlayActivated_t.m_bActive: u8) != 0),
        STATS_STORED => {
            for_this_game(field!(bytes, UserStatsStored_t.m_nGameID: u64))?;
            Notice::Stored(outcome(field!(bytes, UserStatsStored_t.m_eResult: u32)))
        }
        // With a maximum it only confirms a notice of progress.
        ACHIEVEMENT_STORED if field!(bytes, UserAchievementStored_t.m_nMaxProgress: u32) == 0 => {
            for_this_game(field!(bytes, UserAchievementStored_t.m_nGameID: u64))?;
            let name = text!(bytes, UserAchievementStored_t.m_rgchAchievementName).into_owned();
            Notice::Event(SteamEvent::AchievementUnlocked { name })
        }
        MEMBER => Notice::Member {
            lobby: SteamLobbyId(field!(bytes, LobbyChatUpdate_t.m_ulSteamIDLobby: u64)),
            user: SteamId(field!(bytes, LobbyChatUpdate_t.m_ulSteamIDUserChanged: u64)),
            is_in: field!(bytes, LobbyChatUpdate_t.m_rgfChatMemberStateChange: u32)
                == MEMBER_ENTERED,
        },
        KICKED => {
            let lobby = SteamLobbyId(field!(bytes, LobbyKicked_t.m_ulSteamIDLobby: u64));
            Notice::Member { lobby, user: me, is_in: false }
        }
        LOBBY_DATA => {
            Notice::LobbyData(SteamLobbyId(field!(bytes, LobbyDataUpdate_t.m_ulSteamIDLobby: u64)))
        }
        PERSONA if field!(bytes, PersonaStateChange_t.m_nChangeFlags: i32) & NAME_CHANGED != 0 => {
            Notice::Renamed(SteamId(field!(bytes, PersonaStateChange_t.m_ulSteamID: u64)))
        }
        INVITED => {
            for_this_game(field!(bytes, LobbyInvite_t.m_ulGameID: u64))?;
            Notice::Event(SteamEvent::Invited {
                lobby: SteamLobbyId(field!(bytes, LobbyInvite_t.m_ulSteamIDLobby: u64)),
                friend: SteamId(field!(bytes, LobbyInvite_t.m_ulSteamIDUser: u64)),
            })
        }
        JOIN_LOBBY => join(field!(bytes, GameLobbyJoinRequested_t.m_steamIDLobby: u64)),
        JOIN_BY_PRESENCE => {
            let line = text!(bytes, GameRichPresenceJoinRequested_t.m_rgchConnect);
            let mut words = line.split_whitespace().skip_while(|&word| word != "+connect_lobby");
            join(words.nth(1)?.parse().ok()?)
        }
        ITEM_INSTALLED | ITEM_DOWNLOADED | SUBSCRIPTIONS => Notice::Subscriptions,
        TICKET => Notice::Ticket(
            field!(bytes, GetAuthSessionTicketResponse_t.m_hAuthTicket: u32),
            outcome(field!(bytes, GetAuthSessionTicketResponse_t.m_eResult: u32)),
        ),
        VERDICT => Notice::Verdict(
            SteamId(field!(bytes, ValidateAuthTicketResponse_t.m_SteamID: u64)),
            verdict(field!(bytes, ValidateAuthTicketResponse_t.m_eAuthSessionResponse: u32)),
        ),
        _ => return None,
    })
}

/// The call that has ended, with the kind and size of its result.
pub(super) fn completed(bytes: &[u8]) -> Option<(Call, i32, u32)> {
    Some((
        Call(field!(bytes, SteamAPICallCompleted_t.m_hAsyncCall: u64)),
        field!(bytes, SteamAPICallCompleted_t.m_iCallback: i32),
        field!(bytes, SteamAPICallCompleted_t.m_cubParam: u32),
    ))
}

/// Reads a call's result. There is none if the call failed on its way.
fn read<T>(bytes: &[u8], fields: impl FnOnce(&[u8]) -> Option<Result<T>>) -> Result<T> {
    fields(bytes).unwrap_or(Err(SteamError::Offline))
}

pub(super) fn created_lobby(bytes: &[u8]) -> Result<SteamLobbyId> {
    read(bytes, |bytes| {
        let lobby = SteamLobbyId(field!(bytes, LobbyCreated_t.m_ulSteamIDLobby: u64));
        Some(outcome(field!(bytes, LobbyCreated_t.m_eResult: u32)).map(|()| lobby))
    })
}

pub(super) fn joined_lobby(bytes: &[u8]) -> Result<SteamLobbyId> {
    read(bytes, |bytes| {
        let lobby = SteamLobbyId(field!(bytes, LobbyEnter_t.m_ulSteamIDLobby: u64));
        Some(admission(field!(bytes, LobbyEnter_t.m_EChatRoomEnterResponse: u32)).map(|()| lobby))
    })
}

pub(super) fn lobbies_found(bytes: &[u8]) -> Result<i32> {
    read(bytes, |bytes| Some(Ok(field!(bytes, LobbyMatchList_t.m_nLobbiesMatching: i32))))
}

pub(super) fn created_item(bytes: &[u8]) -> SteamEvent {
    let created = read(bytes, |bytes| {
        let item = WorkshopId(field!(bytes, CreateItemResult_t.m_nPublishedFileId: u64));
        let terms =
            field!(bytes, CreateItemResult_t.m_bUserNeedsToAcceptWorkshopLegalAgreement: u8);
        let event = SteamEvent::ItemCreated { item, needs_agreement: terms != 0 };
        Some(outcome(field!(bytes, CreateItemResult_t.m_eResult: u32)).map(|()| event))
    });
    created.unwrap_or_else(|error| SteamEvent::Failed { request: SteamRequest::CreateItem, error })
}

pub(super) fn uploaded(bytes: &[u8]) -> Result<bool> {
    read(bytes, |bytes| {
        let terms =
            field!(bytes, SubmitItemUpdateResult_t.m_bUserNeedsToAcceptWorkshopLegalAgreement: u8);
        Some(outcome(field!(bytes, SubmitItemUpdateResult_t.m_eResult: u32)).map(|()| terms != 0))
    })
}

/// The bytes are written out by hand from Valve's headers, and not through the bindings.
#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const ME: SteamId = SteamId(9);

    fn bytes(fields: &[(u64, usize)]) -> Vec<u8> {
        fields.iter().flat_map(|&(value, size)| value.to_le_bytes()[..size].to_vec()).collect()
    }

    #[test]
    fn a_member_who_is_both_kicked_and_banned_has_left() {
        let update = |flags| notice(506, &bytes(&[(5, 8), (6, 8), (7, 8), (flags, 4)]), 480, ME);
        let member =
            |is_in| Some(Notice::Member { lobby: SteamLobbyId(5), user: SteamId(6), is_in });
        assert_eq!((update(1), update(8 | 16)), (member(true), member(false)));
    }

    #[test]
    fn a_connect_string_is_a_join_request_or_nothing() {
        let join = |line: &[u8]| notice(337, &[&[0; 8], line, &[0]].concat(), 480, ME);
        let lobby = SteamLobbyId(77);
        let requested = Some(Notice::Event(SteamEvent::JoinRequested { lobby }));
        assert_eq!(join(b"\xff -x +connect_lobby 77"), requested);
        assert_eq!((join(b"+connect_lobby"), join(b"+connect_lobby x")), (None, None));
    }

    #[test]
    fn only_a_clean_verdict_admits() {
        for code in 0..20 {
            let Some(Notice::Verdict(SteamId(6), verdict)) =
                notice(143, &bytes(&[(6, 8), (code, 4), (3, 8)]), 480, ME)
            else {
                panic!("no verdict");
            };
            assert_eq!(verdict.is_ok(), code == 0);
        }
    }

    #[test]
    fn results_keep_their_reason_and_pass_over_other_games() {
        let joined = |code| joined_lobby(&bytes(&[(5, 8), (0, 4), (0, 4), (code, 4)]));
        assert_eq!((joined(1), joined(4)), (Ok(SteamLobbyId(5)), Err(SteamError::LobbyFull)));
        assert_eq!(created_lobby(&bytes(&[(1, 4), (5, 8)])), Ok(SteamLobbyId(5)));
        assert_eq!(created_lobby(&[]), Err(SteamError::Offline));
        let stored = |game, code| notice(1102, &bytes(&[(game, 8), (code, 4)]), 480, ME);
        assert_eq!((stored(480, 1), stored(481, 1)), (Some(Notice::Stored(Ok(()))), None));
        let unknown = stored(480, 9999);
        assert!(matches!(
            unknown,
            Some(Notice::Stored(Err(SteamError::Refused { code: 9999, .. })))
        ));
    }

    #[test]
    fn a_short_callback_is_passed_over() {
        for id in [OVERLAY, STATS_STORED, ACHIEVEMENT_STORED, MEMBER, JOIN_BY_PRESENCE, VERDICT] {
            assert_eq!(notice(id, &[], 480, ME), None);
        }
    }
}
