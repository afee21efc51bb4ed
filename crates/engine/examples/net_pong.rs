//! Pong for two, online. One runs it with no flags and hosts; the other adds `--connect HOST`.
//! The server moves the ball, and each player's own paddle answers at once.
//! Try it on a bad link with `--set net.link.delay_ms=40 --set net.link.loss=0.05`.
use engine::prelude::*;
use serde::{Deserialize, Serialize};

const FIELD: Vec2 = vec2(1920.0, 1080.0);
const PADDLE: Vec2 = vec2(26.0, 190.0);
const RADIUS: f32 = 16.0;
const COLORS: [Color; 2] = [Color::hex(0xffc94d), Color::hex(0x5ccfff)];
const TO_WIN: u32 = 7;

#[derive(Clone, Serialize, Deserialize)]
struct Ball;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Score([u32; 2]);

#[derive(Serialize, Deserialize)]
struct Hit {
    at: Vec2,
    seat: u8,
    is_goal: bool,
}

/// What both ends agree on.
fn protocol() -> Protocol {
    let protocol = Protocol::new(steer).seats(2).transform(0.25).component::<Ball>("ball");
    protocol.singleton::<Score>("score").event::<Hit>("hit")
}

/// Runs on the server, and ahead of it on the paddle's own client.
fn steer(step: &mut Step, push: &f32) {
    if let Some(Transform { position, .. }) = step.get::<&mut Transform>() {
        let y = position.y + push.clamp(-1.0, 1.0) * 16.0;
        position.y = y.clamp(PADDLE.y / 2.0, FIELD.y - PADDLE.y / 2.0);
    }
}

