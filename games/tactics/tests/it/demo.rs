use crate::DATA;
use crate::support::session;

#[test]
fn the_demo_plays_and_its_recording_replays_in_another_language_and_size() {
    let session = session();
    let mut play = session.command("--headless --ticks 3200 --record demo.replay --input");
    let played = session.run(play.arg(format!("{DATA}/demo.yaml"))).unwrap();
    assert_eq!((&played["round"], &played["kills"]), (&5.into(), &3.into()), "{played}");

    let flags =
        "--headless --replay demo.replay --set i18n.language=ar --set window.size=[800,600]";
    let replayed = session.run(&mut session.command(flags)).unwrap();
    for figure in ["ticks", "state_hash", "round", "kills"] {
        assert_eq!(replayed[figure], played[figure], "{figure}");
    }
}
