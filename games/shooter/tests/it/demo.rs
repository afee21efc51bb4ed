use engine::prelude::*;
use serde_json::Value;
use shooter::client::{Game, app};
use shooter::rules::{Enemy, Kind, Ship};

use crate::{DEMO, assert_steady, session};

fn demo(flags: &str) -> Value {
    let session = session();
    session
        .run(session.command(&format!("--headless --ticks 3600 {flags} --input")).arg(DEMO))
        .unwrap()
}

#[test]
fn the_demo_depends_on_its_seed_and_not_on_the_frame_rate() {
    let first = demo("--seed 1");
    assert_eq!((&first["ticks"], &first["frames"]), (&3600.into(), &3600.into()));
    assert_steady(&first);
    for rate in [30, 144] {
        let again = demo(&format!("--seed 1 --set loop.frame_rate={rate}"));
        assert_eq!(
            (&again["state_hash"], &again["frames"]),
            (&first["state_hash"], &(rate * 60).into())
        );
        assert_steady(&again);
    }
    let early = |seed: u64| demo(&format!("--seed {seed} --ticks 300"))["state_hash"].clone();
    assert_ne!(early(1), early(2));
}

#[test]
fn the_sound_track_has_music_and_louder_shots() {
    let loudness = |script: &str| {
        let session = session();
        std::fs::write(
            session.path("script.yaml"),
            format!("events: [{{tick: 5, key: Enter}}, {script}]"),
        )
        .unwrap();
        session
            .run(
                &mut session
                    .command("--headless --ticks 120 --input script.yaml --set audio.wav=out.wav"),
            )
            .unwrap();
        engine::audio::SoundInfo::open(session.path("out.wav")).unwrap().rms
    };
    let (music, with_shots) =
        (loudness(""), loudness("{tick: 20, action: fire, every: 6, times: 15}"));
    assert!(music > 0.01 && with_shots > music * 1.02, "{music} {with_shots}");
}

#[test]
fn the_demo_is_fighting_the_boss_when_it_ends() {
    let app = app().set("render.enabled", false).args(["--seed", "1", "--input", DEMO]);
    let mut game = app.harness(Game).unwrap();
    game.ticks(3600).unwrap();
    let world = game.cx().world();
    assert!(world.iter::<Ship>().any(Ship::is_flying));
    assert!(world.iter::<Enemy>().any(|enemy| enemy.kind == Kind::Boss));
}
