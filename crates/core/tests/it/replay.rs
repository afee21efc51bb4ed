use std::path::Path;
use std::time::Duration;

use engine_core::{Launch, ManualClock, Runtime, prelude::*};
use serde::{Deserialize, Serialize};

use crate::probe::acting;

#[derive(Serialize, Deserialize)]
struct Add(u64);

impl Command for Add {
    const NAME: &'static str = "add";
}

/// Takes in everything that can come from outside. `outside` stands for what differs between runs.
#[derive(Default)]
struct Game {
    outside: u64,
    total: u64,
    cheats_at: Option<u64>,
    panics_at: Option<u64>,
}

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.total = cx.journal_mut().observe("save", || self.outside)?;
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.total += cx.journal().entries::<Add>().map(|Add(amount)| amount).sum::<u64>();
        self.total = self.total * 3 % 1_000_003 + cx.rng("dice").range(1..=6);
        self.total += u64::from(self.cheats_at == Some(cx.tick()));
        assert_ne!(self.panics_at, Some(cx.tick()));
        if cx.tick() == 20 {
            let outside = self.outside;
            cx.start_job(move || Add(outside * 7));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        if cx.time().frames().is_multiple_of(9) {
            cx.submit(&Add(self.outside));
        }
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("total", &self.total);
    }
}

fn play(launch: Launch, game: Game) -> Result<Runtime> {
    let mut rt = Runtime::new(launch.headless(true));
    rt.add(game);
    rt.run(&mut ManualClock::default()).map(|()| rt)
}

fn record(file: &Path) -> Runtime {
    let launch = Launch::new("game").with_seed(5).record(file).stop_after(100);
    play(launch, Game { outside: 11, ..Game::default() }).unwrap()
}

fn replay(file: &Path) -> Result<Runtime> {
    play(Launch::new("game").replay(file), Game::default())
}

fn scratch() -> (tempfile::TempDir, std::path::PathBuf) {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("run.replay");
    (dir, file)
}

#[test]
fn a_replay_repeats_the_run_at_any_frame_rate_without_the_outside() {
    let (_dir, file) = scratch();
    let hash = record(&file).state_hash();
    for rate in ["30", "60", "144"] {
        let launch = Launch::new("game").replay(&file).set("loop.frame_rate", rate);
        let mut rt = play(launch, Game { outside: 99, ..Game::default() }).unwrap();
        assert_eq!((rt.cx().tick(), rt.state_hash()), (100, hash));
        assert_eq!(rt.report().count("allocations"), Some(0));
    }
}

#[test]
fn the_frozen_recording_still_plays() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/replay/v1/core.replay");
    assert_eq!(replay(&file).unwrap().cx().tick(), 100);
}

#[test]
fn a_changed_simulation_is_reported_with_tick_part_and_versions() {
    let (_dir, file) = scratch();
    record(&file);
    let launch = Launch::new("game").with_version("2").replay(&file);
    let error = play(launch, Game { cheats_at: Some(42), ..Game::default() }).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the replay differs from its recording at tick 42: the state differs in `Game total`; \
         the game's simulation has changed: it was recorded by version 0, and this is 2"
    );
}

#[test]
fn a_forged_command_fails_at_its_tick() {
    let (_dir, file) = scratch();
    record(&file);
    let mut bytes = std::fs::read(&file).unwrap();
    let mut frames = Vec::new();
    let mut at = 16;
    while at < bytes.len() {
        let length = u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        frames.push(at + 8..at + 8 + length);
        at += length + 12;
    }
    // The start-up comes first. Frame 45 submits, so tick 46 holds one entry of one byte.
    let tick = frames.into_iter().filter(|frame| bytes[frame.start] == 2).nth(1 + 46).unwrap();
    assert_eq!(bytes[tick.start + 10], 11);
    bytes[tick.start + 10] = 12;
    let crc = crc32fast::hash(&bytes[tick.clone()]).to_le_bytes();
    bytes[tick.end..tick.end + 4].copy_from_slice(&crc);
    std::fs::write(&file, bytes).unwrap();
    assert!(replay(&file).err().unwrap().to_string().contains("at tick 46:"));
}

