use std::path::Path;

use engine_core::prelude::*;
use engine_core::{Launch, Runtime};
use engine_events::{EventsModule, EventsSetup};
use engine_resource::{ResourceCx, ResourceModule};
use engine_steam::*;

fn start(launch: Launch, steam: SteamModule, game: impl Module) -> Runtime {
    let mut runtime = Runtime::new(launch);
    runtime.add(EventsModule::default());
    runtime.add(ResourceModule::default());
    runtime.add(steam);
    runtime.add(game);
    runtime.start().unwrap();
    runtime
}

fn launch() -> Launch {
    Launch::new("test").headless(true)
}

fn step(runtime: &mut Runtime, frames: u32) {
    (0..frames).for_each(|_| runtime.step().unwrap());
}

#[derive(Default)]
struct Listener(Vec<SteamEvent>);

impl Module for Listener {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|listener, _, event: &SteamEvent| {
            listener.0.push(event.clone());
            Ok(())
        });
        Ok(())
    }
}

#[test]
fn events_come_during_a_pause_too() {
    let ada = FakeSteam::new().user("Ada");
    let launch = launch().set("steam.connect_lobby", "109775240975663104");
    let mut game = start(launch, SteamModule::fake(&ada), Listener::default());
    game.cx_mut().time_mut().set_paused(true);
    game.cx_mut().steam_mut().open_overlay(OverlayPage::Achievements).unwrap();
    step(&mut game, 1);
    assert!(
        ada.overlay() == Some(OverlayPage::Achievements) && game.cx().steam().is_overlay_shown()
    );
    ada.show_overlay(false);
    step(&mut game, 1);
    use SteamEvent::*;
    assert!(matches!(
        game.module::<Listener>().unwrap().0[..],
        [
            JoinRequested { lobby: SteamLobbyId(109775240975663104), .. },
            OverlayShown,
            OverlayHidden
        ]
    ));
}

#[test]
fn a_run_with_no_player_does_not_try_to_reach_steam() {
    let ada = FakeSteam::new().user("Ada");
    let (windowed, on) = (Launch::new("test"), launch().set("steam.enabled", "true"));
    for (launch, module, reason) in [
        (launch(), SteamModule::default(), "the run is headless"),
        (on.clone().scripted(true), SteamModule::default(), "a script is playing"),
        (on, SteamModule::absent(), "this run leaves it out"),
        (windowed.set("steam.enabled", "false"), SteamModule::default(), "steam.enabled is false"),
        (launch().set("steam.enabled", "false"), SteamModule::fake(&ada), "steam.enabled is false"),
    ] {
        let game = start(launch, module, Listener::default());
        let absence = game.cx().steam().absence().unwrap().to_string();
        assert!(absence.contains(reason), "{absence}");
    }
}

struct Host;

impl Module for Host {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let steam = cx.steam_mut();
        steam.request_ticket(SteamId(1));
        steam.set_presence("status", "Hosting")?;
        Ok(steam.create_lobby(LobbyOptions::new(2))?)
    }
}

#[test]
fn a_modules_lobby_presence_and_tickets_go_with_it() {
    let service = FakeSteam::new();
    let ada = service.user("Ada");
    let mut game = start(launch(), SteamModule::fake(&ada), Listener::default());
    game.cx_mut().steam_mut().set_presence("level", 3).unwrap();
    let before = game.cx().registrations();
    let host = game.add(Host);
    step(&mut game, 2);
    assert!(game.cx().steam().lobby().is_some() && ada.presence("status").is_some());
    game.cx_mut().unload(host);
    step(&mut game, 1);
    assert_eq!((service.lobbies(), ada.presence("status")), (vec![], None));
    assert_eq!((game.cx().registrations(), ada.presence("level")), (before, Some("3".into())));
}

/// Its state depends on the data, and on a stat that it changes.
#[derive(Default)]
struct Miner {
    ore: String,
    total: i32,
}

impl Module for Miner {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.ore = cx.resources().text("ore.txt")?;
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.total = cx.observe_steam(|steam| steam.stat("mined"))?.unwrap_or(0);
        let (tick, steam) = (cx.tick(), cx.steam_mut());
        steam.add_stat("mined", 1)?;
        steam.unlock("MINER")?;
        Ok(steam.set_presence("status", format_args!("Digging at {tick}"))?)
    }

    fn state(&self, state: &mut StateHash) {
        state.add("miner", &(&self.ore, self.total));
    }
}

fn ore(root: &Path, name: &str) -> String {
    std::fs::create_dir(root.join(name)).unwrap();
    std::fs::write(root.join(name).join("ore.txt"), name).unwrap();
    root.join(name).to_str().unwrap().into()
}

#[test]
fn a_replay_has_the_recordings_items_and_readings_and_changes_no_account() {
    let dir = tempfile::tempdir().unwrap();
    let service = FakeSteam::new().achievements(["MINER"]).stats(["mined"]);
    let (ada, bo, file) = (service.user("Ada"), service.user("Bo"), dir.path().join("run.replay"));
    let launch = launch().set("resource.dir", &ore(dir.path(), "iron"));
    let items = [ore(dir.path(), "tin"), ore(dir.path(), "gold"), "missing".into()];
    for item in items.map(|folder| service.publish(folder)).into_iter().rev() {
        ada.set_subscribed(item, true);
    }
    let play = |launch: Launch, user: &FakeUser| {
        let mut game = start(launch, SteamModule::fake(user), Miner::default());
        step(&mut game, 10);
        let miner = game.module::<Miner>().unwrap();
        (miner.ore.clone(), miner.total, game.cx().steam().mounted_items().len())
    };
    assert_eq!(
        play(launch.clone().set("steam.mount_workshop", "false"), &ada),
        ("iron".into(), 9, 0)
    );
    assert_eq!(play(launch.clone().record(&file), &ada), ("gold".into(), 19, 2));
    assert_eq!(play(launch.replay(&file), &bo), ("gold".into(), 19, 2));
    assert_eq!((ada.stat("mined"), bo.stat("mined")), (Some(20), Some(0)));
    assert!(ada.is_unlocked("MINER") && !bo.is_unlocked("MINER"));
}

#[test]
fn stats_presence_and_the_overlay_allocate_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let launch = launch().set("resource.dir", &ore(dir.path(), "iron"));
    let ada = FakeSteam::new().achievements(["MINER"]).stats(["mined"]).user("Ada");
    for module in [SteamModule::fake(&ada), SteamModule::absent()] {
        let mut game = start(launch.clone(), module, Miner::default());
        step(&mut game, 70);
        let before = engine_core::allocations();
        for round in 0..40 {
            ada.show_overlay(round % 2 == 0);
            step(&mut game, 100);
        }
        assert_eq!(engine_core::allocations() - before, 0);
    }
    assert_eq!(ada.stat("mined"), Some(4070));
}
