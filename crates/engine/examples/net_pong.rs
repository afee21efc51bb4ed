//! Pong for two, online. One runs it with no flags and hosts; the other adds `--connect HOST`.
//! The server moves the ball, and each player's own paddle answers at once.
//! Try it on a bad link with `--set net.link.delay_ms=75 --set net.link.loss=0.05`.
use engine::prelude::*;
use serde::{Deserialize, Serialize};

const FIELD: Vec2 = vec2(1920.0, 1080.0);
const PADDLE: Vec2 = vec2(24.0, 180.0);
const RADIUS: f32 = 16.0;
const COLORS: [Color; 2] = [Color::GOLD, Color::SKY];

#[derive(Clone, Serialize, Deserialize)]
struct Ball;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score([u32; 2]);

#[derive(Serialize, Deserialize)]
struct Bounced(u8);

/// What both ends agree on.
fn protocol() -> Protocol {
    Protocol::new(steer)
        .seats(2)
        .transform(0.25)
        .component::<Ball>("ball")
        .singleton::<Score>("score")
        .event::<Bounced>("bounced")
}

/// Runs on the server, and ahead of it on the paddle's own client.
fn steer(step: &mut Step, push: &f32) {
    if let Some(Transform { position, .. }) = step.get::<&mut Transform>() {
        let y = position.y + push.clamp(-1.0, 1.0) * 16.0;
        position.y = y.clamp(PADDLE.y / 2.0, FIELD.y - PADDLE.y / 2.0);
    }
}

/// Runs only on the server.
struct Rules;

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().spawn((Ball, Transform::at(FIELD / 2.0), Velocity::new(vec2(700.0, 250.0))));
        cx.on(|_, cx, &PlayerJoined { seat, .. }| {
            let x = if seat == 0 { 80.0 } else { FIELD.x - 80.0 };
            cx.world_mut().spawn((Controlled(seat), Transform::at(vec2(x, FIELD.y / 2.0))));
            cx.world_mut().set_singleton(Score::default());
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let mut paddles = [None; 2];
        for (&Controlled(seat), at) in cx.world().read::<(&Controlled, &Transform)>() {
            paddles[usize::from(seat)] = Some(at.position);
        }
        let all_there = cx.players().roster().iter().all(|(_, player)| player.is_present());
        let ([Some(left), Some(right)], true) = (paddles, all_there) else { return Ok(()) };

        let (world, events) = cx.services::<(&mut World, &mut Events)>()?;
        let mut scorer = None;
        for (Ball, at, speed) in world.query::<(&Ball, &mut Transform, &mut Velocity)>() {
            let (at, speed) = (&mut at.position, &mut speed.linear);
            *at += *speed * Time::TICK;
            if at.y < RADIUS || at.y > FIELD.y - RADIUS {
                speed.y = speed.y.copysign(FIELD.y / 2.0 - at.y);
            }
            let (seat, paddle) = if speed.x < 0.0 { (0, left) } else { (1, right) };
            if (*at - paddle).abs().cmplt(PADDLE / 2.0 + RADIUS).all() {
                *speed = vec2((-speed.x * 1.06).clamp(-1800.0, 1800.0), (at.y - paddle.y) * 7.0);
                events.fire(Bounced(seat));
            } else if !(0.0..FIELD.x).contains(&at.x) {
                (*at, *speed) = (FIELD / 2.0, vec2(700_f32.copysign(speed.x), 250.0));
                scorer = Some(1 - usize::from(seat));
            }
        }
        if let Some(seat) = scorer {
            world.singleton_or_default::<Score>().0[seat] += 1;
        }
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
    last_bounce: Option<(u8, u64)>,
    ended: Option<String>,
}

impl Module for Pong {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let game = GameVersion::new("pong", 1);
        let client = match cx.config::<Options>()?.connect {
            Some(address) => ClientModule::connect(protocol(), address, Login::new(game, "Guest")),
            None => ClientModule::host(protocol(), game, |server| _ = server.add(Rules)),
        };
        cx.add_child(client.input(|cx| cx.input().direction().y));
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|pong, cx, &Bounced(seat)| {
            pong.last_bounce = Some((seat, cx.tick()));
            Ok(())
        });
        cx.on(|pong, _, ended: &SessionEnded| {
            pong.ended = Some(ended.reason.clone());
            Ok(())
        });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        for dash in 0..18_u8 {
            let top = vec2(FIELD.x / 2.0, 15.0 + 60.0 * f32::from(dash));
            g.line(top, top + vec2(0.0, 30.0), 6.0, Color::hex(0x3a4466));
        }
        for (at, speed, by) in cx.world().read::<(&Transform, &Velocity, Option<&Controlled>)>() {
            let at = at.position - speed.linear * Time::TICK * (1.0 - cx.alpha());
            let Some(&Controlled(seat)) = by else {
                g.circle(at, RADIUS, Color::WHITE);
                continue;
            };
            let lit = self.last_bounce.is_some_and(|(by, when)| by == seat && cx.tick() < when + 8);
            let color = if lit { Color::WHITE } else { COLORS[usize::from(seat % 2)] };
            g.line(at - PADDLE * Vec2::Y / 2.0, at + PADDLE * Vec2::Y / 2.0, PADDLE.x, color);
        }
        if let Some(Score(points)) = cx.world().singleton() {
            for ((points, x), color) in points.iter().zip([800.0, 1120.0]).zip(COLORS) {
                g.text(format_args!("{points}"), vec2(x, 110.0))
                    .size(140.0)
                    .color(color)
                    .centered();
            }
        }
        let present = cx.session().roster().iter().filter(|(_, player)| player.is_present());
        let waiting = (present.count() < 2).then_some("Waiting for the other player");
        if let Some(notice) = self.ended.as_deref().or(waiting) {
            g.text(notice, vec2(FIELD.x / 2.0, 800.0)).size(48.0).centered();
        }
    }
}

fn main() -> Result {
    App::new("Pong")
        .flag("connect", "HOST", "pong.connect", "Join the player who hosts there")
        .flag("listen", "ADDR", "net.listen", "Host here; 0.0.0.0:7777 lets other machines in")
        .run(Pong::default())
}