#[test]
fn a_cut_recording_plays_its_whole_ticks_and_a_flipped_bit_is_noticed() {
    let (_dir, file) = scratch();
    record(&file);
    let (whole, mut most) = (std::fs::read(&file).unwrap(), 0);
    for at in (0..whole.len()).step_by(7) {
        std::fs::write(&file, &whole[..at]).unwrap();
        match replay(&file) {
            Ok(rt) => {
                assert!(rt.cx().tick() >= most);
                most = rt.cx().tick();
            }
            Err(error) => assert!(most == 0 && error.to_string().contains("recording"), "{error}"),
        }
        let mut damaged = whole.clone();
        damaged[at] ^= 16;
        std::fs::write(&file, damaged).unwrap();
        assert!(replay(&file).err().unwrap().to_string().contains("run.replay"));
    }
    assert_eq!(most, 100);
}

#[test]
fn ticks_reach_the_disk_while_the_game_runs_and_memory_stays_flat() {
    let (_dir, file) = scratch();
    let mut rt = Runtime::new(Launch::new("game").headless(true).record(&file));
    rt.add(Game::default());
    (0..100).for_each(|_| rt.step().unwrap());
    let before = engine_core::allocated_bytes();
    (0..40_000).for_each(|_| rt.step().unwrap());
    assert_eq!(engine_core::allocated_bytes(), before);
    let arrived = (0..100).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        replay(&file).is_ok_and(|replayed| replayed.cx().tick() == 40_100)
    });
    assert!(arrived);
}

#[test]
fn the_recording_of_a_panic_reproduces_it() {
    let (_dir, file) = scratch();
    for launch in [Launch::new("game").record(&file), Launch::new("game").replay(&file)] {
        let game = Game { panics_at: Some(30), ..Game::default() };
        let run = std::panic::AssertUnwindSafe(|| play(launch, game).is_ok());
        assert!(std::panic::catch_unwind(run).is_err());
    }
}

#[test]
fn another_games_recording_is_refused() {
    let (_dir, file) = scratch();
    record(&file);
    let error = play(Launch::new("chess").replay(&file), Game::default()).err().unwrap();
    assert!(error.to_string().ends_with("this is a recording of game, not of chess"));
}

#[test]
fn a_panicking_job_is_an_error() {
    let mut rt = Runtime::new(Launch::new("game").headless(true));
    rt.add(acting("activate", |cx| {
        cx.start_job::<Add>(|| panic!("no move"));
        Ok(())
    }));
    assert_eq!(rt.step().unwrap_err().to_string(), "the job that makes `add` panicked");
}

/// Holds every module back, as slow assets do.
struct Loading(bool);

impl Service for Loading {
    fn holds(&self, _: ModuleId) -> bool {
        self.0
    }
    fn settle(&mut self) -> Result {
        self.0 = false;
        Ok(())
    }
}

#[test]
fn a_replay_activates_a_module_at_the_tick_when_its_assets_came() {
    let (_dir, file) = scratch();
    let activated_at = |launch: Launch, ready_at: u64| {
        let mut rt = Runtime::new(launch);
        rt.cx_mut().provide(Loading(false)).unwrap();
        rt.add(acting("tick", move |cx| {
            cx.service_mut::<Loading>()?.0 = cx.tick() < ready_at;
            if cx.tick() == 2 {
                cx.add_child(Game::default());
            }
            Ok(())
        }));
        (0..20).find(|_| {
            rt.step().unwrap();
            rt.cx().find::<Game>().is_some_and(|id| rt.cx().is_active(id))
        })
    };
    assert_eq!(activated_at(Launch::new("game").record(&file), 9), Some(9));
    assert_eq!(activated_at(Launch::new("game").replay(&file), 0), Some(9));
    assert_eq!(activated_at(Launch::new("game").replay(&file), 15), Some(9));
    assert_eq!(activated_at(Launch::new("game").headless(true), 15), Some(2));
}

mod moved {
    pub(super) struct Game;

    impl engine_core::Module for Game {}
}

