//! A board that is drawn through a working set: between clicks nothing is rebuilt or uploaded.
use engine::prelude::*;

const CELL: f32 = 120.0;

#[derive(Clone)]
struct Stone {
    cell: IVec2,
    color: Color,
}

impl Drawable for Stone {
    fn draw(&self, g: &mut Renderer) {
        let center = (self.cell.as_vec2() + 0.5) * CELL;
        g.circle(center + 5.0, 48.0, Color::BLACK.with_alpha(0.3));
        g.circle(center, 48.0, self.color).gradient(self.color.lerp(Color::GRAY, 0.4));
    }
}

struct Board;

impl Module for Board {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let set = cx.working_set();
        set.put("board", |g: &mut Renderer| {
            for cell in IRect::new(0, 0, 16, 9).cells() {
                let square = Rect::from_min_size(cell.as_vec2() * CELL, Vec2::splat(CELL));
                g.rect(square.expand(-3.0), Color::hex(0xe4a672)).rounded(10.0);
            }
        });
        for (cell, color) in [(ivec2(7, 4), Color::BLACK), (ivec2(8, 4), Color::WHITE)] {
            set.put(cell, Stone { cell, color });
        }
        set.commit();
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(MouseButton::Left) {
            let cell = (cx.input().pointer() / CELL).floor().as_ivec2();
            let set = cx.working_set();
            // A click lays a black stone, turns a black one white, and takes a white one away.
            match set.get_mut::<Stone>(cell) {
                None => set.put(cell, Stone { cell, color: Color::BLACK }),
                Some(stone) if stone.color == Color::BLACK => stone.color = Color::WHITE,
                Some(_) => _ = set.remove(cell),
            }
            set.commit();
        }
        Ok(())
    }

    // Immediate drawing mixes freely with the set, and comes after it.
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let corner = (cx.input().pointer() / CELL).floor() * CELL;
        g.rect(Rect::from_min_size(corner, Vec2::splat(CELL)), Color::WHITE)
            .rounded(12.0)
            .outline(5.0);
    }
}

fn main() -> Result {
    App::new("Retained").run(Board)
}
