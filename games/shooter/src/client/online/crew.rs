//! The other players in a match: their names, their comings and goings, and what they say.

use engine::prelude::*;

use crate::client::art::{CREW, DIM, INK, PALE, RED};
use crate::rules::{FIELD, Ship};

/// Ticks for which news and chat stay.
const SHOWN: u64 = 360;

#[derive(Default)]
pub(in crate::client) struct Crew {
    /// A translation key, a seat and a tick.
    news: Option<(&'static str, u8, u64)>,
    lines_heard: u64,
    heard_at: Option<u64>,
}

impl Crew {
    fn tell(&mut self, cx: &Cx, key: &'static str, seat: u8) -> Result {
        if cx.session().seat() != Some(seat) {
            self.news = Some((key, seat, cx.tick()));
        }
        Ok(())
    }
}

impl Module for Crew {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::OVERLAY).presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.lines_heard = cx.lobby().lines_heard();
        cx.on(|crew, cx, player: &PlayerJoined| crew.tell(cx, "joined", player.seat));
        cx.on(|crew, cx, player: &PlayerDropped| crew.tell(cx, "dropped", player.seat));
        cx.on(|crew, cx, player: &PlayerReturned| crew.tell(cx, "returned", player.seat));
        cx.on(|crew, cx, player: &PlayerLeft| crew.tell(cx, "left", player.seat));
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        let heard = cx.lobby().lines_heard();
        if std::mem::replace(&mut self.lines_heard, heard) != heard {
            self.heard_at = Some(cx.tick());
        }
        Ok(())
    }

    fn draw(&self, cx: &Cx, g: &mut Canvas) {
        let Some(session) = cx.try_service::<Session>() else { return };
        let color = |seat: u8| CREW[usize::from(seat) % CREW.len()];
        g.set_layer(20);
        for (seat, player) in session.roster().iter() {
            let name = player.name();
            let name = name.char_indices().nth(16).map_or(name, |(end, _)| &name[..end]);
            g.text(name, vec2(8.0 + 118.0 * f32::from(seat), FIELD.y - 32.0))
                .size(7.0)
                .bold()
                .shadow(Vec2::splat(0.5), INK)
                .color(if player.is_present() { color(seat) } else { DIM });
        }
        for (ship, at, velocity) in cx.world().read::<(&Ship, &Transform, &Velocity)>() {
            if ship.is_flying() && session.seat() == Some(ship.seat) {
                let at = at.position - velocity.linear * Time::TICK * (1.0 - cx.alpha());
                g.text(cx.tr("you"), at - vec2(0.0, 15.0))
                    .size(6.0)
                    .bold()
                    .centered()
                    .color(color(ship.seat));
            }
        }

        let is_fresh = |since: u64| cx.tick() < since + SHOWN;
        let top = vec2(FIELD.x / 2.0, 24.0);
        if let Some(left) = cx.lobby().closes_in() {
            let warning = cx.tr("closing").with("n", left.as_secs() as u32 + 1);
            g.text(warning, top).size(8.0).bold().centered().color(RED);
        } else if let Some((key, seat, _)) = self.news.filter(|news| is_fresh(news.2)) {
            g.text(cx.tr(key).with("n", seat + 1), top)
                .size(8.0)
                .bold()
                .centered()
                .color(color(seat));
        }
        if self.heard_at.is_some_and(is_fresh) {
            for (row, said) in cx.lobby().chat().iter().rev().take(3).enumerate() {
                let at = vec2(8.0, FIELD.y - 46.0 - 9.0 * row as f32);
                let line = format_args!("{}: {}", said.name, said.text);
                g.text(line, at).size(7.0).color(PALE).shadow(Vec2::splat(0.5), INK);
            }
        }
    }
}
