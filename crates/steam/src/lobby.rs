//! Lobbies: where players find each other. The game's own traffic does not pass through them.

use engine_core::Owner;

use crate::connector::Call;
use crate::error::{Result, SteamError};
use crate::text::CText;
use crate::{Steam, SteamEvent, SteamId, SteamLobbyId, SteamRequest, SteamUser};

const MAX_MEMBERS: u32 = 250;

/// Who can find and join a lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LobbyVisibility {
    /// Everybody; searches list it.
    #[default]
    Public,
    /// Its members' friends, and those who are invited.
    Friends,
    /// Only those who are invited.
    Private,
}

/// A lobby to create.
#[derive(Clone, Debug)]
#[must_use]
pub struct LobbyOptions {
    capacity: u32,
    visibility: LobbyVisibility,
    data: Vec<(String, String)>,
}

impl LobbyOptions {
    /// A public lobby for 1 to 250 members.
    pub fn new(capacity: u32) -> Self {
        Self { capacity, visibility: LobbyVisibility::Public, data: Vec::new() }
    }

    /// Who can find and join it.
    pub fn visibility(self, visibility: LobbyVisibility) -> Self {
        Self { visibility, ..self }
    }

    /// Data that it gets as soon as it exists.
    pub fn data(mut self, key: &str, value: impl ToString) -> Self {
        self.data.push((key.to_owned(), value.to_string()));
        self
    }
}

/// Which public lobbies to find.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LobbyFilter {
    equal: Vec<(String, String)>,
    is_worldwide: bool,
}

impl LobbyFilter {
    /// All that have room, in the player's region and those near it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only those whose data has this value.
    pub fn equal(mut self, key: &str, value: impl ToString) -> Self {
        self.equal.push((key.to_owned(), value.to_string()));
        self
    }

    /// However far away they are.
    pub fn worldwide(self) -> Self {
        Self { is_worldwide: true, ..self }
    }
}

/// A lobby as last heard of. Its data is what a stranger wrote: check it before use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SteamLobby {
    pub(crate) id: SteamLobbyId,
    pub(crate) owner: Option<SteamId>,
    pub(crate) members: Vec<SteamUser>,
    pub(crate) member_count: u32,
    pub(crate) capacity: u32,
    pub(crate) data: Vec<(String, String)>,
}

impl SteamLobby {
    /// Its number, to join it.
    pub fn id(&self) -> SteamLobbyId {
        self.id
    }

    /// Who may change it. When they leave, Steam chooses another. Only members know.
    pub fn owner(&self) -> Option<SteamId> {
        self.owner
    }

    /// Who is in it, the player too. Only members know.
    pub fn members(&self) -> &[SteamUser] {
        &self.members
    }

    /// How many are in it.
    pub fn member_count(&self) -> u32 {
        self.member_count
    }

