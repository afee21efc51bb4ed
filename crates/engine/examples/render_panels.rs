//! Images that fill an area: a scrolling background, a nine-slice with a clip inside, and a mesh.
use engine::prelude::*;

#[derive(Default)]
struct Panels {
    checks: Handle<Image>,
    frame: Handle<Image>,
}

impl Module for Panels {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let checks = Image::from_fn(8, 8, |x, y| {
            if (x / 2 + y / 2) % 2 == 0 { Color::WHITE } else { Color::GRAY }.to_array()
        });
        let frame = Image::from_fn(9, 9, |x, y| {
            match (x.min(8 - x), y.min(8 - y)) {
                (0, 0) => Color::TRANSPARENT,
                (2, 2) | (0, _) | (_, 0) => Color::GOLD,
                _ => Color::hex(0x262b44),
            }
            .to_array()
        });
        self.checks = cx.assets_mut().insert("checks", checks);
        self.frame = cx.assets_mut().insert("frame", frame);
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let time = cx.time().elapsed().as_secs_f32();
        let screen = g.screen_rect();
        g.set_filter(Filter::Nearest);
        g.tiled(self.checks, screen)
            .scale(32.0)
            .scroll(vec2(40.0, 20.0) * time)
            .tint(Color::hex(0x3a4466));

        let panel = Rect::from_center(vec2(520.0, 540.0), vec2(640.0 + time.sin() * 120.0, 700.0));
        g.nine_slice(self.frame, panel, Insets::all(3)).scale(10.0);
        g.scope(|g| {
            g.clip(panel.expand(-50.0));
            g.translate(panel.min + vec2(50.0, -(time * 60.0) % 110.0));
            for row in 0..8 {
                let bar = Rect::new(0.0, row as f32 * 110.0, panel.width() - 100.0, 90.0);
                g.rect(bar, Color::hex(0x0099db)).rounded(20.0);
            }
        });

        // A flag: a strip of triangles, two corners for each of 32 steps along it.
        let vertices: [MeshVertex; 64] = std::array::from_fn(|index| {
            let uv = vec2((index / 2) as f32 / 31.0, (index % 2) as f32);
            let sway = vec2(0.0, (uv.x * 7.0 - time * 3.0).sin() * uv.x * 60.0);
            MeshVertex::textured(vec2(1120.0, 320.0) + uv * vec2(620.0, 420.0) + sway, uv)
        });
        let indices: [u32; 62 * 3] = std::array::from_fn(|index| (index / 3 + index % 3) as u32);
        g.mesh(&vertices, &indices).image(self.checks);
    }
}

fn main() -> Result {
    // With `expand`, a window of another shape shows more of the background instead of bars.
    App::new("Panels").set("render.scaling", "expand").run(Panels::default())
}
