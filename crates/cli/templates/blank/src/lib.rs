//! A game is a module: a type whose hooks the engine calls.

use engine::prelude::*;

const TITLE: &str = "{{title}}";
/// What the game draws on, whatever the size of its window.
const SCREEN: Vec2 = vec2(1920.0, 1080.0);
/// In pixels a second.
const SPEED: f32 = 700.0;
const RADIUS: f32 = 44.0;

/// The game's name and defaults.
pub fn app() -> App {
    App::new(TITLE).version(env!("CARGO_PKG_VERSION"))
}

#[derive(Default)]
pub struct Game {
    /// From the middle of the screen. It remembers the previous tick, to be drawn between the two.
    pub ball: Smooth,
}

impl Module for Game {
    /// The rules, sixty times a second.
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let to = self.ball.position() + cx.input().direction() * SPEED * cx.dt();
        let room = SCREEN / 2.0 - RADIUS;
        self.ball.move_to(to.clamp(-room, room));
        Ok(())
    }

    /// What a replay must reproduce.
    fn state(&self, state: &mut StateHash) {
        state.add("ball", &self.ball.position());
    }

    /// The picture, once a frame.
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let ball = SCREEN / 2.0 + self.ball.at(cx.alpha());
        g.clear(Color::hex(0x181425));
        for row in 0..18_u8 {
            for column in 0..32_u8 {
                let dot = vec2(column.into(), row.into()) * 60.0 + 30.0;
                let light = (1.0 - dot.distance(ball) / 380.0).max(0.0);
                g.circle(dot, 3.0 + 9.0 * light, Color::hex(0x2e2a4a).lerp(Color::GOLD, light));
            }
        }
        g.circle(ball, RADIUS, Color::WHITE);
        g.text(TITLE, vec2(SCREEN.x / 2.0, 130.0)).size(96.0).centered();
        g.text("The arrows move. The code is in src/lib.rs.", vec2(SCREEN.x / 2.0, 960.0))
            .size(40.0)
            .centered();
    }
}
