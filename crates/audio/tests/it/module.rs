//! Audio in a running game.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use engine_audio::prelude::*;
use engine_audio::{AudioModule, Mixer, Output, SoundInfo};
use engine_core::prelude::*;
use engine_core::{Launch, Runtime, allocations};
use engine_events::EventsModule;
use engine_events::prelude::*;
use engine_resource::prelude::*;
use engine_resource::{Handle, ResourceModule};
use serde_json::{Value, json};

use crate::signal::*;

const OPTIONS: &[&str] = &["gameEngine", "audioOptions"];

struct Shot;
struct Hit(f32);

/// An output that keeps the last frame's sound.
struct Tap(Mixer, Rc<RefCell<[[f32; 2]; 800]>>);

impl Output for Tap {
    fn advance(&mut self, _: Duration) -> Result {
        self.0.render(&mut *self.1.borrow_mut());
        Ok(())
    }
}

/// A module that runs a function when it is activated.
struct Scene(fn(&mut Cx) -> Result);

impl Module for Scene {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().numbered()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.0(cx)
    }
}

struct Game {
    runtime: Runtime,
    tap: Rc<RefCell<[[f32; 2]; 800]>>,
    _data: tempfile::TempDir,
}

impl Game {
    fn new(launch: Launch, is_tapped: bool) -> Self {
        let data = tempfile::tempdir().unwrap();
        for (name, value, frames) in
            [("shot", 0.25, 4000), ("hum", 0.125, 100), ("theme", 0.5, 4800)]
        {
            let path = data.path().join(format!("{name}.wav"));
            std::fs::write(path, wav(RATE, 1, &vec![value; frames])).unwrap();
        }
        let launch = launch.set("resource.dir", data.path().to_str().unwrap());
        let mut runtime = Runtime::new(launch.set("audio.music_fade_s", "0"));
        let tap = Rc::new(RefCell::new([[0.0; 2]; 800]));
        let shared = tap.clone();
        runtime.add(EventsModule::default());
        runtime.add(ResourceModule::default());
        runtime.add(match is_tapped {
            true => AudioModule::with_output(|mixer| Ok(Tap(mixer, shared))),
            false => AudioModule::default(),
        });
        Self { runtime, tap, _data: data }
    }

    fn tapped() -> Self {
        Self::new(headless(), true)
    }

    fn enter(&mut self, scene: fn(&mut Cx) -> Result) -> ModuleId {
        self.steps(1);
        let id = self.runtime.cx_mut().add_module(Scene(scene));
        self.steps(3);
        id
    }

    /// The last frame of sound.
    fn steps(&mut self, count: u32) -> [f32; 2] {
        (0..count).for_each(|_| self.runtime.step().unwrap());
        self.tap.borrow()[799]
    }
}

fn headless() -> Launch {
    Launch::new("test").headless(true)
}

fn bind_sounds(cx: &mut Cx) -> Result {
    let shot = cx.load::<Sound>("shot.wav")?;
    cx.sound_on::<Shot>(shot);
    cx.sound_on_with(move |&Hit(force)| {
        (force > 0.0).then(|| Play::new(shot).volume(force).pan(1.0))
    });
    Ok(())
}

fn play_theme(cx: &mut Cx) -> Result {
    let theme = cx.load::<Music>("theme.wav")?;
    cx.audio().play_music(theme);
    Ok(())
}

#[test]
fn events_play_their_sounds_until_the_module_goes() {
    let mut game = Game::tapped();
    let scene = game.enter(bind_sounds);
    game.runtime.cx_mut().fire(Shot);
    assert_eq!(game.steps(1), [0.25; 2]);
    assert_eq!(game.steps(6), [0.0; 2]);
    game.runtime.cx_mut().fire(Hit(2.0));
    game.runtime.cx_mut().fire(Hit(0.0));
    assert_eq!((game.steps(1), game.runtime.cx_mut().audio().voice_count()), ([0.0, 0.5], 1));
    game.steps(6);

    // A module's last sound rings out, though its file is freed.
    game.runtime.cx_mut().fire(Shot);
    game.runtime.cx_mut().unload(scene);
    game.runtime.frame(Duration::from_millis(55)).unwrap();
    assert_eq!(game.steps(1), [0.25; 2]);
    game.steps(6);
    game.runtime.cx_mut().fire(Shot);
    assert_eq!(game.steps(1), [0.0; 2]);
}

