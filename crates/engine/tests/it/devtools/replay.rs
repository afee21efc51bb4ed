use super::*;

/// Records 200 ticks of digging, and gives the hash after each number of ticks.
pub(super) fn record(file: &str) -> Vec<u64> {
    let mut game = start(&["--record", file, "--seed", "9", "--set", "render.enabled=false"]);
    game.input().press(Key::Space);
    let mut hashes = vec![game.state_hash()];
    for _ in 0..200 {
        game.ticks(1).unwrap();
        hashes.push(game.state_hash());
    }
    hashes
}

#[test]
fn seeking_lands_on_the_recorded_state_and_a_held_replay_stays_there() {
    let (_dir, file) = scratch();
    let hashes = record(&file);
    let mut replay = start(&["--replay", &file, "--seek", "50"]);
    assert_eq!((replay.cx().replay().unwrap().ticks(), replay.state_hash()), (200, hashes[50]));
    replay.console("pause").unwrap();
    replay.console("seek +20").unwrap();
    replay.ticks(30).unwrap();
    assert_eq!(replay.state_hash(), hashes[70]);
    assert!(replay.seek(3).unwrap_err().to_string().contains("--seek 3"));
    replay.seek(9999).unwrap();
    assert_eq!((replay.is_running(), replay.state_hash()), (true, hashes[200]));
}

#[test]
fn a_divergence_names_its_first_tick_and_the_component() {
    let (_dir, file) = scratch();
    record(&file);
    let changed = Walker { slips_at: Some(77), ..Walker::default() };
    let error = app(&["--replay", &file, "--seek", "200"]).harness(changed).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the replay differs from its recording at tick 77: the state differs in `World Gold`; \
         the game's simulation has changed, or is not deterministic"
    );
}

#[test]
fn a_seek_starts_no_passing_sounds() {
    struct Beeper(Sound);

    impl Module for Beeper {
        fn fixed_update(&mut self, cx: &mut Cx) -> Result {
            cx.audio().play(&self.0);
            Ok(())
        }
    }

    let (_dir, file) = scratch();
    let beeper = || Beeper(Sound::beep(440.0, 5.0));
    app(&["--record", &file]).harness(beeper()).unwrap().ticks(12).unwrap();
    let mut replay = app(&["--replay", &file, "--seek", "10"]).harness(beeper()).unwrap();
    replay.ticks(2).unwrap();
    assert_eq!(replay.cx_mut().audio().voice_count(), 2);
}
