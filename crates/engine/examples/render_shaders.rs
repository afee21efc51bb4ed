//! A shader on one draw, and a chain of two on the picture. Edit the files in
//! `assets/examples/shaders` while it runs. The software back end draws the scene without them.
use engine::prelude::*;

#[derive(Default)]
struct Shaders {
    flash: Handle<Shader>,
    ripple: Handle<Shader>,
    vignette: Handle<Shader>,
    ring: Handle<Image>,
}

impl Module for Shaders {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.flash = cx.load("shaders/flash.frag")?;
        self.ripple = cx.load("shaders/ripple.frag")?;
        self.vignette = cx.load("shaders/vignette.frag")?;
        let edge = |x, y| 14.0 - (uvec2(x, y).as_vec2().distance(Vec2::splat(63.5)) - 48.0).abs();
        let ring = Image::from_fn(128, 128, |x, y| Color::GOLD.with_alpha(edge(x, y)).to_array());
        self.ring = cx.assets_mut().insert("ring", ring);
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let time = cx.time().elapsed().as_secs_f32();
        g.rect(Rect::new(0.0, 0.0, 1920.0, 540.0), Color::hex(0x68386c))
            .gradient(Color::hex(0xf77622));
        g.rect(Rect::new(0.0, 540.0, 1920.0, 540.0), Color::hex(0x124e89));
        for index in 0..5 {
            let x = 360.0 + index as f32 * 300.0;
            let amount = (time * 3.0 + index as f32).sin().max(0.0);
            g.set_shader(self.flash, &[("color", Color::WHITE.into()), ("amount", amount.into())]);
            g.sprite(self.ring, vec2(x, 380.0)).scale(2.0);
            g.sprite(self.ring, vec2(x, 700.0)).scale(2.0).opacity(0.5);
        }
        g.clear_shader();

        g.post_process(self.ripple, &[("time", time.into())]);
        g.post_process(self.vignette, &[]);

        // A higher layer is drawn after the effects, untouched.
        g.rect(Rect::new(40.0, 1000.0, 500.0, 36.0), Color::hex(0x63c74d)).rounded(18.0).layer(1);
    }
}

fn main() -> Result {
    App::new("Shaders").data_dir("../../assets/examples").run(Shaders::default())
}
