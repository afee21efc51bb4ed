//! Point lights with shadows. One of them follows the pointer.
use engine::prelude::*;

const CRATES: [Rect; 3] = [
    Rect::new(520.0, 300.0, 120.0, 120.0),
    Rect::new(1180.0, 620.0, 260.0, 70.0),
    Rect::new(900.0, 480.0, 80.0, 160.0),
];
const ROCK: [Vec2; 4] =
    [vec2(1250.0, 240.0), vec2(1400.0, 290.0), vec2(1360.0, 390.0), vec2(1230.0, 350.0)];

struct Cellar;

impl Module for Cellar {
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let time = cx.time().elapsed().as_secs_f32();
        let lamps = [
            (
                vec2(900.0, 540.0) + Vec2::from_angle(time * 0.5 + 2.0) * vec2(640.0, 380.0),
                Color::hex(0xffb060),
            ),
            (vec2(1100.0, 400.0 + time.sin() * 120.0), Color::hex(0x5090ff)),
            (cx.input().pointer(), Color::GRAY),
        ];

        g.clear(Color::hex(0x8b9bb4));
        for cell in IRect::new(0, 0, 16, 9).cells() {
            let slab = Rect::from_min_size(cell.as_vec2() * 120.0, Vec2::splat(120.0));
            g.rect(slab.expand(-3.0), Color::hex(0xc0cbdc)).rounded(6.0);
        }
        for rect in CRATES {
            g.rect(rect, Color::hex(0xb86f50));
        }
        g.polygon(&ROCK, Color::hex(0x5a6988));

        g.lights(Color::hex(0x181425), |lights| {
            for (position, color) in lamps {
                lights.point(position, 850.0, color);
            }
            for rect in CRATES {
                lights.block_rect(rect);
            }
            lights.block_polygon(&ROCK);
        });

        // Layers above the lights keep their own colours.
        for (position, _) in lamps {
            g.circle(position, 12.0, Color::WHITE).layer(1);
        }
    }
}

fn main() -> Result {
    App::new("Lights").run(Cellar)
}
