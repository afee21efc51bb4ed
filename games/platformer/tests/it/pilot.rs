//! Plays a route from `tests/routes` with the keyboard alone. Places are in tiles.
//!
//! `run X` walks or falls to a column, hopping at creatures; `jump X` leaps for one, until it lands
//! or bounces; `climb Y` takes a ladder to a row; `lift X Y` waits for a lift to be there; `wait N`
//! lets ticks pass.

use engine::scene::{Enemy, Route};
use engine::{Harness, prelude::*};
use platformer::Hazard;

use crate::{FOLDER, attempt, feet, fox};

const KEYS: [(Key, &str); 5] = [
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Space, "Space"),
];

/// Returns the presses, as entries of an input script.
pub(crate) fn fly(game: &mut Harness, level: &str) -> String {
    let route = std::fs::read_to_string(format!("{FOLDER}/tests/routes/{level}.txt")).unwrap();
    let mut pilot = Pilot { game, since: [None; 5], script: String::new() };
    for step in route.lines().filter(|line| !line.starts_with('#')).flat_map(|it| it.split(',')) {
        let mut words = step.split_whitespace();
        let verb = words.next().unwrap();
        let numbers: Vec<f32> = words.map(|word| word.parse().unwrap()).collect();
        let done = (0..900).any(|tick| pilot.step(verb, &numbers, tick));
        let now = attempt(pilot.game);
        println!(
            "{step}: at {:.1}, {} hearts",
            feet(pilot.game) / 16.0 - vec2(0.5, 0.0),
            now.hearts
        );
        assert!(done && now.falls == 0, "{level}: `{step}` failed");
    }
    pilot.hold([false; 5]);
    pilot.script
}

struct Pilot<'a> {
    game: &'a mut Harness,
    since: [Option<u64>; 5],
    script: String,
}

impl Pilot<'_> {
    /// Plays one tick, unless the step is done.
    fn step(&mut self, verb: &str, numbers: &[f32], tick: u32) -> bool {
        let (world, at) = (self.game.cx().world(), feet(self.game));
        let speed = world.get::<Velocity>(fox(self.game)).unwrap().linear;
        let stands = world.get::<Character>(fox(self.game)).unwrap().on_floor();
        let way = numbers[0] * 16.0 + 8.0 - at.x;
        let aim = way - speed.x * speed.x.abs() / 1800.0;
        let steer = |jump: bool| [aim < -1.5, aim > 1.5, false, false, jump];
        let rises = self.since[4].is_some() && speed.y < 0.0;
        let (done, keys) = match verb {
            "run" => {
                let threat = world.read::<(&Transform, &Hazard, &Enemy)>().any(|(place, ..)| {
                    let ahead = (place.position - at) * vec2(way.signum(), 1.0);
                    (0.0..32.0).contains(&ahead.x) && ahead.y.abs() < 16.0
                });
                (way.abs() < 4.0 && stands, steer(rises || threat && stands))
            }
            "jump" => (tick > 1 && (stands || speed.y < -400.0), steer(tick == 0 || rises)),
            "climb" => {
                let down = numbers[0] * 16.0 - 1.0 - at.y;
                (down.abs() < 1.0, [false, false, down < 0.0, down > 0.0, false])
            }
            "lift" => {
                let stop = vec2(numbers[0], numbers[1]) * 16.0 + vec2(8.0, 4.0);
                let mut lifts = world.read::<(&Transform, &Route)>();
                (lifts.any(|(place, _)| place.position.distance(stop) < 1.0), [false; 5])
            }
            "wait" => (tick as f32 >= numbers[0], [false; 5]),
            _ => panic!("`{verb}` is no step"),
        };
        let is_over = done || attempt(self.game).won || attempt(self.game).falls > 0;
        if !is_over {
            self.hold(keys);
        }
        is_over
    }

    fn hold(&mut self, keys: [bool; 5]) {
        let tick = self.game.cx().tick();
        for (((key, name), since), held) in KEYS.into_iter().zip(&mut self.since).zip(keys) {
            if held && since.is_none() {
                self.game.input().press(key);
                *since = Some(tick);
            } else if let Some(from) = since.take_if(|_| !held) {
                self.game.input().release(key);
                self.script +=
                    &format!("  - {{ tick: {from}, key: {name}, hold: {} }}\n", tick - from);
            }
        }
        self.game.ticks(1).unwrap();
    }
}
