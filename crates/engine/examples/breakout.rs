//! Breakout, which `docs/tutorial.md` builds step by step.
use engine::prelude::*;

const SERVE: Action = Action::new("serve");
const FIELD: Rect = Rect::new(300.0, 110.0, 1320.0, 1000.0);
const PADDLE: Vec2 = vec2(190.0, 26.0);
const RADIUS: f32 = 13.0;
const FIERY: u32 = 5; // after this many bricks, the ball burns through the next ones

#[derive(Default)]
struct Game {
    paddle: Smooth,
    ball: Smooth,
    heading: Vec2, // zero while the ball waits on the paddle
    bricks: Vec<(Rect, Color)>,
    level: i32,
    lost: u32,
    combo: u32,
    score: u32,
}

struct Hit(Vec2, Color, u32); // the place, the colour and the combo
struct GameOver(u32);

impl Module for Game {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.input_mut().register(SERVE, "Serve").bind(Key::Space).bind(PadButton::South);
        self.paddle = Smooth::new(vec2(960.0, 1010.0));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let to = self.paddle.position() + cx.input().direction() * Vec2::X * 1200.0 * cx.dt();
        self.paddle.move_to(FIELD.expand(-PADDLE.x / 2.0).closest_point(to));
        if self.bricks.is_empty() {
            (self.level, self.heading, self.combo) = (self.level + 1, Vec2::ZERO, 0);
            let is_brick = |cell: &IVec2| ((cell.x - 5).abs() * self.level + cell.y) % 7 != 6;
            for cell in IRect::new(0, 0, 11, 7).cells().filter(is_brick) {
                let center = vec2(400.0, 260.0) + cell.as_vec2() * vec2(112.0, 46.0);
                let color = Color::hsv((cell.y - self.level) as f32 * 0.09, 0.65, 1.0);
                self.bricks.push((Rect::from_center(center, vec2(104.0, 38.0)), color));
            }
        }
        if self.heading == Vec2::ZERO {
            self.ball.move_to(self.paddle.position() - vec2(0.0, 30.0));
            if cx.input().pressed(SERVE) {
                self.heading = vec2(cx.rng("serve").range(-0.6..0.6), -1.0).normalize();
            }
        } else {
            self.fly(cx);
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x0b0d1a));
        g.rect(FIELD, Color::hex(0x232851)).gradient(Color::hex(0x10122a)).rounded(20.0);
        for &(brick, color) in &self.bricks {
            g.rect(brick, color).gradient(color.lerp(Color::BLACK, 0.3)).rounded(8.0);
        }
        g.rect(Rect::from_center(self.paddle.at(cx.alpha()), PADDLE), Color::SKY).rounded(13.0);
        let color = if self.combo >= FIERY { Color::ORANGE } else { Color::WHITE };
        for age in (0..16).map(|step| step as f32 / 16.0) {
            let at = self.ball.at(cx.alpha()) - self.heading * age * 90.0;
            g.circle(at, RADIUS * (1.0 - age), color.with_alpha(1.0 / (1.0 + age * 24.0)));
        }
        g.text(format_args!("Score {}", self.score), vec2(310.0, 30.0)).size(48.0);
        g.text(format_args!("Balls {}", 3 - self.lost), vec2(1610.0, 30.0)).size(48.0).top_right();
        if self.heading == Vec2::ZERO {
            g.text(format_args!("Press {}", cx.input().prompt(SERVE)), FIELD.center()).centered();
        }
    }

    fn state(&self, state: &mut StateHash) {
        state.add("game", &(self.paddle, self.ball, &self.bricks, self.lost, self.score));
    }
}

impl Game {
    fn fly(&mut self, cx: &mut Cx) {
        let speed = (720.0 + self.score as f32 * 0.04).min(1400.0);
        self.ball.advance(self.heading * speed * cx.dt());
        let (ball, paddle) = (Circle::new(self.ball.position(), RADIUS), self.paddle.position());
        let mut push = FIELD.expand(-RADIUS).closest_point(ball.center) - ball.center;
        let touched = |(brick, _): &mut (Rect, Color)| ball.touches_rect(*brick);
        if let Some((brick, color)) = self.bricks.extract_if(.., touched).next() {
            push += ball.push_out_of(brick).filter(|_| self.combo < FIERY).unwrap_or_default();
            self.combo += 1;
            self.score += 10 * self.combo;
            cx.fire(Hit(brick.center(), color, self.combo));
        }
        if ball.bounds().max.y > FIELD.max.y {
            (self.lost, self.heading, self.combo) = (self.lost + 1, Vec2::ZERO, 0);
            if self.lost == 3 {
                cx.fire(GameOver(self.score));
                *self = Self { paddle: self.paddle, ball: self.ball, ..Self::default() };
            }
        } else if self.heading.y > 0.0 && ball.touches_rect(Rect::from_center(paddle, PADDLE)) {
            self.heading = vec2((ball.center.x - paddle.x) / 70.0, -1.0).normalize();
            self.combo = if self.combo > FIERY { 0 } else { self.combo };
            cx.fire(Hit(ball.center, Color::SKY, 0));
        } else if push != Vec2::ZERO {
            let axis = push.abs().max_position();
            self.heading[axis] = self.heading[axis].copysign(push[axis]);
        }
    }
}

struct Effects;

impl Module for Effects {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let sparks = ParticleEffect::new().count(28).speed(80.0..480.0).gravity(vec2(0.0, 900.0));
        let sparks = cx.assets_mut().insert("sparks", sparks.size([16.0, 4.0]).spin(-9.0..9.0));
        let beep = Sound::beep(220.0, 0.2);
        cx.on(move |_, cx, &Hit(at, color, combo)| {
            cx.fire(Burst::new(sparks, at).tint(color));
            cx.audio().play(Play::new(&beep).pitch(1.0 + combo as f32 * 0.125));
            Ok(())
        });
        cx.sound_on::<GameOver>(&Sound::beep(82.0, 1.2));
        Ok(())
    }
}

struct Best(u32);

impl Module for Best {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.0 = cx.storage().load_or_default("best")?;
        cx.on(|best, cx, &GameOver(score)| {
            best.0 = best.0.max(score);
            cx.storage().save("best", &best.0)
        });
        Ok(())
    }

    fn draw(&self, _: &Cx, g: &mut Canvas) {
        g.text(format_args!("Best {}", self.0), vec2(960.0, 62.0)).color(Color::GOLD).centered();
    }
}

fn main() -> Result {
    let pause = PauseMenu::new().options(OptionsMenu::new()).quit();
    App::new("Breakout").with(Effects).with(Best(0)).with(pause).run(Game::default())
}

#[cfg(test)]
#[path = "../tests/examples/breakout.rs"]
mod tests;