    /// How many fit.
    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    /// The value of a key, whose letter case does not matter.
    pub fn data(&self, key: &str) -> Option<&str> {
        self.entries().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// All its keys and values.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.data.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

struct Entering {
    call: Call,
    /// None for one that is being created.
    lobby: Option<SteamLobbyId>,
    data: Vec<(String, String)>,
}

#[derive(Default)]
pub(crate) struct Lobbies {
    /// The module that asked to enter.
    pub(crate) holder: Option<Owner>,
    entering: Option<Entering>,
    current: Option<SteamLobby>,
    search: Option<Call>,
    found: Vec<SteamLobby>,
}

/// The sizes are `k_nMaxLobbyKeyLength` and `k_cubChatMetadataMax`.
fn check_entry(key: &str, value: &str) -> Result {
    CText::<255>::name("a lobby's key", key)?;
    CText::<8192>::new("a lobby's value", value).map(drop)
}

/// # Lobbies
///
/// The player is in one at a time, until the module that entered it goes.
impl Steam {
    /// Leaves any other lobby and creates one. [`SteamEvent::LobbyEntered`] follows.
    pub fn create_lobby(&mut self, options: LobbyOptions) -> Result {
        if !(1..=MAX_MEMBERS).contains(&options.capacity) {
            let problem = format!("is {}, but must be 1 to {MAX_MEMBERS}", options.capacity);
            return Err(SteamError::invalid("a lobby's capacity", problem));
        }
        options.data.iter().try_for_each(|(key, value)| check_entry(key, value))?;
        self.leave_lobby();
        match self.connector.create_lobby(options.visibility, options.capacity) {
            Ok(call) => self.await_entry(Entering { call, lobby: None, data: options.data }),
            Err(error) => self.fail(SteamRequest::CreateLobby, error),
        }
        Ok(())
    }

    /// Leaves any other lobby and joins this one. [`SteamEvent::LobbyEntered`] follows.
    pub fn join_lobby(&mut self, lobby: SteamLobbyId) {
        if self.is_in(lobby) {
            self.lobbies.holder = Some(self.caller);
            return self.events.push_back(SteamEvent::LobbyEntered);
        }
        self.leave_lobby();
        match self.connector.join_lobby(lobby) {
            Ok(call) => self.await_entry(Entering { call, lobby: Some(lobby), data: Vec::new() }),
            Err(error) => self.fail(SteamRequest::JoinLobby, error),
        }
    }

    /// Leaves the lobby, or stops entering it.
    pub fn leave_lobby(&mut self) {
        (self.lobbies.holder, self.lobbies.entering) = (None, None);
        if let Some(lobby) = self.lobbies.current.take() {
            self.connector.leave_lobby(lobby.id);
        }
    }

    /// The lobby that the player is in.
    pub fn lobby(&self) -> Option<&SteamLobby> {
        self.lobbies.current.as_ref()
    }

    /// Whether a lobby is being created or joined.
    pub fn is_entering_lobby(&self) -> bool {
        self.lobbies.entering.is_some()
    }

    /// Searches for up to 50 lobbies, in place of a running search.
    /// [`SteamEvent::LobbiesFound`] follows.
    pub fn find_lobbies(&mut self, filter: LobbyFilter) -> Result {
        filter.equal.iter().try_for_each(|(key, value)| check_entry(key, value))?;
        let started = self.connector.find_lobbies(&filter.equal, filter.is_worldwide);
        self.lobbies.search =
            started.map_err(|error| self.fail(SteamRequest::FindLobbies, error)).ok();
        Ok(())
    }

    /// What the last search found, the nearest first.
    pub fn found_lobbies(&self) -> &[SteamLobby] {
        &self.lobbies.found
    }

    /// Whether a search is running.
    pub fn is_finding_lobbies(&self) -> bool {
        self.lobbies.search.is_some()
    }

    /// As its owner, sets a key of the lobby's data; an empty value removes it.
    pub fn set_lobby_data(&mut self, key: &str, value: &str) -> Result {
        check_entry(key, value)?;
        self.change_lobby(|steam, lobby| steam.connector.set_lobby_data(lobby, key, value));
        Ok(())
    }

    /// As its owner, closes the lobby to newcomers and searches, or opens it again.
    pub fn set_lobby_joinable(&mut self, joinable: bool) {
        self.change_lobby(|steam, lobby| steam.connector.set_joinable(lobby, joinable));
    }

    /// Sets a key of the player's own data in the lobby, such as their team.
    pub fn set_member_data(&mut self, key: &str, value: &str) -> Result {
        check_entry(key, value)?;
        if let Some(lobby) = self.lobby_for(SteamRequest::ChangeLobby) {
            self.connector.set_member_data(lobby, key, value);
        }
        Ok(())
    }

    /// What a member has set for a key. It allocates, so read it on [`SteamEvent::LobbyChanged`].
    pub fn member_data(&self, member: SteamId, key: &str) -> Option<String> {
        check_entry(key, "").ok()?;
        let lobby = self.lobby().filter(|lobby| lobby.members.iter().any(|it| it.id == member))?;
        self.connector.member_data(lobby.id, member, key).filter(|value| !value.is_empty())
    }

    /// Invites a friend to the lobby. To let the player choose, open the overlay at
    /// [`Invite`](crate::OverlayPage::Invite).
    pub fn invite(&mut self, friend: SteamId) {
        if let Some(lobby) = self.lobby_for(SteamRequest::Invite)
            && !self.connector.invite(lobby, friend)
        {
            self.fail(SteamRequest::Invite, SteamError::Offline);
        }
    }

    /// The lobby that a request needs; without one the request fails.
    pub(crate) fn lobby_for(&mut self, request: SteamRequest) -> Option<SteamLobbyId> {
        let lobby = self.lobby().map(SteamLobby::id);
        if lobby.is_none() {
            self.fail(request, self.absence().cloned().unwrap_or(SteamError::NotInLobby));
        }
        lobby
    }

    fn change_lobby(&mut self, change: impl FnOnce(&mut Self, SteamLobbyId) -> bool) {
        let Some(lobby) = self.lobby_for(SteamRequest::ChangeLobby) else { return };
        if self.lobby().and_then(SteamLobby::owner) != self.user().map(SteamUser::id) {
            self.fail(SteamRequest::ChangeLobby, SteamError::NotOwner);
        } else if !change(self, lobby) {
            self.fail(SteamRequest::ChangeLobby, SteamError::Offline);
        }
    }

    fn await_entry(&mut self, entering: Entering) {
        (self.lobbies.holder, self.lobbies.entering) = (Some(self.caller), Some(entering));
    }

    fn is_in(&self, lobby: SteamLobbyId) -> bool {
        self.lobby().is_some_and(|current| current.id == lobby)
    }

    pub(crate) fn hear_entered(&mut self, call: Call, result: Result<SteamLobbyId>) {
        let Some(entering) = self.lobbies.entering.take_if(|entering| entering.call == call) else {
            // The game has changed its mind, but Steam cannot cancel a request.
            let wanted = self.lobbies.entering.as_ref().and_then(|entering| entering.lobby);
            if let Some(lobby) = result.ok().filter(|&it| !self.is_in(it) && wanted != Some(it)) {
                self.connector.leave_lobby(lobby);
            }
            return;
        };
        let entered = result.and_then(|lobby| {
            let has_data = (entering.data.iter())
                .all(|(key, value)| self.connector.set_lobby_data(lobby, key, value));
            self.connector.lobby(lobby).filter(|_| has_data).ok_or_else(|| {
                self.connector.leave_lobby(lobby);
                SteamError::NoSuchLobby
            })
        });
        match entered {
            Ok(lobby) => {
                self.lobbies.current = Some(lobby);
                self.events.push_back(SteamEvent::LobbyEntered);
            }
            Err(error) => {
                self.lobbies.holder = None;
                let request =
                    entering.lobby.map_or(SteamRequest::CreateLobby, |_| SteamRequest::JoinLobby);
                self.fail(request, error);
            }
        }
    }

    pub(crate) fn hear_found(&mut self, call: Call, result: Result<Vec<SteamLobby>>) {
        if self.lobbies.search.take_if(|search| *search == call).is_none() {
            return;
        }
        self.lobbies.found.clear();
        match result {
            Ok(found) => {
                self.lobbies.found = found;
                self.events.push_back(SteamEvent::LobbiesFound);
            }
            Err(error) => self.fail(SteamRequest::FindLobbies, error),
        }
    }

    pub(crate) fn hear_member(&mut self, lobby: SteamLobbyId, user: SteamId, is_in: bool) {
        if !self.is_in(lobby) {
            return;
        }
        let is_other = self.user().map(SteamUser::id) != Some(user);
        let owner = self.lobby().and_then(SteamLobby::owner);
        if !self.refresh_lobby(lobby) {
            return;
        }
        if is_other {
            self.events.push_back(match is_in {
                true => SteamEvent::MemberJoined { user },
                false => SteamEvent::MemberLeft { user },
            });
        }
        if self.lobby().and_then(SteamLobby::owner) != owner {
            self.events.push_back(SteamEvent::LobbyChanged);
        }
    }

    pub(crate) fn hear_lobby_changed(&mut self, lobby: SteamLobbyId) {
        if self.is_in(lobby) && self.refresh_lobby(lobby) {
            self.events.push_back(SteamEvent::LobbyChanged);
        }
    }

    /// The names of members who are no friends arrive after they do.
    pub(crate) fn hear_renamed(&mut self, user: SteamId) {
        let lobby = self.lobby().filter(|lobby| lobby.members.iter().any(|it| it.id == user));
        if let Some(lobby) = lobby.map(SteamLobby::id) {
            self.hear_lobby_changed(lobby);
        }
    }

    /// False if the player is no longer in it.
    fn refresh_lobby(&mut self, lobby: SteamLobbyId) -> bool {
        let Some(fresh) = self.connector.lobby(lobby) else {
            self.leave_lobby();
            self.events.push_back(SteamEvent::LobbyLost);
            return false;
        };
        self.lobbies.current = Some(fresh);
        true
    }
}
