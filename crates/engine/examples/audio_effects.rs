//! Sounds bound to events. The rules only say that the ball bounced; another module decides how
//! that sounds, so a server can run the same rules with no audio at all.

use std::f32::consts::TAU;

use engine::prelude::*;

const FLOOR: f32 = 900.0;
const RADIUS: f32 = 40.0;

struct Kicked;

struct Bounced {
    at: Vec2,
    speed: f32,
}

struct Ball {
    position: Vec2,
    velocity: Vec2,
}

impl Module for Ball {
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(Key::Space) {
            self.velocity.y = -1500.0;
            cx.fire(Kicked);
        }
        self.velocity.y += 2000.0 * cx.dt();
        self.position += self.velocity * cx.dt();
        if !(RADIUS..1920.0 - RADIUS).contains(&self.position.x) {
            self.velocity.x = self.velocity.x.copysign(960.0 - self.position.x);
        }
        if self.position.y > FLOOR - RADIUS {
            cx.fire(Bounced { at: self.position, speed: self.velocity.y });
            self.position.y = FLOOR - RADIUS;
            self.velocity.y *= -0.8;
        }
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x161a26));
        g.rect(Rect::new(0.0, FLOOR, 1920.0, 1080.0 - FLOOR), Color::hex(0x3a4466));
        g.circle(self.position, RADIUS, Color::GOLD);
        g.text("Space kicks the ball. Listen to where it lands, and how hard.", vec2(40.0, 40.0))
            .size(56.0);
    }
}

struct Sounds;

impl Module for Sounds {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        // A game would say `cx.load::<Sound>("knock.ogg")?`.
        let knock = cx.assets_mut().insert("knock", knock()?);
        cx.sound_on::<Kicked>(Play::new(knock).pitch(2.0).volume(0.5));
        cx.sound_on_with(move |&Bounced { at, speed }| {
            let force = speed / 2000.0;
            (force > 0.1).then(|| Play::new(knock).at(at).volume(force).pitch(1.5 - force.min(0.7)))
        });
        Ok(())
    }
}

fn knock() -> Result<Sound> {
    let times = (0..12_000).map(|frame| frame as f32 / 48_000.0);
    let samples: Vec<f32> = times.map(|t| (TAU * 260.0 * t).sin() * (-30.0 * t).exp()).collect();
    Ok(Sound::from_samples(48_000, 1, &samples)?)
}

fn main() -> Result {
    let ball = Ball { position: vec2(200.0, 200.0), velocity: vec2(500.0, 0.0) };
    App::new("Audio effects").with(Sounds).run(ball)
}
