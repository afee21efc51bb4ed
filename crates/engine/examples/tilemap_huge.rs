//! A map of 4096x4096 cells, made in code. A frame costs only what is in view: fly with the arrow
//! keys while the camera zooms, and watch for seams.
use engine::prelude::*;
use engine::tilemap::Tileset;

const SIDE: u32 = 4096;

#[derive(Default)]
struct Islands {
    map: Handle<TileMap>,
    camera: Smooth,
}

impl Module for Islands {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.load::<Image>("maps/ground.png")?;
        let mut map = TileMap::new(UVec2::splat(SIDE), uvec2(8, 8));
        let set = Tileset::grid("ground", "maps/ground.png", uvec2(64, 16), uvec2(8, 8));
        let first = map.add_tileset(set)?;
        let [water, grass, sand] = [7, 11, 12].map(|index| Tile::new(first.id() + index));
        let ground = map.add_tile_layer("ground");
        map.fill(ground, map.cells(), water)?;

        let random = cx.rng("islands");
        for place in IRect::new(1, 1, 62, 62).cells() {
            let center = place * 64 + ivec2(random.range(-20..20), random.range(-20..20));
            let size = ivec2(random.range(10..40), random.range(10..30));
            for (tile, margin) in [(sand, 2), (grass, 0)] {
                for corner in [ivec2(6, 0), ivec2(2, 2), ivec2(0, 6)] {
                    map.fill(
                        ground,
                        IRect::from_center(center, size - corner).expand(margin),
                        tile,
                    )?;
                }
            }
        }
        self.camera = Smooth::new(map.bounds().center());
        self.map = cx.assets_mut().insert("islands", map);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.camera.advance(cx.input().direction() * 600.0 * cx.dt());
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some(map) = cx.assets().get(self.map) else { return };
        let zoom = 2.0 - 1.5 * (cx.time().elapsed().as_secs_f32() * 0.5).cos();
        g.set_camera(&Camera::new(self.camera.at(cx.alpha())).zoom(zoom));
        g.set_filter(Filter::Nearest);
        g.tilemap(map);
    }
}

fn main() -> Result {
    let app = App::new("Islands").data_dir("../../assets/examples");
    app.set("render.width", 1280).set("render.height", 720).run(Islands::default())
}
