//! What a text can look like. The counters and the pulsing title change in every frame, and none
//! of them is laid out again.

use engine::prelude::*;

const INK: Color = Color::hex(0x10131c);
const BODY: TextStyle = TextStyle::new().size(40.0).color(Color::hex(0xd5dcea));

#[derive(Default)]
struct Styles {
    ticks: u32,
}

impl Module for Styles {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let coin = Image::from_fn(64, 64, |x, y| {
            let distance = vec2(x as f32, y as f32).distance(Vec2::splat(31.5));
            let color = if distance > 23.0 { Color::ORANGE } else { Color::GOLD };
            color.with_alpha((31.5 - distance).clamp(0.0, 1.0)).to_array()
        });
        let coin = cx.assets_mut().insert("coin", coin);
        cx.typesetter().set_icon("coin", coin, Vec2::splat(0.9));
        cx.typesetter().set_color("rare", Color::hex(0xc792ff));
        Ok(())
    }

    fn fixed_update(&mut self, _: &mut Cx) -> Result {
        self.ticks += 1;
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x232a3d));
        let seconds = self.ticks as f32 / 60.0;
        g.text(format_args!("Time {seconds:.2}"), vec2(60.0, 40.0)).style(&BODY);
        g.text(format_args!("Score {}", self.ticks * 37), vec2(1860.0, 40.0))
            .style(&BODY)
            .top_right();
        g.text("Level up!", vec2(960.0, 240.0))
            .size(150.0 + 8.0 * (3.0 * seconds).sin())
            .bold()
            .centered()
            .color(Color::GOLD)
            .outline(6.0, INK)
            .shadow(vec2(0.0, 10.0), INK);

        // A name that a player typed stays text, whatever it holds.
        let buyer = Escaped("[b]Mallory");
        g.text(
            format_args!(
                "{buyer} buys a [color=rare][b]Moon Blade[/b][/color] for [icon=coin] 250"
            ),
            vec2(960.0, 470.0),
        )
        .size(56.0)
        .markup()
        .centered();

        let story = "Lines break at the wrap width, and stand where the alignment says.";
        for (left, align) in
            [(120.0, TextAlign::Start), (710.0, TextAlign::Center), (1300.0, TextAlign::End)]
        {
            g.rect(Rect::new(left - 30.0, 640.0, 560.0, 280.0), INK).rounded(20.0);
            g.text(story, vec2(left, 780.0))
                .style(&BODY)
                .wrap(500.0)
                .align(align)
                .anchor(vec2(0.0, 0.5));
        }
    }
}

fn main() -> Result {
    App::new("Text styles").run(Styles::default())
}
