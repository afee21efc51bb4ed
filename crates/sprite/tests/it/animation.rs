use std::time::Duration;

use engine_core::codec::{from_yaml, to_yaml};
use engine_resource::Handle;
use engine_sprite::{Animation, Clip, Grid, Looping, PlayOrder, SpriteSheet};
use glam::uvec2;

fn sheet(clip: Clip) -> SpriteSheet {
    Grid::new(8, 8).sheet(Handle::NONE, uvec2(64, 8)).unwrap().with_clip(clip).unwrap()
}

/// The frame at each tenth of a second, with `.` once the animation is over.
fn played(sheet: &SpriteSheet, mut animation: Animation) -> String {
    let mut seen = String::new();
    for _ in 0..10 {
        seen += &animation.frame(sheet).unwrap().to_string();
        seen += if animation.is_finished(sheet) { "." } else { "" };
        animation.advance(0.1);
    }
    seen
}

#[test]
fn each_order_and_repeat_count_plays_as_in_aseprite() {
    for (order, repeat, expected) in [
        (PlayOrder::Forward, 0, "1231231231"),
        (PlayOrder::Reverse, 0, "3213213213"),
        (PlayOrder::PingPong, 0, "1232123212"),
        (PlayOrder::PingPongReverse, 0, "3212321232"),
        (PlayOrder::Forward, 2, "1231233.3.3.3."),
        (PlayOrder::PingPong, 1, "1233.3.3.3.3.3.3."),
        (PlayOrder::PingPong, 2, "123211.1.1.1.1."),
        (PlayOrder::PingPong, 3, "12321233.3.3."),
    ] {
        let sheet = sheet(Clip::new("a", 1..4).with_order(order).with_repeat(repeat));
        assert_eq!(played(&sheet, Animation::new("a")), expected, "{order:?} {repeat}");
    }
}

#[test]
fn an_animation_can_overrule_the_sheet() {
    let bounce = sheet(Clip::new("a", 1..4).with_order(PlayOrder::PingPong));
    assert_eq!(played(&bounce, Animation::once("a")), "123211.1.1.1.1.");
    let mut looped = Animation::new("a");
    (looped.looping, looped.speed) = (Looping::Always, 2.0);
    assert_eq!(played(&sheet(Clip::new("a", 1..4).with_repeat(1)), looped), "1321321321");
    let single = sheet(Clip::new("a", [5]).with_order(PlayOrder::PingPong));
    assert_eq!(played(&single, Animation::new("a")), "5555555555");
    assert_eq!(played(&single, Animation::default()), "0123456701");
}

#[test]
fn sixty_ticks_a_second_change_frames_on_time() {
    let sheet = sheet(Clip::new("a", 0..8).with_frame_duration(Duration::from_millis(50)));
    let mut animation = Animation::new("a");
    for tick in 0..600 {
        assert_eq!(animation.frame(&sheet), Some(tick / 3 % 8));
        animation.play("a");
        animation.advance(1.0 / 60.0);
    }
    animation.advance(f32::NAN);
    animation.play("gone");
    assert_eq!(animation.elapsed(), Duration::ZERO);
    assert!(animation.frame(&sheet).is_none() && animation.is_finished(&sheet));
}

#[test]
fn a_long_name_survives_yaml_and_finds_only_its_clip() {
    let name = "héros/très_longue_marche_à_pied_nord";
    let sheet = sheet(Clip::new(name, 3..5));
    let mut animation: Animation = from_yaml(format!("clip: {name}").as_bytes(), "a").unwrap();
    animation.advance(0.1);
    let copy: Animation = from_yaml(to_yaml(&animation).unwrap().as_bytes(), "a").unwrap();
    assert_eq!((copy, copy.frame(&sheet)), (animation, Some(4)));
    assert_eq!(Animation::new(&name.replace("nord", "est")).frame(&sheet), None);
}
