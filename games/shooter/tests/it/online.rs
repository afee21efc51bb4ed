//! The real server and real clients, on loopback.

use std::fs::File;

use xtask_testing::{Desktop, Running, Session, wait_for};

use crate::session;

/// A colour that only the wings of each seat's ship have.
const WINGS: [[u8; 3]; 4] =
    [[0x24, 0x70, 0xd6], [0xa8, 0x1e, 0x3f], [0x1f, 0x91, 0x59], [0xe0, 0x8e, 0x24]];
const BOSS_BAR: [u8; 3] = [0xff, 0x3b, 0x5c];
const GRAPH: [u8; 3] = [0x8d, 0xff, 0x7a];
const UNSEEN_BOT: &str = "--headless --bot --set render.enabled=false";

struct Program {
    process: Running,
    session: Session,
}

impl Program {
    fn start(session: Session, flags: &str, desktop: Option<&Desktop>) -> Self {
        let mut command = session.command(&format!("--set net.dir=net {flags}"));
        command.env_remove("AGONES_SDK_HTTP_PORT");
        command.stderr(File::create(session.path("log")).unwrap());
        if let Some(desktop) = desktop {
            desktop.host(&mut command);
        }
        Self { process: Running::start(&mut command), session }
    }

    fn log(&self) -> String {
        std::fs::read_to_string(self.session.path("log")).unwrap()
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        wait_for(text, || self.log().contains(text).then_some(()));
    }

    fn address(&self) -> String {
        self.wait_for(", TCP and UDP");
        self.log().split("listening on ").nth(1).unwrap().split(',').next().unwrap().into()
    }

    fn ends_well(&mut self) -> bool {
        wait_for("its end", || self.process.child().try_wait().unwrap()).success()
    }
}

fn server_session() -> Session {
    Session::new(env!("CARGO_BIN_EXE_shooter-server"))
}

fn server(flags: &str) -> Program {
    let flags = format!("--listen 127.0.0.1:0 --set server.drain_s=1 {flags}");
    Program::start(server_session(), &flags, None)
}

fn bot(address: &str, flags: &str) -> Program {
    Program::start(session(), &format!("--connect {address} {UNSEEN_BOT} {flags}"), None)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn four_clients_play_to_the_boss_and_one_is_killed_and_comes_back() {
    let (desktop, mut server) = (Desktop::sized(480, 270), server("--seed 1 --record-matches ."));
    let address = server.address();
    let flags = "--bot --name Ada --set window.size=[480,270] --set loop.frame_cap=20 \
                 --record run.replay";
    let mut ada =
        Program::start(session(), &format!("--connect {address} {flags}"), Some(&desktop));
    server.wait_for("room 1 begins match 1");
    let [mut bo, mut cy, mut di] =
        ["Bo", "Cy", "Di"].map(|name| bot(&address, &format!("--name {name}")));

    // Above the rows of spare ships, and left of where enemies of the same colours come in.
    let on_field = |color| desktop.picture().find(color).any(|(x, y)| x < 200 && y < 230);
    wait_for("four ships", || WINGS.into_iter().all(on_field).then_some(()));
    let has_graph =
        || desktop.picture().find(GRAPH).filter(|&(x, y)| x > 367 && y == 43).count() > 12;
    assert!(!has_graph());
    desktop.focus("Starlance");
    desktop.xdotool("key F2");
    wait_for("the network graph", || has_graph().then_some(()));

    assert!(!cy.process.end("KILL"));
    let mut cy =
        Program::start(cy.session, &format!("--connect {address} {UNSEEN_BOT} --name Cy"), None);
    server.wait_for("Cy is back in room 1");
    let has_boss = || {
        let picture = desktop.picture();
        (142..162).all(|x| picture.pixel(x, 12) == BOSS_BAR)
    };
    let began = std::time::Instant::now();
    while !has_boss() {
        assert!(began.elapsed().as_secs() < 400, "no boss came\n{}", server.log());
        std::thread::sleep(std::time::Duration::from_millis(250));
    }

    assert!(server.process.end("TERM"));
    for client in [&mut ada, &mut bo, &mut cy, &mut di] {
        assert!(client.ends_well() && client.log().contains("has shut down"), "{}", client.log());
        let report = client.session.report();
        let count = |key: &str| report[key].as_u64().unwrap();
        assert_eq!(count("players"), 4, "{report}");
        assert!(count("snapshots") > 100 && count("bytes_down") > count("snapshots") * 55);
        assert!(count("bytes_up") > count("snapshots") * 59, "{report}");
    }
    let served = server.session.report();
    assert_eq!((&served["players"], &served["room_failures"]), (&4.into(), &0.into()));
    assert!(!server.log().contains("room 2"), "{}", server.log());

    let played = ada.session.report();
    let replayed =
        ada.session.run(&mut ada.session.command(&format!("{UNSEEN_BOT} --replay run.replay")));
    assert_eq!(replayed.unwrap()["state_hash"], played["state_hash"]);
    let files =
        std::fs::read_dir(server.session.path(".")).unwrap().map(|file| file.unwrap().path());
    let recording = files.filter(|file| file.extension() == Some("replay".as_ref())).max().unwrap();
    let replayed = server.session.run(server.session.command("--replay-match").arg(recording));
    assert!(replayed.unwrap()["match_ticks"].as_u64().unwrap() > 47 * 60);
}

#[test]
fn a_bot_starts_again_after_a_game_over() {
    let data = tempfile::tempdir().unwrap();
    let waves = "enemies: {hunter: {health: 999, speed: 330, points: 1}}\n\
                 waves: [{at: 0, enemy: hunter, count: 3000, gap: 0.02}]";
    std::fs::write(data.path().join("waves.yaml"), waves).unwrap();
    let server = server(&format!("--data {}", data.path().display()));
    let _bot = bot(&server.address(), "");
    server.wait_for("room 1 begins match 2");
    // Time for the scenes to change, which must not cost the connection.
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert_eq!(server.log().matches("Bot").count(), 1, "{}", server.log());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn a_host_plays_with_a_guest_and_a_wrong_password_is_told() {
    let flags = "--host --listen 127.0.0.1:0 --headless --bot --set net.password=open";
    let mut host = Program::start(session(), flags, None);
    let mut stranger = bot(&host.address(), "");
    assert!(!stranger.ends_well() && stranger.log().contains("the password is wrong"));

    let mut guest = bot(&host.address(), "--name Bo --set net.password=open");
    host.wait_for("Bo joins room 1");
    let mut watcher = bot(&host.address(), "--name Cy --set net.password=open --ticks 300");
    assert!(watcher.ends_well());
    host.wait_for("Cy leaves room 1");
    assert!(host.process.end("TERM") && guest.ends_well());
    assert_eq!(guest.session.report()["players"], 3);
}
