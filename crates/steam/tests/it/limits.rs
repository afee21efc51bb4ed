use engine_steam::*;

use crate::{events, failures, player};

type Call = fn(&mut Steam, &str) -> Result<(), SteamError>;

fn upload(steam: &mut Steam, update: ItemUpdate) -> Result<(), SteamError> {
    steam.upload_item(WorkshopId(1), update)
}

/// Every text that reaches Steam, with the most bytes that it may have.
const TEXTS: [(usize, Call); 17] = [
    (127, |steam, text| steam.unlock(text)),
    (127, |steam, text| steam.show_progress(text, 1, 2)),
    (127, |steam, text| steam.add_stat(text, 1)),
    (127, |steam, text| steam.set_float_stat(text, 1.0)),
    (63, |steam, text| steam.set_presence(text, "v")),
    (255, |steam, text| steam.set_presence("k", text)),
    (254, |steam, text| steam.set_lobby_data(text, "v")),
    (8191, |steam, text| steam.set_lobby_data("k", text)),
    (254, |steam, text| steam.set_member_data(text, "v")),
    (8191, |steam, text| steam.create_lobby(LobbyOptions::new(2).data("k", text))),
    (254, |steam, text| steam.find_lobbies(LobbyFilter::new().equal(text, "v"))),
    (8191, |steam, text| steam.find_lobbies(LobbyFilter::new().equal("k", text))),
    (128, |steam, text| upload(steam, ItemUpdate::new().title(text))),
    (7999, |steam, text| upload(steam, ItemUpdate::new().description(text))),
    (7999, |steam, text| upload(steam, ItemUpdate::new().note(text))),
    (255, |steam, text| upload(steam, ItemUpdate::new().tags([text]))),
    (2039, |steam, text| steam.open_overlay(OverlayPage::Web(format!("https://{text}")))),
];

#[test]
fn texts_have_the_same_limits_with_and_without_steam() {
    for mut steam in [player(&FakeSteam::new(), "Ada").1, Steam::absent("not here")] {
        for (row, (limit, call)) in TEXTS.into_iter().enumerate() {
            assert_eq!(call(&mut steam, &"x".repeat(limit)), Ok(()), "row {row}");
            let long = call(&mut steam, &"x".repeat(limit + 1)).unwrap_err().to_string();
            assert!(long.contains("is longer than Steam's limit of"), "row {row}: {long}");
            assert!(call(&mut steam, &"é".repeat(limit / 2 + 1)).is_err(), "row {row}");
            assert!(call(&mut steam, "a\0b").is_err(), "row {row}");
        }
        assert!(!steam.is_unlocked("a\0") && steam.stat("").is_none());
        assert!(steam.set_float_stat("miles", f32::NAN).is_err());
        assert!(steam.open_overlay(OverlayPage::Web("file:///x".into())).is_err());
        assert!(upload(&mut steam, ItemUpdate::new().tags(["a,b"])).is_err());
        let fits = [0, 1, 250, 251].map(|size| steam.create_lobby(LobbyOptions::new(size)).is_ok());
        assert_eq!(fits, [false, true, true, false]);
    }
}

#[test]
fn presence_has_thirty_keys_and_an_empty_value_frees_one() {
    let (ada, mut steam) = player(&FakeSteam::new(), "Ada");
    (0..30).for_each(|key| steam.set_presence(&key.to_string(), key).unwrap());
    assert!(steam.set_presence("more", 1).unwrap_err().to_string().contains("limit of 30"));
    steam.set_presence("7", "seven").unwrap();
    steam.set_presence("8", "").unwrap();
    steam.set_presence("more", 1).unwrap();
    let seen = ["7", "8", "more"].map(|key| ada.presence(key));
    assert_eq!(seen, [Some("seven".into()), None, Some("1".into())]);
}

#[test]
fn with_no_steam_requests_fail_with_the_reason_and_the_rest_is_silent() {
    let mut steam = Steam::absent("not here");
    steam.unlock("WIN").unwrap();
    steam.add_stat("kills", 1).unwrap();
    steam.store_stats();
    steam.set_presence("status", "Flying").unwrap();
    steam.open_overlay(OverlayPage::Friends).unwrap();
    assert_eq!(events(&mut steam), []);
    assert_eq!((steam.user(), steam.language(), steam.stat("kills")), (None, None, None));

    steam.create_lobby(LobbyOptions::new(2)).unwrap();
    steam.find_lobbies(LobbyFilter::new()).unwrap();
    steam.join_lobby(SteamLobbyId(1));
    steam.invite(SteamId(1));
    steam.create_item();
    upload(&mut steam, ItemUpdate::new()).unwrap();
    steam.request_ticket(SteamId(1));
    let told: Vec<String> = failures(&mut steam).iter().map(|(_, why)| why.to_string()).collect();
    assert_eq!(told, ["Steam is unavailable: not here"; 7]);
    assert!(!steam.is_entering_lobby() && !steam.is_finding_lobbies());
}

#[test]
fn an_items_tags_have_1024_bytes_with_the_commas_between_them() {
    let mut steam = Steam::absent("not here");
    let fits = [220, 221].map(|last| {
        let tags = [200, 200, 200, 200, last].map(|length| "x".repeat(length));
        upload(&mut steam, ItemUpdate::new().tags(tags)).is_ok()
    });
    assert_eq!(fits, [true, false]);
}