/// Runs only on the server.
#[derive(Default)]
struct Rules {
    ticks_to_serve: u32,
}

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().spawn((Ball, Transform::at(FIELD / 2.0), Velocity::new(vec2(700.0, 0.0))));
        cx.on(|rules, cx, &PlayerJoined { seat, .. }| {
            let x = if seat == 0 { 80.0 } else { FIELD.x - 80.0 };
            cx.world_mut().spawn((Controlled(seat), Transform::at(vec2(x, FIELD.y / 2.0))));
            cx.world_mut().set_singleton(Score::default());
            rules.ticks_to_serve = 60;
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.ticks_to_serve = self.ticks_to_serve.saturating_sub(1);
        if self.ticks_to_serve > 0 || cx.players().roster().present() < 2 {
            return Ok(());
        }
        let (world, events, random) = cx.services::<(&mut World, &mut Events, &mut Random)>()?;
        let mut paddles = [Vec2::ZERO; 2];
        for (&Controlled(seat), at) in world.read::<(&Controlled, &Transform)>() {
            paddles[usize::from(seat)] = at.position;
        }
        let old = world.singleton().filter(|Score(points)| !points.contains(&TO_WIN));
        let Score(mut points) = old.copied().unwrap_or_default();
        for (Ball, at, speed) in world.query::<(&Ball, &mut Transform, &mut Velocity)>() {
            let (at, speed) = (&mut at.position, &mut speed.linear);
            *at += *speed * Time::TICK;
            if at.y < RADIUS || at.y > FIELD.y - RADIUS {
                speed.y = speed.y.copysign(FIELD.y / 2.0 - at.y);
            }
            let seat = u8::from(speed.x > 0.0);
            let paddle = paddles[usize::from(seat)];
            if Circle::new(*at, RADIUS).touches_rect(Rect::from_center(paddle, PADDLE)) {
                *speed = vec2((-speed.x * 1.07).clamp(-1800.0, 1800.0), (at.y - paddle.y) * 7.0);
                events.fire(Hit { at: *at, seat, is_goal: false });
            } else if !(0.0..FIELD.x).contains(&at.x) {
                events.fire(Hit { at: *at, seat: 1 - seat, is_goal: true });
                points[usize::from(1 - seat)] += 1;
                self.ticks_to_serve = if points.contains(&TO_WIN) { 240 } else { 60 };
                let slant = random.stream("serve").range(-350.0..350.0);
                (*at, *speed) = (FIELD / 2.0, vec2(700_f32.copysign(speed.x), slant));
            }
        }
        *world.singleton_or_default() = Score(points);
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Options {
    connect: Option<String>,
}

impl ConfigSection for Options {
    const NAME: &'static str = "pong";
}

/// Runs on each player's machine.
#[derive(Default)]
struct Pong {
    ended: Option<String>,
}

impl Module for Pong {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let game = GameVersion::new("pong", 1);
        let client = match cx.config::<Options>()?.connect {
            Some(address) => ClientModule::connect(protocol(), address, Login::new(game, "Guest")),
            None => ClientModule::host(protocol(), game, |server| _ = server.add(Rules::default())),
        };
        cx.add_child(client.input(|cx| cx.input().direction().y));
        cx.add_child(PauseMenu::new().options(OptionsMenu::new()).quit());
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let sparks = ParticleEffect::new().speed(100.0..600.0).drag(2.0).size([14.0, 2.0]);
        let sparks = cx.assets_mut().insert("sparks", sparks.additive(true));
        let (bounce, goal) = (Sound::beep(440.0, 0.12), Sound::beep(165.0, 0.7));
        cx.on(move |_, cx, &Hit { at, seat, is_goal }| {
            let (sound, count) = if is_goal { (&goal, 160) } else { (&bounce, 20) };
            cx.fire(Burst::new(sparks, at).count(count).tint(COLORS[usize::from(seat % 2)]));
            cx.audio().play(Play::new(sound).pan(at.x / FIELD.x - 0.5));
            Ok(())
        });
        cx.on(|pong, _, ended: &SessionEnded| {
            pong.ended = Some(ended.reason.clone());
            Ok(())
        });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let (world, session, lines) = (cx.world(), cx.session(), Color::hex(0x343b6b));
        g.rect(Rect::from_min_size(Vec2::ZERO, FIELD), Color::hex(0x1d2145))
            .gradient(Color::hex(0x0d0f22));
        g.line(vec2(FIELD.x / 2.0, 0.0), vec2(FIELD.x / 2.0, FIELD.y), 5.0, lines);
        g.circle(FIELD / 2.0, 170.0, lines).outline(5.0);
        let Score(points) = world.singleton().copied().unwrap_or_default();
        for ((points, x), color) in points.iter().zip([800.0, 1120.0]).zip(COLORS) {
            g.text(points, vec2(x, 120.0)).size(150.0).bold().color(color).centered();
        }
        for (entity, speed, by) in world.read::<(Entity, &Velocity, Option<&Controlled>)>() {
            let Some(Transform { position, .. }) = cx.drawn_at(entity) else { continue };
            if let Some(&Controlled(seat)) = by {
                let (paddle, color) = (Rect::from_center(position, PADDLE), usize::from(seat % 2));
                g.rect(paddle, COLORS[color]).rounded(13.0);
                if session.seat() == Some(seat) {
                    g.rect(paddle.expand(8.0), Color::WHITE).rounded(21.0).outline(3.0);
                }
            } else {
                let tail = speed.linear.clamp_length_max(1800.0) * 0.1;
                for age in (0..16).map(|step| step as f32 / 16.0) {
                    let color = Color::WHITE.with_alpha(1.0 / (1.0 + age * 24.0));
                    g.circle(position - tail * age, RADIUS * (1.0 - age), color);
                }
            }
        }
        let notice = match (&self.ended, session.seat()) {
            (Some(reason), _) => reason,
            (_, None) => "Connecting…",
            _ if session.roster().present() < 2 => "Waiting for the other player",
            (_, Some(seat)) if points[usize::from(seat % 2)] == TO_WIN => "You win!",
            _ if points.contains(&TO_WIN) => "You lose",
            _ => "",
        };
        g.text(notice, vec2(FIELD.x / 2.0, 840.0)).size(56.0).wrap(1500.0).centered();
    }
}

fn app() -> App {
    App::new("Pong")
        .flag("connect", "HOST", "pong.connect", "Join the player who hosts there")
        .flag("listen", "ADDR", "net.listen", "Host here; 0.0.0.0:7777 lets other machines in")
}

fn main() -> Result {
    app().run(Pong::default())
}

#[cfg(test)]
#[path = "../tests/examples/net_pong.rs"]
mod tests;
