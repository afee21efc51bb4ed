//! Lobbies between fake Steam users, with a real server on loopback; and a real Steam build.

use engine::replication::rooms::Place;
use engine::steam::{FakeSteam, FakeUser, LobbyOptions, SteamLobbyId, SteamModule};
use engine::{Harness, prelude::*};
use shooter::client::{Game, app};
use shooter::rules::Ship;
use xtask_testing::wait_for;

struct Player {
    game: Harness,
    user: FakeUser,
    _dir: tempfile::TempDir,
}

impl Player {
    fn start(user: FakeUser, flags: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let app = app().set("net.dir", dir.path().display()).set("net.listen", "127.0.0.1:0");
        let app = app.set("window.size", "[1280, 800]").args(flags.split_whitespace());
        let mut game = app.with(SteamModule::fake(&user)).harness(Game).unwrap();
        game.ticks(30).unwrap();
        Self { game, user, _dir: dir }
    }

    fn text(&self, key: &str) -> String {
        self.game.cx().tr(key).to_string()
    }

    #[track_caller]
    fn click(&mut self, keys: &[&str]) {
        for key in keys {
            let text = self.text(key);
            self.game.click(&text).unwrap();
            self.game.ticks(25).unwrap();
        }
    }

    /// The screen that shows this text has nothing cut off, overlapping or untranslated.
    #[track_caller]
    fn check(&mut self, key: &str) {
        self.game.settle().unwrap();
        let (text, texts) = (self.text(key), self.game.texts());
        assert!(text != key && texts.contains(&text), "no {text} in {texts:?}");
        assert_eq!(self.game.problems(), [], "at {text}");
        if let Some(dir) = std::env::var_os("SHOOTER_PICTURES") {
            let name = format!("{}-steam-{key}.png", self.game.cx().i18n().language().code());
            self.game
                .screenshot()
                .unwrap()
                .save_png(std::path::Path::new(&dir).join(name))
                .unwrap();
        }
    }

    fn host(&mut self) -> SteamLobbyId {
        let label = self.text("steam.address");
        self.game.fill(&label, " 127.0.0.1 ").unwrap();
        self.click(&["host"]);
        self.game.cx().steam().lobby().unwrap().id()
    }

    /// Runs both until this one is there.
    fn reach(&mut self, place: Place, other: &mut Self) {
        wait_for("the other side", || {
            other.game.ticks(2).unwrap();
            self.game.ticks(2).unwrap();
            (self.game.cx().lobby().place() == place).then_some(())
        });
    }
}

#[test]
fn a_game_is_hosted_found_and_played_through_a_lobby() {
    let steam = FakeSteam::new();
    let (ada, bo) = (steam.user("Ada"), steam.user("Bo\u{202e}"));
    bo.set_language("german");
    let [mut host, mut guest] = [ada, bo].map(|user| Player::start(user, ""));
    assert_eq!(guest.game.cx().i18n().language().code(), "de");
    for player in [&mut host, &mut guest] {
        player.click(&["online"]);
        player.check("steam.open");
        player.click(&["steam.open"]);
        player.check("steam.none");
    }
    host.host();
    host.click(&["steam.invite"]);
    host.check("steam.invite");
    assert_eq!(host.user.overlay(), Some(OverlayPage::Invite));

    guest.click(&["steam.search", "Ada"]);
    guest.check("steam.host");
    guest.click(&["join"]);
    guest.reach(Place::Waiting, &mut host);
    guest.check("steam.invite");
    assert!(guest.game.shows("Ada") && guest.game.shows("Bo"));
    host.click(&["ready"]);
    wait_for("two ships", || {
        guest.reach(Place::Playing, &mut host);
        (guest.game.cx().world().count::<Ship>() == 2).then_some(())
    });
    assert_eq!(host.game.cx().steam().lobby().unwrap().member_count(), 2);
    host.user.show_overlay(false);
    host.user.show_overlay(true);
    host.game.ticks(30).unwrap();
    assert!(!host.game.cx().time().is_paused() && !host.game.cx().ui().is_modal());

    host.game.cx_mut().lobby_mut().disconnect();
    guest.reach(Place::Offline, &mut host);
    assert_eq!(steam.lobbies(), []);
}

