//! Named actions: two players on one keyboard or two pads, prompts that follow the device, and a
//! pause that is read from the frame, since a paused game has no ticks.
use engine::prelude::*;

const DASH: Action = Action::new("dash");
const PAUSE: Action = Action::new("pause");
const COLORS: [Color; 2] = [Color::GOLD, Color::hex(0x5ad1e6)];

#[derive(Default)]
struct Runner {
    position: Smooth,
    boost: f32,
}

#[derive(Default)]
struct Tag([Runner; 2]);

impl Module for Tag {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let input = cx.input_mut();
        input.set_player_count(2);
        for (action, text, first, second, way) in [
            (Action::UP, "Up", Key::W, Key::Up, Way::Up),
            (Action::DOWN, "Down", Key::S, Key::Down, Way::Down),
            (Action::LEFT, "Left", Key::A, Key::Left, Way::Left),
            (Action::RIGHT, "Right", Key::D, Key::Right, Way::Right),
        ] {
            input
                .register(action, text)
                .bind(first)
                .bind_for(1, second)
                .bind_stick(Stick::Left, way);
        }
        input
            .register(DASH, "Dash")
            .bind(Key::Space)
            .bind_for(1, Key::Enter)
            .bind(PadButton::South);
        input.register(PAUSE, "Pause").bind(Key::P).bind(PadButton::Start);
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        for (player, runner) in self.0.iter_mut().enumerate() {
            runner.boost *= 0.9;
            if cx.input().player(player).pressed(DASH) {
                runner.boost = 1.0;
                cx.input_mut().rumble(player, Rumble::new(0.6, 0.12));
            }
            let speed = 400.0 + 1600.0 * runner.boost;
            runner.position.advance(cx.input().player(player).direction() * speed * cx.dt());
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        if cx.input().pressed(PAUSE) {
            let paused = cx.time().is_paused();
            cx.time_mut().set_paused(!paused);
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x161a26));
        for ((runner, color), x) in self.0.iter().zip(COLORS).zip([660.0, 1260.0]) {
            let at = vec2(x, 540.0) + runner.position.at(cx.alpha());
            g.circle(at, 48.0 + 40.0 * runner.boost, color.with_alpha(0.25));
            g.circle(at, 48.0, color);
        }
        let (dash, pause) = (cx.input().prompt(DASH), cx.input().prompt(PAUSE));
        g.text(format_args!("{dash} dashes, {pause} pauses"), vec2(60.0, 50.0)).size(44.0);
        g.text("Second player: arrows and Enter", vec2(60.0, 110.0)).size(44.0).color(COLORS[1]);
        if cx.time().is_paused() {
            g.text("Paused", vec2(960.0, 300.0)).size(120.0).centered();
        }
    }
}

fn main() -> Result {
    App::new("Input actions").run(Tag::default())
}