#[test]
fn loops_music_and_bus_effects_go_with_their_module() {
    let mut game = Game::tapped();
    let level = game.enter(play_theme);
    assert_eq!(game.steps(1), [0.5; 2]);
    let menu = game.enter(|cx| {
        let hum = cx.load::<Sound>("hum.wav")?;
        cx.audio().play(Play::new(hum).looping());
        cx.audio().stop_music();
        cx.audio().bus(Bus::MASTER).set_gain(0.5);
        cx.audio().listener_mut().far = 1.0;
        Ok(())
    });
    assert_eq!(game.steps(1), [0.0625; 2]);
    game.runtime.cx_mut().deactivate(menu);
    assert_eq!(game.steps(6), [0.5; 2]);
    game.runtime.cx_mut().unload(level);
    assert_eq!(game.steps(3), [0.0; 2]);
    let audio = game.runtime.cx_mut().audio();
    assert_eq!((audio.registrations(), *audio.listener()), (0, Default::default()));
}

#[test]
fn a_play_before_the_load_ends_is_not_lost() {
    let mut game = Game::new(Launch::new("test"), true);
    game.steps(1);
    let cx = game.runtime.cx_mut();
    let shot = cx.load::<Sound>("shot.wav").unwrap();
    assert!(cx.assets().get(shot).is_none());
    let (voice, unloaded) = (cx.audio().play(shot), cx.audio().play(Handle::<Sound>::of("no.wav")));
    // Frames with no tick, in which the load cannot arrive.
    game.runtime.frame(Duration::ZERO).unwrap();
    let deadline = std::time::Instant::now() + Duration::from_secs(60);
    while game.steps(1) != [0.25; 2] {
        assert!(
            game.runtime.cx_mut().audio().is_playing(voice) && std::time::Instant::now() < deadline
        );
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(!game.runtime.cx_mut().audio().is_playing(unloaded));
}

#[test]
fn silent_voices_keep_time_and_a_frame_allocates_nothing() {
    for launch in [headless(), Launch::new("test").scripted(true).set("audio.enabled", "false")] {
        let mut game = Game::new(launch, false);
        game.enter(bind_sounds);
        game.enter(play_theme);
        let frame = |game: &mut Game| {
            game.runtime.cx_mut().fire(Shot);
            game.steps(1);
        };
        (0..5).for_each(|_| frame(&mut game));
        let before = allocations();
        (0..120).for_each(|_| frame(&mut game));
        assert_eq!(allocations(), before);

        assert!(!game.runtime.cx().capabilities().sound);
        let audio = game.runtime.cx_mut().audio();
        assert!((4..=6).contains(&audio.voice_count()));
        assert!(audio.time(audio.music_voice()).unwrap() < 0.1);
    }
}

#[test]
fn volumes_are_saved_and_restored() {
    let mut game = Game::tapped();
    let saved = json!({"buses": {"music": {"volume": 0.5}, "speech": {"muted": true}, "old": {"volume": 0.25}}});
    game.runtime.cx_mut().settings_mut().set(OPTIONS, &saved).unwrap();
    game.enter(play_theme);
    assert_eq!(game.steps(1), [0.25; 2]);
    let audio = game.runtime.cx_mut().audio();
    let speech = audio.add_bus("speech", Bus::MASTER).unwrap();
    assert!(audio.is_muted(speech));

    audio.bus(Bus::EFFECTS).set_volume(0.75).set_gain(0.1);
    game.steps(40);
    game.runtime.cx_mut().audio().bus(Bus::MASTER).set_muted(true);
    let stored =
        |game: &mut Game| game.runtime.cx_mut().settings_mut().get::<Value>(OPTIONS).unwrap();
    assert_eq!(stored(&mut game)["buses"]["effects"]["volume"], 0.75);
    game.runtime.shutdown().unwrap();
    let level = |volume: f32, muted: bool| json!({"volume": volume, "muted": muted});
    let buses = json!({
        "effects": level(0.75, false),
        "master": level(1.0, true),
        "music": level(0.5, false),
        "old": level(0.25, false),
        "speech": level(1.0, true),
    });
    assert_eq!(stored(&mut game), json!({"version": 1, "buses": buses}));
}

#[test]
fn a_run_renders_to_a_wav_file_in_step_with_its_frames() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name: &str| {
        let path = folder.path().join(name);
        let mut game = Game::new(headless().set("audio.wav", path.to_str().unwrap()), false);
        game.enter(play_theme);
        game.steps(56);
        game.runtime.shutdown().unwrap();
        std::fs::read(path).unwrap()
    };
    let bytes = render("first.wav");
    let info = SoundInfo::decode(&bytes, "first.wav").unwrap();
    assert_eq!((info.rate, info.channels, info.frames), (48_000, 2, 48_000));
    assert_near(info.rms, 0.49, 0.01);
    assert!(bytes == render("second.wav"));

    let mut game = Game::new(headless().set("audio.wav", "no/such/folder.wav"), false);
    assert!(format!("{:#}", game.runtime.start().unwrap_err()).contains("no/such/folder.wav"));
}
