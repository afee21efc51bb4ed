//! Split screen over an endless world, drawn in cached chunks, on a pixel-perfect canvas. The arrow
//! keys move the left camera; the right one turns and zooms.
use engine::prelude::*;

const CHUNK: f32 = 128.0;

#[derive(Default)]
struct Cameras {
    player: Smooth,
    tile: Handle<Image>,
}

impl Cameras {
    fn draw_world(&self, g: &mut Canvas, player: Vec2) {
        let visible = g.visible_rect();
        for chunk in
            Rect::from_min_max(visible.min / CHUNK, visible.max / CHUNK).round_out().cells()
        {
            // The closure runs when a chunk first comes into view. A new revision would run it again.
            g.cached(chunk, 0, chunk.as_vec2() * CHUNK, |g| {
                for cell in IRect::new(0, 0, 16, 16).cells() {
                    let at = (chunk * 16 + cell).as_vec2();
                    let height = (at.x * 0.35 + (at.y * 0.2).sin()).sin() + (at.y * 0.4).cos();
                    let color =
                        [0x0099db, 0xead4aa, 0x63c74d, 0x3e8948, 0x3e8948][(height + 2.0) as usize];
                    g.sprite(self.tile, cell.as_vec2() * 8.0).top_left().tint(Color::hex(color));
                }
            });
        }
        g.circle(player, 4.0, Color::hex(0xe43b44));
    }
}

impl Module for Cameras {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let tile = Image::from_fn(8, 8, |x, y| {
            Color::hex(if x == 7 || y == 7 { 0xdddddd } else { 0xffffff }).to_array()
        });
        self.tile = cx.assets_mut().insert("tile", tile);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.player.advance(cx.input().direction() * 90.0 * cx.dt());
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (player, time) = (self.player.at(cx.alpha()), cx.time().elapsed().as_secs_f32());
        let left = Camera::new(player).viewport(Camera::LEFT);
        let right = left.zoom(1.6 + time.sin() * 0.6).rotation(time * 0.2).viewport(Camera::RIGHT);
        for camera in [left, right] {
            g.set_camera(&camera);
            self.draw_world(g, player);
        }

        // The overlay has the window's pixels, so these are finer than the canvas.
        let pointed_at = left.screen_to_world(cx.input().pointer(), g.screen_rect());
        g.set_overlay(true);
        g.line(vec2(160.0, 0.0), vec2(160.0, 180.0), 1.5, Color::BLACK);
        g.set_camera(&right);
        g.circle(pointed_at, 6.0, Color::WHITE).outline(0.5);
    }
}

fn main() -> Result {
    let app = App::new("Cameras").set("render.width", 320).set("render.height", 180);
    app.set("render.scaling", "pixel_perfect").run(Cameras::default())
}