#[test]
fn an_invitation_leads_in_from_a_paused_game_and_from_the_command_line() {
    let steam = FakeSteam::new();
    let [mut host, mut flying] = ["Ada", "Bo"].map(|name| Player::start(steam.user(name), ""));
    host.click(&["online", "steam.open", "steam.friends"]);
    let lobby = host.host();
    flying.click(&["online", "steam.open"]);
    flying.check("steam.none");
    flying.click(&["ui.back", "ui.back", "ui.play"]);
    flying.user.show_overlay(true);
    flying.game.ticks(2).unwrap();
    assert!(flying.game.cx().time().is_paused());

    host.game.cx_mut().steam_mut().invite(flying.user.id());
    flying.user.accept_invitation().unwrap();
    flying.reach(Place::Waiting, &mut host);
    flying.game.ticks(30).unwrap();
    flying.check("leave-room");

    let mut late = Player::start(steam.user("Cy"), &format!("+connect_lobby {lobby}"));
    late.reach(Place::Waiting, &mut host);
    late.check("leave-room");
    assert!(["Ada", "Bo", "Cy"].iter().all(|name| late.game.shows(name)));
}

#[test]
fn a_lobby_that_misleads_is_left_with_a_reason() {
    let steam = FakeSteam::new();
    let [mut host, mut guest] = ["Ada", "Bo"].map(|name| Player::start(steam.user(name), ""));
    host.click(&["online", "steam.open"]);
    let lobby = host.host();
    host.game.cx_mut().steam_mut().set_lobby_data("fingerprint", &"ab".repeat(32)).unwrap();
    guest.user.request_join(lobby);
    wait_for("the refusal", || {
        guest.game.ticks(30).unwrap();
        guest.game.cx().lobby().disconnect_reason().map(drop)
    });
    guest.check("why.identity");

    let mut stranger = Steam::fake(&steam.user("Cy"));
    let junk = LobbyOptions::new(4).data("game", "starlance").data("fingerprint", "?");
    stranger.create_lobby(junk.data("name", "M".repeat(8000))).unwrap();
    stranger.update(std::time::Duration::ZERO);
    guest.click(&["steam.search"]);
    guest.check("steam.host");
    for lobby in [stranger.lobby().unwrap().id(), SteamLobbyId(1)] {
        guest.user.request_join(lobby);
        guest.game.ticks(5).unwrap();
        guest.check("why.no-lobby");
        assert_eq!(guest.game.cx().steam().lobby(), None);
    }
}

/// With a home folder of its own, the library finds no Steam client, even on a machine with one.
#[cfg(all(feature = "steam", target_os = "linux"))]
#[test]
fn a_steam_build_needs_valves_library_and_with_no_client_says_so_once() {
    let (desktop, session) = (xtask_testing::Desktop::start(), crate::session());
    let run = |command: &mut std::process::Command| {
        let output = command.env("HOME", session.path("")).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    let flags = "--ticks 5 --set audio.enabled=false --set steam.app_id=480 +connect_lobby 7";
    let (is_ok, log) = run(desktop.host(&mut session.command(flags)));
    assert!(is_ok && session.report()["ticks"] == 5, "{log}");
    assert_eq!(log.matches("Steam is unavailable: ").count(), 1, "{log}");
    assert!(log.contains("[S_API"), "Valve's library has not spoken: {log}");

    let (is_ok, log) = run(&mut session.command("--headless --ticks 5"));
    assert!(is_ok && !log.contains("Steam") && !log.contains("[S_API"), "{log}");
    let (is_ok, log) = run(session.command("--headless --ticks 5").env_remove("LD_LIBRARY_PATH"));
    assert!(!is_ok && log.contains("libsteam_api.so"), "{log}");
}
