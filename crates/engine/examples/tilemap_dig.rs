//! A Tiled map with parallax and animated water. The arrow keys move a mole that digs through all
//! but rock. Edit `maps/meadow.tmx` while it runs: the map reloads, and the tunnels stay.
use engine::prelude::*;

#[derive(Default)]
struct Dig {
    map: Handle<TileMap>,
    tunnels: TileEdits,
    mole: Smooth,
    gold: u32,
}

impl Module for Dig {
    fn load(&mut self, cx: &mut Cx) -> Result {
        self.map = cx.load("maps/meadow.tmx")?;
        self.tunnels = TileEdits::with_capacity(2048);
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let start = cx.assets().get(self.map).and_then(|map| map.object("start"));
        self.mole = Smooth::new(start.map_or(Vec2::ZERO, |start| start.position));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let Some(map) = cx.assets().get(self.map) else { return Ok(()) };
        let Some(ground) = map.layer_index("ground") else { return Ok(()) };
        let step = cx.input().direction() * 70.0 * cx.dt();
        let next = self.mole.position() + step;
        let cell = map.cell_at(ground, next);
        let class = map.tile(self.tunnels.tile(map, ground, cell)).map(|tile| &*tile.class);
        let blocked = class == Some("rock") || !map.bounds().contains(next);
        if class.is_some() && !blocked {
            self.gold += u32::from(class == Some("gold"));
            self.tunnels.set(ground, cell, Tile::EMPTY);
        }
        self.mole.advance(if blocked { Vec2::ZERO } else { step });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some(map) = cx.assets().get(self.map) else { return };
        let (mole, seconds) = (self.mole.at(cx.alpha()), cx.time().elapsed().as_secs_f64());
        let mut camera = Camera::new(mole);
        camera.keep_inside(map.bounds(), g.screen_rect());
        g.clear(map.background().unwrap_or(Color::BLACK));
        g.set_camera(&camera);

        // Two calls, so that the mole is behind the grass and under the water.
        let front = map.layer_index("front").unwrap_or(0);
        g.tilemap(map).layers(..front).edits(&self.tunnels);
        g.circle(mole, 3.5, Color::hex(0xf2a7b8));
        g.tilemap(map).layers(front..).time(seconds);

        g.clear_camera();
        g.text(format_args!("Gold: {}", self.gold), vec2(4.0, 4.0)).color(Color::hex(0x33221f));
    }
}

fn main() -> Result {
    let app = App::new("Dig").data_dir("../../assets/examples");
    let app = app.set("render.width", 320).set("render.height", 180);
    app.set("render.scaling", "pixel_perfect").run(Dig::default())
}
