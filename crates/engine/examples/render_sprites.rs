//! A sprite's options, sorting by y, and 20,000 particles. All of it shares a draw call.
use engine::prelude::*;

#[derive(Default)]
struct Sprites {
    tree: Handle<Image>,
    spark: Handle<Image>,
}

impl Module for Sprites {
    fn load(&mut self, cx: &mut Cx) -> Result {
        // A game would say `cx.load("tree.png")?`.
        let tree = Image::from_fn(16, 24, |x, y| {
            match (x.abs_diff(8), y) {
                (from_middle, ..18) if from_middle * 5 <= y * 2 => {
                    Color::hex(if x < 8 { 0x63c74d } else { 0x3e8948 })
                }
                (..2, 18..) => Color::hex(0x8f563b),
                _ => Color::TRANSPARENT,
            }
            .to_array()
        });
        let glow = |x, y| 1.0 - uvec2(x, y).as_vec2().distance(Vec2::splat(3.5)) / 4.0;
        let spark = Image::from_fn(8, 8, |x, y| Color::WHITE.with_alpha(glow(x, y)).to_array());
        self.tree = cx.assets_mut().insert("tree", tree);
        self.spark = cx.assets_mut().insert("spark", spark);
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let time = cx.time().elapsed().as_secs_f32();
        g.clear(Color::hex(0x181425));
        g.set_filter(Filter::Nearest);

        let place = |column: f32| vec2(240.0 + column * 290.0, 180.0);
        g.sprite(self.tree, place(0.0)).scale(8.0);
        g.sprite(self.tree, place(1.0)).scale(8.0).flip_x(true);
        g.sprite(self.tree, place(2.0)).scale(8.0).rotation(time);
        g.sprite(self.tree, place(3.0)).scale(8.0).tint(Color::ORANGE);
        g.sprite(self.tree, place(4.0)).scale(8.0).opacity(0.4);
        g.sprite(self.tree, place(5.0)).scale(8.0).source(IRect::new(0, 0, 16, 12));

        // Whichever stands lower hides the others, in any order of drawing.
        for index in 0..14 {
            let turn = Vec2::from_angle(time * 0.3 + index as f32 * 0.449);
            let feet = vec2(480.0, 800.0) + turn * vec2(300.0, 130.0);
            g.sprite(self.tree, feet).scale(9.0).pivot(vec2(0.5, 1.0)).sort_y(feet.y);
        }

        let particles = (0..20_000).map(|index| {
            let out = index as f32 / 20_000.0;
            let angle = (index % 3) as f32 * 2.094 + out * 5.0 + (index as f32).sin() * 0.5 - time;
            Particle {
                position: vec2(1400.0, 700.0) + Vec2::from_angle(angle) * out * 330.0,
                size: Vec2::splat(12.0),
                rotation: 0.0,
                color: Color::ORANGE.lerp(Color::hex(0x3060ff), out).with_alpha(0.25),
            }
        });
        g.sprites(self.spark, particles).blend(Blend::Add);
    }
}

fn main() -> Result {
    App::new("Sprites").run(Sprites::default())
}
