//! A target keeps what is drawn into it: one short line a frame adds up to a figure.
use engine::prelude::*;

const PAPER: Target = Target::new("paper", 800, 800);

struct Spirograph;

fn pen_at(time: f32) -> Vec2 {
    Vec2::splat(400.0)
        + Vec2::from_angle(time * 2.0) * 230.0
        + Vec2::from_angle(time * -7.5) * 150.0
}

impl Module for Spirograph {
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let time = cx.time().elapsed().as_secs_f32();
        let ink = Color::CYAN.lerp(Color::MAGENTA, time.sin() * 0.5 + 0.5);
        g.draw_to(PAPER, None, |g| {
            g.line(pen_at(time - cx.time().frame_dt()), pen_at(time), 4.0, ink);
        });

        g.clear(Color::hex(0x181425));
        g.sprite(PAPER, vec2(640.0, 540.0));
        g.sprite(PAPER, vec2(1450.0, 300.0)).scale(0.5).rotation(time);
        g.sprite(PAPER, vec2(1450.0, 780.0)).scale_xy(vec2(0.8, 0.4)).tint(Color::GOLD);
    }
}

fn main() -> Result {
    App::new("Targets").run(Spirograph)
}
