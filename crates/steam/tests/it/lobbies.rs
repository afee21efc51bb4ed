use engine_steam::*;
use proptest::prelude::*;

use crate::{events, failures, player};

fn host(steam: &mut Steam, options: LobbyOptions) -> SteamLobbyId {
    steam.create_lobby(options).unwrap();
    assert!(steam.is_entering_lobby() && steam.lobby().is_none());
    assert!(events(steam).contains(&SteamEvent::LobbyEntered));
    events(steam);
    steam.lobby().unwrap().id()
}

fn find(steam: &mut Steam, filter: LobbyFilter) -> Vec<SteamLobbyId> {
    steam.find_lobbies(filter).unwrap();
    assert_eq!(events(steam), [SteamEvent::LobbiesFound]);
    steam.found_lobbies().iter().map(SteamLobby::id).collect()
}

#[test]
fn members_share_data_and_the_lobby_outlives_its_owner() {
    let service = FakeSteam::new();
    let [(ada, mut first), (bo, mut second)] = ["Ada", "Bo"].map(|name| player(&service, name));
    let lobby = host(&mut first, LobbyOptions::new(4).data("Map", "moon"));
    assert_eq!(find(&mut second, LobbyFilter::new().equal("map", "mars")), []);
    assert_eq!(find(&mut second, LobbyFilter::new().equal("map", "moon")), [lobby]);
    let listed = &second.found_lobbies()[0];
    assert_eq!((listed.member_count(), listed.capacity(), listed.members().len()), (1, 4, 0));

    second.join_lobby(lobby);
    assert_eq!(events(&mut second), [SteamEvent::LobbyEntered]);
    assert!(
        matches!(events(&mut first)[..], [SteamEvent::MemberJoined { user, .. }] if user == bo.id())
    );
    let names: Vec<_> = first.lobby().unwrap().members().iter().map(SteamUser::name).collect();
    assert_eq!(names, ["Ada", "Bo"]);

    second.set_lobby_data("map", "mars").unwrap();
    assert_eq!(failures(&mut second), [(SteamRequest::ChangeLobby, SteamError::NotOwner)]);
    first.set_lobby_data("map", "").unwrap();
    first.set_member_data("team", "red").unwrap();
    assert_eq!(events(&mut second), [SteamEvent::LobbyChanged, SteamEvent::LobbyChanged]);
    assert_eq!(second.lobby().unwrap().data("map"), None);
    assert_eq!(second.member_data(ada.id(), "team").as_deref(), Some("red"));

    drop(first);
    assert!(matches!(
        events(&mut second)[..],
        [SteamEvent::MemberLeft { .. }, SteamEvent::LobbyChanged]
    ));
    assert_eq!(second.lobby().unwrap().owner(), Some(bo.id()));
    bo.set_offline(true);
    assert_eq!(events(&mut second), [SteamEvent::LobbyLost]);
    assert_eq!((second.lobby(), service.lobbies()), (None, vec![]));
}

#[test]
fn a_lobby_that_is_full_closed_private_or_gone_says_so_and_is_not_listed() {
    let service = FakeSteam::new();
    let [(_, mut first), (_, mut second)] = ["Ada", "Bo"].map(|name| player(&service, name));
    let mut refusal = |lobby| {
        assert_eq!(find(&mut second, LobbyFilter::new()), []);
        second.join_lobby(lobby);
        let [(SteamRequest::JoinLobby, error)] = &failures(&mut second)[..] else { panic!() };
        error.clone()
    };
    let full = host(&mut first, LobbyOptions::new(1));
    assert_eq!(refusal(full), SteamError::LobbyFull);
    let private = host(&mut first, LobbyOptions::new(2).visibility(LobbyVisibility::Private));
    assert_eq!(
        (refusal(private), refusal(full)),
        (SteamError::NotAllowed, SteamError::NoSuchLobby)
    );
    let closed = host(&mut first, LobbyOptions::new(2));
    first.set_lobby_joinable(false);
    assert_eq!(refusal(closed), SteamError::NotAllowed);
}

#[test]
fn an_invitation_opens_a_private_lobby() {
    let service = FakeSteam::new();
    let [(ada, mut first), (bo, mut second)] = ["Ada", "Bo"].map(|name| player(&service, name));
    first.open_overlay(OverlayPage::Invite).unwrap();
    assert_eq!(failures(&mut first), [(SteamRequest::OpenOverlay, SteamError::NotInLobby)]);
    let private = host(&mut first, LobbyOptions::new(2).visibility(LobbyVisibility::Private));
    first.invite(first.friends()[0].id());
    assert!(
        matches!(events(&mut second)[..], [SteamEvent::Invited { friend, .. }] if friend == ada.id())
    );
    assert_eq!(bo.accept_invitation(), Some(private));
    let [SteamEvent::JoinRequested { lobby, .. }] = events(&mut second)[..] else { panic!() };
    second.join_lobby(lobby);
    assert_eq!(events(&mut second), [SteamEvent::LobbyEntered]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    })]

    /// Requests overtake each other, as when a player clicks faster than Steam answers.
    #[test]
    fn nobody_stays_in_a_lobby_unawares(steps in prop::collection::vec((0..3usize, 0..5usize), 0..40)) {
        let service = FakeSteam::new();
        let mut all = ["Ada", "Bo", "Cy"].map(|name| player(&service, name).1);
        for (who, what) in steps {
            match (what, service.lobbies()) {
                (0, _) => all[who].create_lobby(LobbyOptions::new(2)).unwrap(),
                (1, _) => all[who].leave_lobby(),
                (2 | 3, known) if !known.is_empty() => all[who].join_lobby(known[what % known.len()]),
                _ => drop(events(&mut all[who])),
            }
        }
        for _ in 0..2 {
            all.iter_mut().for_each(|steam| drop(events(steam)));
        }
        for lobby in service.lobbies() {
            let inside: Vec<_> = all.iter().filter_map(Steam::lobby).filter(|it| it.id() == lobby).collect();
            prop_assert!(!inside.is_empty());
            prop_assert!(inside.iter().all(|it| it.members().len() == inside.len()));
        }
    }
}

#[test]
fn a_search_finds_fifty_of_fifty_one() {
    let service = FakeSteam::new();
    let mut hosts: Vec<_> = (0..51).map(|n| player(&service, &format!("Host {n}")).1).collect();
    hosts.iter_mut().for_each(|steam| _ = host(steam, LobbyOptions::new(2)));
    assert_eq!(find(&mut player(&service, "Ada").1, LobbyFilter::new().worldwide()).len(), 50);
}