#[test]
fn a_replay_knows_a_waiting_module_whose_type_has_moved() {
    fn activated_at<M: Module>(launch: Launch, ready_at: u64, make: fn() -> M) -> Option<u64> {
        let mut rt = Runtime::new(launch);
        rt.cx_mut().provide(Loading(false)).unwrap();
        rt.add(acting("tick", move |cx| {
            cx.service_mut::<Loading>()?.0 = cx.tick() < ready_at;
            if cx.tick() == 2 {
                cx.add_child(make());
            }
            Ok(())
        }));
        (0..20).find(|_| {
            rt.step().unwrap();
            rt.cx().find::<M>().is_some_and(|id| rt.cx().is_active(id))
        })
    }
    struct Game;
    impl Module for Game {}

    let (_dir, file) = scratch();
    assert_eq!(activated_at(Launch::new("game").record(&file), 9, || Game), Some(9));
    assert_eq!(activated_at(Launch::new("game").replay(&file), 0, || moved::Game), Some(9));
}

#[test]
fn types_of_one_name_are_different_modules() {
    let mut rt = Runtime::new(Launch::new("game").headless(true));
    let ids = [rt.add(Game::default()), rt.add(moved::Game)];
    rt.start().unwrap();
    assert!(ids.iter().all(|&id| rt.cx().is_active(id)));
}

#[test]
fn a_read_of_another_type_is_reported_as_a_changed_simulation() {
    let (_dir, file) = scratch();
    record(&file);
    let mut rt = Runtime::new(Launch::new("game").with_version("2").replay(&file).headless(true));
    rt.add(acting("load", |cx| cx.journal_mut().observe("save", String::new).map(drop)));
    let error = rt.start().unwrap_err().to_string();
    let expected = "it reads `save` as another type than the recorded run did; the game's \
                    simulation has changed: it was recorded by version 0, and this is 2";
    assert!(error.ends_with(expected), "{error}");
}

#[test]
fn only_a_run_that_starts_replaces_an_older_recording() {
    let (_dir, file) = scratch();
    record(&file);
    assert!(play(Launch::new("game").record(&file).set("typo.key", "1"), Game::default()).is_err());
    assert_eq!(replay(&file).unwrap().cx().tick(), 100);
    let long = std::fs::metadata(&file).unwrap().len();
    play(Launch::new("game").record(&file).stop_after(3), Game::default()).unwrap();
    assert!(std::fs::metadata(&file).unwrap().len() < long / 4);
}

#[test]
fn a_tick_of_over_256_mib_is_refused_and_those_before_it_still_play() {
    let (_dir, file) = scratch();
    let run = |launch: Launch| {
        let mut rt = Runtime::new(launch.headless(true).stop_after(9));
        rt.add(acting("tick", |cx| {
            if cx.tick() == 3 {
                cx.journal_mut().observe("save", || "x".repeat(256 << 20))?;
            }
            Ok(())
        }));
        rt.run(&mut ManualClock::default()).map(|()| rt.cx().tick())
    };
    let error = run(Launch::new("game").record(&file)).unwrap_err().to_string();
    assert!(error.contains("run.replay") && error.contains("more than 256 MiB"), "{error}");
    assert_eq!(run(Launch::new("game").replay(&file)).unwrap(), 3);
}

#[test]
fn a_record_that_claims_over_256_mib_is_damage() {
    let (_dir, file) = scratch();
    record(&file);
    let whole = std::fs::read(&file).unwrap();
    // In place of the last frame: a length, one byte and two checksums.
    let ticks = &whole[..whole.len() - 13];
    let ending_in = |length: u32| {
        let length = length.to_le_bytes();
        let check = crc32fast::hash(&length).to_le_bytes();
        std::fs::write(&file, [ticks, &length, &check].concat()).unwrap();
        replay(&file).map(|rt| rt.cx().tick())
    };
    assert_eq!(ending_in(256 << 20).unwrap(), 100, "it was only cut short");
    assert!(ending_in((256 << 20) + 1).unwrap_err().to_string().contains("damaged at tick 100"));
}
