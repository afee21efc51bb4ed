//! The menus, worked as a player would, against a server in memory.

use std::time::Duration;

use engine::core::Launch;
use engine::net::{NetConfig, Server};
use engine::replication::rooms::{Lobby, Place, Rooms, RoomsConfig};
use engine::{Harness, prelude::*};
use shooter::client::{Game, app};
use shooter::net;
use shooter::rules::{Look, Progress, Ship};

/// The game, a server, and other players who only use its lobby.
struct Table {
    game: Harness,
    rooms: Rooms,
    others: Vec<Lobby>,
    ticks: u64,
    _dir: tempfile::TempDir,
}

impl Table {
    fn new(language: &str, (width, height): (u32, u32)) -> Self {
        Self::with_server_mods(language, (width, height), "[]")
    }

    fn with_server_mods(language: &str, (width, height): (u32, u32), mods: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let app = app().set("i18n.language", language).set("net.dir", dir.path().display());
        let app = app.set("net.listen", "127.0.0.1:0");
        let game = app.set("window.size", format!("[{width}, {height}]")).harness(Game);
        let mut config = RoomsConfig::default();
        config.threads = Some(0);
        let server = Server::builder(net::version(), &NetConfig::default()).in_memory();
        let launch = Launch::new(net::NAME).with_project_dir(env!("CARGO_MANIFEST_DIR"));
        let launch = launch.set("mods.load", mods);
        let rooms = Rooms::new(&net::room_game(), server, &launch, config, Duration::ZERO).unwrap();
        let mut table =
            Self { game: game.unwrap(), rooms, others: Vec::new(), ticks: 0, _dir: dir };
        table.run(30);
        table
    }

    fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.ticks += 1;
            let now = Duration::from_secs(self.ticks) / 60;
            self.rooms.update(now);
            self.others.iter_mut().for_each(|other| other.update(now, None));
            self.game.ticks(1).unwrap();
        }
    }

    fn login(&self, name: &str) -> engine::net::Connection {
        self.rooms.server().connector().connect(Login::new(net::version(), name))
    }

    fn other(&mut self, name: &str) -> &mut Lobby {
        let mut other = Lobby::default();
        other.enter(self.login(name));
        self.others.push(other);
        self.others.last_mut().unwrap()
    }

    fn text(&self, key: &str) -> String {
        self.game.cx().tr(key).to_string()
    }

    #[track_caller]
    fn click(&mut self, key: &str) {
        let text = self.text(key);
        self.game.click(&text).unwrap();
        self.run(25);
    }

    #[track_caller]
    fn fill(&mut self, key: &str, typed: &str) {
        let text = self.text(key);
        self.game.fill(&text, typed).unwrap();
    }

    /// The screen that shows this text has nothing cut off, overlapping or untranslated.
    #[track_caller]
    fn check(&mut self, key: &str) {
        self.game.settle().unwrap();
        let (text, texts) = (self.text(key), self.game.texts());
        assert!(text != key && texts.contains(&text), "no {text} in {texts:?}");
        assert_eq!(self.game.problems(), [], "at {text}");
        if let Some(dir) = std::env::var_os("SHOOTER_PICTURES") {
            let picture = self.game.screenshot().unwrap();
            let name = format!(
                "{}-{}-{key}.png",
                self.game.cx().i18n().language().code(),
                picture.width()
            );
            picture.save_png(std::path::Path::new(&dir).join(name)).unwrap();
        }
    }

    fn scene(&self) -> &str {
        self.game.cx().scenes().current().unwrap()
    }
}

