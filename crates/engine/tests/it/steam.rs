use engine::Harness;
use engine::prelude::*;
use engine::steam::{FakeSteam, FakeUser, SteamLobbyId, SteamModule};

#[derive(Default)]
struct Game {
    invited_to: Option<SteamLobbyId>,
}

impl Module for Game {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_child(PauseMenu::new());
        cx.on(|game, _, event: &SteamEvent| {
            if let SteamEvent::JoinRequested { lobby, .. } = event {
                game.invited_to = Some(*lobby);
            }
            Ok(())
        });
        Ok(())
    }
}

fn app(flags: &str) -> App {
    App::new("Test").set("render.enabled", false).args(flags.split_whitespace())
}

fn start(user: &FakeUser, flags: &str) -> Harness {
    let mut game = app(flags).with(SteamModule::fake(user)).harness(Game::default()).unwrap();
    game.ticks(2).unwrap();
    game
}

#[test]
fn a_harness_never_connects_whatever_the_configuration_says() {
    let game = app("--set steam.enabled=true").harness(Game::default()).unwrap();
    assert!(game.cx().steam().absence().unwrap().to_string().ends_with("this run leaves it out"));
}

#[test]
fn steams_own_argument_asks_to_join_a_lobby() {
    let ada = FakeSteam::new().user("Ada");
    let game = start(&ada, "--seed 1 +connect_lobby 109775240975663104 --ticks 9");
    assert_eq!(game.module::<Game>().unwrap().invited_to, Some(SteamLobbyId(109775240975663104)));
    let error = app("+connect_lobby soon").harness(Game::default()).err().unwrap().to_string();
    assert!(error.contains("connect_lobby") && error.contains("soon"), "{error}");
}

#[test]
fn the_overlay_pauses_until_the_player_resumes() {
    let ada = FakeSteam::new().user("Ada");
    for (flags, pauses) in [("", true), ("--set steam.pause_on_overlay=false", false)] {
        let mut game = start(&ada, flags);
        let tick = game.cx().tick();
        for is_shown in [true, false, true, false] {
            ada.show_overlay(is_shown);
            game.ticks(2).unwrap();
            assert_eq!(game.cx().tick() == tick, pauses);
        }
        game.tap(Key::Escape).unwrap();
        game.ticks(2).unwrap();
        assert_eq!(game.cx().time().is_paused(), !pauses);
    }
}

#[test]
fn steams_language_counts_until_the_player_chooses_and_may_come_from_the_workshop() {
    let (dir, service) = (tempfile::tempdir().unwrap(), FakeSteam::new());
    let folder = |name: &str, languages: &str| {
        let folder = dir.path().join(name);
        std::fs::create_dir_all(folder.join("i18n")).unwrap();
        let file = format!("version: 1\nlanguages: {languages}");
        std::fs::write(folder.join("i18n/i18n.yaml"), file).unwrap();
        folder
    };
    let data = folder("data", "{en: {yes: Yes}, de: {yes: Ja}, pt-BR: {yes: Sim}}");
    let flags = format!("--data {} --storage {}/saves", data.display(), dir.path().display());
    let ada = service.user("Ada");
    let yes = |language: &str, more: &str| {
        ada.set_language(language);
        start(&ada, &format!("{flags} {more}")).cx().tr("yes").to_string()
    };
    assert_eq!([yes("brazilian", ""), yes("german", "")], ["Sim", "Ja"]);
    assert_eq!(yes("german", "--set i18n.language=en"), "Yes");
    ada.set_subscribed(service.publish(folder("good", "{fr: {yes: Oui}}")), true);
    ada.set_subscribed(service.publish(folder("broken", "{")), true);
    assert_eq!([yes("french", ""), yes("german", "")], ["Oui", "Ja"]);

    start(&ada, &flags).cx_mut().i18n_mut().set_language("pt-BR").unwrap();
    assert_eq!(yes("german", ""), "Sim");
}

#[cfg(feature = "sandbox")]
#[test]
fn a_workshop_item_with_a_manifest_is_a_mod_in_a_replay_too() {
    let (dir, service) = (tempfile::tempdir().unwrap(), FakeSteam::new());
    let (ada, item) = (service.user("Ada"), dir.path().join("item"));
    std::fs::create_dir_all(item.join("data")).unwrap();
    std::fs::write(item.join("mod.yaml"), "format: 1\nid: moon").unwrap();
    std::fs::write(item.join("data/sky.txt"), "black").unwrap();
    ada.set_subscribed(service.publish(item), true);
    for flag in ["--record", "--replay"] {
        let app = app(&format!("{flag} {}/run.replay", dir.path().display()));
        let app = app.with(SandboxModule::new(ModApi::new("test", 1)));
        let mut game = app.with(SteamModule::fake(&ada)).harness(Game::default()).unwrap();
        game.ticks(2).unwrap();
        assert!(game.cx().mods().get("moon").unwrap().is_loaded());
        assert_eq!(game.cx().resources().text("sky.txt").unwrap(), "black");
    }
}
