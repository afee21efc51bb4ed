//! Every shape, filled and outlined, and the three ways to blend.
use engine::prelude::*;

struct Shapes;

impl Module for Shapes {
    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let time = cx.time().elapsed().as_secs_f32();
        let [blue, pink, mint] = [0x0099db, 0xf6757a, 0x5ee9b5].map(Color::hex);
        let at = |column: u8, row: u8| {
            vec2(210.0, 190.0) + vec2(column.into(), row.into()) * vec2(300.0, 330.0)
        };
        let card = |center| Rect::from_center(center, vec2(220.0, 160.0));
        let star = |center: Vec2| -> [Vec2; 10] {
            std::array::from_fn(|i| {
                center + Vec2::from_angle(i as f32 * 0.628) * [115.0, 50.0][i % 2]
            })
        };
        g.clear(Color::hex(0x181425));

        g.rect(card(at(0, 0)), blue);
        g.rect(card(at(0, 1)), blue).outline(8.0).rotation(time * 0.3);
        g.rect(card(at(1, 0)), pink).rounded(36.0).gradient(blue);
        g.rect(card(at(1, 1)), pink).rounded(36.0).outline(8.0);
        g.circle(at(2, 0), 100.0, Color::GOLD);
        g.ellipse(at(2, 1), vec2(115.0, 70.0), Color::GOLD).outline(8.0);
        g.cone(at(3, 0), 100.0, 0.6..5.7, mint);
        g.cone(at(3, 1), 110.0, -2.4..0.3, mint).outline(8.0);
        g.polygon(&star(at(4, 0)), Color::ORANGE).rotation(time * 0.3);
        g.polygon(&star(at(4, 1)), Color::ORANGE).outline(8.0);
        g.arrow(at(5, 0) + vec2(-100.0, 70.0), at(5, 0) + vec2(100.0, -70.0), 18.0, Color::SKY);
        g.arc(at(5, 1), 90.0, time..time + 4.5, 20.0, Color::SKY);

        for index in 1..=12 {
            let turn = Vec2::from_angle(index as f32 * 0.524);
            g.line(
                at(0, 2) + turn * 30.0,
                at(0, 2) + turn * 125.0,
                index as f32 * 0.5,
                Color::WHITE,
            );
        }
        let wave =
            |i: usize| vec2(i as f32 * 10.0 - 100.0, (i as f32 * 0.3 + time * 2.0).sin() * 80.0);
        g.polyline(&std::array::from_fn::<_, 48, _>(|i| at(1, 2) + wave(i)), 6.0, mint);

        for (column, blend) in [(3, Blend::Alpha), (4, Blend::Add), (5, Blend::Multiply)] {
            g.rect(Rect::from_center(at(column, 2), Vec2::splat(260.0)), Color::GRAY).rounded(16.0);
            for (index, color) in [Color::RED, Color::GREEN, Color::BLUE].into_iter().enumerate() {
                let center = at(column, 2) + Vec2::from_angle(index as f32 * 2.094) * 45.0;
                g.circle(center, 70.0, color.with_alpha(0.6)).blend(blend);
            }
        }
    }
}

fn main() -> Result {
    App::new("Shapes").run(Shapes)
}