fn tour(language: &str, size: (u32, u32)) {
    let mut table = Table::new(language, size);
    assert_eq!(table.game.screenshot().unwrap().width(), size.0);
    table.check("ui.play");
    table.click("mods");
    table.check("mods-help");
    table.click("ui.back");
    table.click("ui.options");
    for tab in ["ui.video", "ui.audio", "ui.controls", "ui.language", "ui.appearance"] {
        table.click(tab);
        table.check(tab);
    }
    table.click("ui.back");

    table.click("ui.play");
    table.game.tap(Key::Escape).unwrap();
    table.check("ui.paused");
    table.click("ui.main_menu");
    table.check("ui.lose_progress");
    table.click("ui.yes");

    table.click("online");
    table.check("address");
    let login = table.login("Ada");
    table.game.cx_mut().lobby_mut().enter(login);
    table.check("connecting");
    table.run(5);
    table.check("no-rooms");
    table
        .other("Wolfgang Amadeus Wunderwaffe III")
        .create("Friday night, beginners are very welcome");
    table.other("Bo").join_any();
    table.run(30);
    table.check("waiting");

    table.fill("room-name", "Night shift");
    table.click("create");
    let room = table.game.cx().lobby().room().unwrap().id;
    table.other(&"M".repeat(32)).join(room);
    table.other("Cy").join(room);
    table.run(5);
    table.others[2].say(&"All wings report in. ".repeat(10));
    table.others[3].set_ready(true);
    table.fill("say", "[b]Hello[/b]");
    table.game.tap(Key::Enter).unwrap();
    table.run(5);
    table.check("free-seat");
    assert!(table.game.shows("Ada: [b]Hello[/b]"));

    table.click("kick");
    assert_eq!(table.others[2].place(), Place::Browsing);
    table.click("ready");
    table.run(25);
    assert_eq!((table.scene(), table.game.cx().world().count::<Ship>()), ("match", 2));
    table.game.tap(Key::Escape).unwrap();
    table.check("leave-room");
    table.click("leave-room");
    assert_eq!((table.scene(), table.game.cx().lobby().place()), ("hangar", Place::Browsing));

    table.rooms.drain();
    table.run(5);
    table.check("why.stopped");
    table.click("ui.back");
    assert_eq!(table.scene(), "title");
}

#[test]
fn every_screen_is_sound_in_english() {
    tour("en", (1280, 800));
    tour("en", (1920, 1080));
}

#[test]
fn every_screen_is_sound_in_german() {
    tour("de", (1280, 800));
    tour("de", (1920, 1080));
}

#[test]
fn enter_starts_a_game_only_while_play_has_the_focus() {
    let mut table = Table::new("en", (1280, 800));
    table.game.tap(Key::Down).unwrap();
    table.game.tap(Key::Enter).unwrap();
    table.run(30);
    assert_eq!(table.scene(), "hangar");
    table.game.tap(Key::Escape).unwrap();
    table.run(30);
    table.game.tap(Key::Enter).unwrap();
    table.run(30);
    assert_eq!(table.scene(), "flight");
}

#[test]
fn the_menus_host_a_game_and_join_it_by_address() {
    let [mut host, mut guest] = ["en", "de"].map(|language| Table::new(language, (1280, 800)));
    host.click("online");
    host.click("host");
    let address = host.game.cx().lobby().hosted().unwrap().server().local_addr().unwrap();
    guest.click("online");
    guest.fill("name", "Bo");
    guest.fill("address", &format!(" {address} "));
    guest.click("connect");
    let mut until = |guest: &mut Table, place: Place| {
        xtask_testing::wait_for("the guest", || {
            host.run(1);
            guest.run(1);
            let lobby = guest.game.cx().lobby();
            (lobby.place() == place && !lobby.rooms().is_empty()).then_some(())
        });
    };
    until(&mut guest, Place::Browsing);
    guest.game.click("Pilot").unwrap();
    guest.click("join");
    until(&mut guest, Place::Waiting);
    guest.check("is-not-ready");
    assert!(guest.game.shows("Bo") && guest.game.shows("Pilot"));
}

#[test]
fn a_match_allocates_nothing_in_the_client_or_the_server() {
    let mut table = Table::new("en", (1280, 800));
    let login = table.login("Ada");
    let lobby = table.game.cx_mut().lobby_mut();
    lobby.enter(login);
    lobby.join_any();
    table.run(200);
    let before = engine::core::allocations();
    for _ in 0..80 {
        table.game.input().tap(Key::Space);
        table.run(8);
    }
    assert_eq!(engine::core::allocations() - before, 0);
    assert!(table.game.cx().world().singleton::<Progress>().unwrap().score > 0);
}

#[test]
fn a_servers_mod_reaches_a_guest_who_sees_its_sprite_only_with_the_mod() {
    const BELL: [u8; 4] = [0x2f, 0xd0, 0xc4, 0xff];
    for has_mod in [false, true] {
        let mut table = Table::with_server_mods("en", (480, 270), "medusa");
        table.game.cx_mut().mods_mut().choose("medusa", has_mod);
        let login = table.login("Ada");
        let lobby = table.game.cx_mut().lobby_mut();
        lobby.enter(login);
        lobby.join_any();
        table.run(480);
        assert_eq!(table.game.cx().world().count::<Look>(), 1);
        let picture = table.game.screenshot().unwrap();
        let shows_bell = (0..480 * 270).any(|at| picture.pixel(at % 480, at / 480) == Some(BELL));
        assert_eq!(shows_bell, has_mod);
    }
}
