//! The list of Steam's lobbies, and hosting one.

use engine::prelude::*;
use engine::steam::{LobbyVisibility, SteamLobby, SteamLobbyId};

use super::super::pilot::NAME_LENGTH;
use super::super::{Pilot, reasons};
use super::{SteamDesk, Wish};

#[derive(Default)]
pub(in crate::client::online) struct SteamScreen {
    chosen: Option<SteamLobbyId>,
    is_for_friends: bool,
}

/// A stranger wrote it, and Steam allows 8 KiB.
fn name(lobby: &SteamLobby) -> &str {
    let line = lobby.data("name").and_then(|name| name.split(char::is_control).next());
    let line = line.unwrap_or_default();
    line.char_indices().nth(NAME_LENGTH).map_or(line, |(end, _)| &line[..end])
}

impl SteamScreen {
    pub(in crate::client::online) fn show(&mut self, cx: &mut Cx, ui: &mut Ui) {
        ui.menu(cx.tr("steam.title")).width(760.0).dim(false).show(|ui| {
            self.list(cx, ui)?;
            ui.separator();
            self.host(cx, ui)?;
            match &cx.stock::<SteamDesk>().failure {
                Some((key, details)) => {
                    ui.label(cx.tr(*key)).color(cx.ui().theme().colors.danger);
                    if !details.is_empty() {
                        ui.note(details);
                    }
                }
                None => reasons::show(cx, ui),
            }
            ui.separator();
            if ui.button(cx.tr("ui.back")).clicked() || ui.back() {
                cx.stock_mut::<SteamDesk>().is_open = false;
            }
            Ok(())
        });
    }

    fn list(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let found = cx.steam().found_lobbies();
        let mut row = found.iter().position(|lobby| Some(lobby.id()) == self.chosen);
        let seats = |i: usize| cx.tr("seats").arg(found[i].member_count()).arg(found[i].capacity());
        let table = (ui.table(&mut row, found.len()))
            .column(cx.tr("steam.host"), |i| name(&found[i]))
            .weight(4.5)
            .column_by(cx.tr("pilots"), seats, |i| found[i].member_count())
            .show();
        let (mut joins, mut searches) = (table.rows(3).clicked(), false);
        self.chosen = row.map(|row| found[row].id());
        if found.is_empty() {
            let key =
                if cx.steam().is_finding_lobbies() { "steam.searching" } else { "steam.none" };
            ui.note(cx.tr(key)).centered();
        }
        ui.buttons(|ui| {
            searches = ui.button(cx.tr("steam.search")).autofocus().clicked();
            joins |= ui.button(cx.tr("join")).primary().enabled(self.chosen.is_some()).clicked();
        });
        if let Some(lobby) = self.chosen.filter(|_| joins) {
            cx.fire(Wish::Join(lobby));
        }
        if searches { SteamDesk::open(cx) } else { Ok(()) }
    }

    fn host(&mut self, cx: &mut Cx, ui: &mut Ui) -> Result {
        let (pilot, texts) = cx.services::<(&mut Pilot, &Translations)>()?;
        let address = ui.field(texts.text("steam.address"), &mut pilot.own_address).max_length(200);
        let mut hosts = address.placeholder(texts.text("steam.reachable")).submitted();
        ui.toggle(texts.text("steam.friends"), &mut self.is_for_friends);
        let has_address = !pilot.own_address.trim().is_empty();
        hosts |= ui.button(texts.text("host")).enabled(has_address).clicked();
        if hosts && has_address {
            cx.fire(Wish::Host(match self.is_for_friends {
                true => LobbyVisibility::Friends,
                false => LobbyVisibility::Public,
            }));
        }
        Ok(())
    }
}
