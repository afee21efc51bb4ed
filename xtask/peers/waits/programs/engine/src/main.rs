//! The first program: the arrow keys move a circle.
use engine::prelude::*;

#[derive(Default)]
struct Hello(Smooth); // a position that remembers the previous tick

impl Module for Hello {
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.0.advance(cx.input().direction() * 400.0 * cx.dt());
        Ok(())
    }
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.circle(vec2(960.0, 540.0) + self.0.at(cx.alpha()), 32.0, Color::GOLD);
        g.text("Move me", vec2(20.0, 20.0));
    }
}

fn main() -> Result {
    App::new("Hello").run(Hello::default())
}
