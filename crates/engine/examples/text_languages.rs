//! One call draws any script: joined, ordered and wrapped by its own rules. The fonts here come
//! from the system; a game ships its own under `text.fallbacks`. The sentences are model-written.

use engine::prelude::*;

const SENTENCES: [(&str, &str); 6] = [
    ("Leave the cave within ", " seconds, then press Enter to go on."),
    ("Покиньте пещеру за ", " с и нажмите Enter, чтобы продолжить."),
    ("残り", "秒で洞窟を抜けて、Enterを押して続けてください。"),
    ("اخرج من الكهف خلال ", " ثانية، ثم اضغط Enter للمتابعة."),
    ("צאו מהמערה בתוך ", " שניות, ואז לחצו על Enter כדי להמשיך."),
    ("गुफा से ", " सेकंड में निकलें, फिर आगे बढ़ने के लिए Enter दबाएँ।"),
];

struct Languages;

impl Module for Languages {
    fn update(&mut self, cx: &mut Cx) -> Result {
        // Ideographs have different shapes in Japanese and Chinese. A game with translations needs
        // no such call: its text follows the player's language.
        cx.typesetter().set_language("ja");
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x232a3d));
        let left = 99 - cx.tick() / 60 % 89;
        for (index, (before, after)) in SENTENCES.into_iter().enumerate() {
            let corner =
                vec2(60.0, 45.0) + vec2((index % 2) as f32 * 920.0, (index / 2) as f32 * 340.0);
            let card = Rect::from_min_size(corner, vec2(880.0, 310.0));
            g.rect(card, Color::hex(0x10131c)).rounded(20.0);
            g.text(format_args!("{before}[color=gold]{left}[/color]{after}"), card.center())
                .markup()
                .size(54.0)
                .wrap(800.0)
                .anchor(Vec2::splat(0.5));
        }
    }
}

fn main() -> Result {
    App::new("Languages").run(Languages)
}
