//! The boss: three phases, each faster than the one before.

use engine::prelude::*;

use super::enemy::{Turn, wave};
use super::{Enemy, FIELD};

const EYE: Vec2 = vec2(-18.0, 0.0);
const CANNONS: [Vec2; 2] = [vec2(-32.0, -22.0), vec2(-32.0, 22.0)];
const ARRIVAL: u32 = 150;

pub(super) fn steer(boss: &Enemy, turn: &mut Turn) -> Vec2 {
    let Some(age) = boss.age.checked_sub(ARRIVAL) else {
        return (vec2(FIELD.x - 76.0, FIELD.y / 2.0) - turn.at) * 1.6;
    };
    let phase = 3 - (u32::from(boss.health) * 3).div_ceil(boss.full_health.into());
    let (beat, speed) = (age % 240, boss.speed);

    if beat < 120 && beat.is_multiple_of(if phase == 0 { 60 } else { 40 }) {
        for step in -2..=2i8 {
            turn.fire(EYE, Vec2::from_angle(f32::from(step) * 0.26).rotate(turn.aim) * speed);
        }
    }
    if (140..200).contains(&beat) && beat.is_multiple_of(10) {
        for cannon in CANNONS {
            turn.fire(cannon, vec2(-speed * 1.7, 0.0));
        }
    }
    if phase == 2 && beat >= 120 && beat.is_multiple_of(6) {
        let angle = wave(age, 90) * 1.1 + turn.rng.range(-0.05..0.05);
        turn.fire(EYE, Vec2::from_angle(angle).rotate(vec2(-speed * 0.8, 0.0)));
    }
    vec2(wave(age + 100, 400) * 12.0, wave(age, 330) * 72.0)
}
