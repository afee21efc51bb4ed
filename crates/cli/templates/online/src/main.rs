// What runs on each player's machine: it sends the input, and draws the server's world.

use engine::prelude::*;
use game::{FIELD, Gem, RADIUS, Rules, Score, TITLE, Taken, protocol, version};
use serde::{Deserialize, Serialize};

const COLORS: [Color; 4] = [Color::GOLD, Color::SKY, Color::hex(0xf6757a), Color::hex(0x63c74d)];
const GEM_COLOR: Color = Color::hex(0x2ce8f5);

/// The section `play` of the configuration, which the flags below set.
#[derive(Default, Serialize, Deserialize)]
struct Options {
    host: bool,
    connect: Option<String>,
}

impl ConfigSection for Options {
    const NAME: &'static str = "play";
}

#[derive(Default)]
struct Client {
    /// Where the last gem was taken, and in which tick.
    ripple: Option<(Vec2, u64)>,
    ended: Option<String>,
}

impl Module for Client {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let Options { host, connect } = cx.config()?;
        let client = match connect {
            Some(server) => {
                ClientModule::connect(protocol(), server, Login::new(version(), "Guest"))
            }
            None if host => ClientModule::host(protocol(), version(), |host| _ = host.add(Rules)),
            None => ClientModule::local(protocol(), |server| _ = server.add(Rules)),
        };
        cx.add_child(client.input(|cx| cx.input().direction()));
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|client, cx, &Taken(at)| {
            client.ripple = Some((at, cx.tick()));
            Ok(())
        });
        cx.on(|client, _, ended: &SessionEnded| {
            client.ended = Some(ended.reason.clone());
            Ok(())
        });
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        g.clear(Color::hex(0x181425));
        for ring in 1..7_u8 {
            g.circle(FIELD / 2.0, 170.0 * f32::from(ring), Color::hex(0x262b44)).outline(4.0);
        }
        for (Gem, at) in cx.world().read::<(&Gem, &Transform)>() {
            let corners = [vec2(0.0, -28.0), vec2(20.0, 0.0), vec2(0.0, 28.0), vec2(-20.0, 0.0)];
            g.circle(at.position, 42.0, GEM_COLOR.with_alpha(0.1));
            g.polygon(&corners.map(|corner| at.position + corner), GEM_COLOR);
        }
        if let Some((at, tick)) = self.ripple {
            let age = (cx.tick().saturating_sub(tick) as f32 / 24.0).min(1.0);
            g.circle(at, 30.0 + 110.0 * age, GEM_COLOR.with_alpha(1.0 - age)).outline(6.0);
        }
        let players = cx.world().read::<(&Controlled, &Score, &Transform, &Velocity)>();
        for (&Controlled(seat), Score(points), at, velocity) in players {
            let at = at.position - velocity.linear * Time::TICK * (1.0 - cx.alpha());
            g.circle(at, RADIUS, COLORS[usize::from(seat) % COLORS.len()]);
            if cx.session().seat() == Some(seat) {
                g.circle(at, RADIUS + 10.0, Color::WHITE).outline(4.0);
            }
            g.text(format_args!("{points}"), at).size(44.0).color(Color::BLACK).centered();
        }
        g.text(TITLE, vec2(FIELD.x / 2.0, 90.0)).size(72.0).centered();
        let alone = cx.session().roster().len() < 2;
        let hint = alone.then_some("Start with --host, and let a friend join with --connect HOST");
        if let Some(notice) = self.ended.as_deref().or(hint) {
            g.text(notice, vec2(FIELD.x / 2.0, 1010.0)).size(36.0).centered();
        }
    }
}

fn main() -> Result {
    App::new(TITLE)
        .version(env!("CARGO_PKG_VERSION"))
        .switch("host", "play.host", "Let other players in")
        .flag("listen", "ADDR", "net.listen", "Host here; 0.0.0.0:7777 serves other machines")
        .flag("connect", "HOST", "play.connect", "Join the game there")
        .run(Client::default())
}
