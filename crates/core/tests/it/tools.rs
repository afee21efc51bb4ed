use std::time::Duration;

use engine_core::{BlackBox, Config, Launch, ManualClock, Runtime, allocated_bytes, prelude::*};
use serde::{Deserialize, Serialize};

const NAP: Duration = Duration::from_millis(2);

/// Sleeps and allocates twice in each tick, and allocates once in each picture.
struct Wasteful;

impl Module for Wasteful {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().numbered()
    }

    fn fixed_update(&mut self, _: &mut Cx) -> Result {
        std::thread::sleep(NAP);
        std::hint::black_box((Box::new(1), Box::new(2)));
        Ok(())
    }

    fn draw(&self, _: &Cx, _: &mut Canvas) {
        std::hint::black_box(Box::new(3));
    }
}

/// Its pump enters the wasteful modules, as the event bus does.
struct Caller;

impl Module for Caller {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.add_pump(|pump| {
            let owner = pump.find::<Wasteful>().and_then(|id| pump.owner_of(id));
            match owner.filter(|_| pump.stage() == Stage::Update) {
                Some(owner) => pump.enter_any(owner, |_, _| {
                    std::hint::black_box(Box::new(4));
                    Ok(())
                }),
                None => Ok(()),
            }
        });
        Ok(())
    }
}

#[test]
fn the_profile_charges_each_module_its_own_work_and_only_while_it_is_on() {
    let mut rt = Runtime::new(Launch::new("game"));
    rt.add(Caller);
    rt.add(Wasteful);
    rt.add(Wasteful);
    rt.step().unwrap();
    assert!(rt.report().get("modules").is_none());

    rt.cx_mut().profile_mut().set_enabled(true);
    (0..3).for_each(|_| rt.step().unwrap());
    let profile = rt.cx().profile();
    let wasteful = profile.module("Wasteful").unwrap();
    assert_eq!((profile.frames(), wasteful.last().allocations), (3, 7));
    assert!(wasteful.total().tick >= 6 * NAP && wasteful.total().allocations == 21);
    for other in ["Caller", "core"] {
        assert_eq!(profile.module(other).unwrap().total().allocations, 0, "{other}");
    }
    assert!(rt.report().get("modules").is_some());
}

#[derive(Serialize, Deserialize)]
struct Noise([u64; 16]);

impl Command for Noise {
    const NAME: &'static str = "noise";
}

#[derive(Default)]
struct Listener(u64);

impl Module for Listener {
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        cx.journal().entries().for_each(|Noise(noise)| self.0 = self.0.rotate_left(1) ^ noise[0]);
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        cx.submit(&Noise([!cx.time().frames(); 16]));
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("heard", &self.0);
    }
}

fn listening(launch: Launch, heard: u64) -> Runtime {
    let mut rt = Runtime::new(launch.headless(true));
    rt.add(Listener(heard));
    rt
}

#[test]
fn the_black_box_takes_no_memory_and_can_be_saved_again_and_again() {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("run.replay");
    let mut rt = listening(Launch::new("game").with_black_box(BlackBox::new(u64::MAX)), 0);
    // The second stretch goes round the ring to the writer twice.
    for (ticks, total) in [(100, 100), (12_000, 12_100)] {
        rt.step().unwrap();
        let before = allocated_bytes();
        (1..ticks).for_each(|_| rt.step().unwrap());
        assert_eq!((allocated_bytes(), rt.report().count("allocations")), (before, Some(0)));
        rt.cx_mut().save_replay(dir.path().join("absent/run.replay")).unwrap_err();
        rt.cx_mut().save_replay(&file).unwrap();
        let mut replay = listening(Launch::new("game").replay(&file), 0);
        replay.run(&mut ManualClock::default()).unwrap();
        assert_eq!((replay.cx().tick(), replay.state_hash()), (total, rt.state_hash()));
    }
}

#[test]
fn a_checked_black_box_names_a_difference_and_a_full_one_lets_the_game_go_on() {
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("run.replay");
    let black_box = BlackBox::new(1 << 20).checked(true);
    let mut rt = listening(Launch::new("game").with_black_box(black_box), 0);
    rt.step().unwrap();
    rt.cx_mut().save_replay(&file).unwrap();
    let error = listening(Launch::new("game").replay(&file), 1).step().unwrap_err();
    assert!(error.to_string().contains("`Listener heard`"), "{error}");

    (0..6000).for_each(|_| rt.step().unwrap());
    let error = rt.cx_mut().save_replay(&file).unwrap_err();
    assert!(error.to_string().contains("limit of 1 MiB"), "{error}");
}

#[test]
fn a_key_of_countless_parts_is_only_an_unknown_key() {
    let mut config = Config::default();
    config.set(&format!("loop{}", ".a".repeat(100_000)), "1");
    let error = Runtime::new(Launch::new("game").with_config(config)).start().unwrap_err();
    assert!(error.to_string().contains("unknown key `a`"));
}

#[test]
fn the_logs_tail_is_the_whole_lines_of_its_last_64_kib() {
    let mut rt = Runtime::new(Launch::new("game").headless(true));
    rt.add(engine_core::LogModule::default());
    rt.start().unwrap();
    (0..65).for_each(|line| engine_core::tracing::warn!("line {line:02} {:1010}", "."));
    let tail = engine_core::LogTail::default().read();
    assert!((62 << 10..=64 << 10).contains(&tail.len()), "{}", tail.len());
    assert!(
        tail.starts_with(" WARN line") && !tail.contains("line 00") && tail.contains("line 64")
    );
}
