//! The screens between the title and a match: address, rooms, and the room with its chat.

use engine::net::DEFAULT_PORT;
use engine::prelude::*;
use engine::replication::rooms::{MAX_CHAT, MAX_ROOM_NAME, Place, RoomId, RoomView};

use super::pilot::NAME_LENGTH;
use super::steam::{SteamDesk, SteamScreen};
use super::{Pilot, reasons};
use crate::client::art::{CREW, GREEN};

/// The scene. The lobby is no part of the simulation, so all of it is in a sub-module.
#[derive(Default)]
pub(in crate::client) struct Hangar;

impl Module for Hangar {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_child(Screens::default());
        Ok(())
    }
}

#[derive(Default)]
struct Screens {
    is_public: bool,
    host_failure: Option<String>,
    chosen: Option<RoomId>,
    room_name: String,
    line: String,
    steam: SteamScreen,
}

impl Module for Screens {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.add_ui(|screens, cx, ui| {
            let is_entering = cx.steam().is_entering_lobby() || cx.steam().lobby().is_some();
            let place = match cx.lobby().place() {
                Place::Offline if is_entering => Place::Connecting,
                place => place,
            };
            let is_steam = place == Place::Offline && cx.stock::<SteamDesk>().is_open;
            ui.keyed((place as u8, is_steam), |ui| match place {
                Place::Offline if is_steam => screens.steam.show(cx, ui),
                Place::Offline => screens.address(cx, ui),
                Place::Browsing => screens.rooms(cx, ui),
                Place::Waiting => screens.room(cx, ui),
                Place::Connecting => connecting(cx, ui),
                _ => {}
            });
            Ok(())
        });
        Ok(())
    }
}

fn connecting(cx: &mut Cx, ui: &mut Ui) {
    ui.menu(cx.tr("connecting")).dim(false).show(|ui| {
        if ui.button(cx.tr("ui.cancel")).clicked() || ui.back() {
            cx.lobby_mut().disconnect();
            cx.steam_mut().leave_lobby();
        }
    });
}

impl Screens {
    fn address(&mut self, cx: &mut Cx, ui: &mut Ui) {
        ui.menu(cx.tr("online")).width(600.0).dim(false).show(|ui| {
            if cx.steam().is_available() && ui.button(cx.tr("steam.open")).clicked() {
                SteamDesk::open(cx)?;
            }
            let (pilot, texts) = cx.services::<(&mut Pilot, &Translations)>()?;
            ui.field(texts.text("name"), &mut pilot.name).max_length(NAME_LENGTH);
            let address = ui.field(texts.text("address"), &mut pilot.address).max_length(200);
            let mut joins = address.placeholder("host:7777").autofocus().submitted();
            let password = ui.field(texts.text("password"), &mut pilot.password).password();
            joins |= password.max_length(100).placeholder(texts.text("if-needed")).submitted();
            let has_address = !pilot.address.trim().is_empty();
            joins |= ui.button(texts.text("connect")).primary().enabled(has_address).clicked();
            if joins && has_address {
                let address = pilot.address.clone();
                self.host_failure = None;
                Pilot::connect(cx, &address)?;
            }
            reasons::show(cx, ui);

            ui.separator();
            ui.toggle(cx.tr("public"), &mut self.is_public);
            if ui.button(cx.tr("host")).clicked() {
                let own = &cx.net().config().listen;
                let port = own.rsplit(':').next().and_then(|port| port.parse().ok());
                let everywhere = format!("0.0.0.0:{}", port.unwrap_or(DEFAULT_PORT));
                let address = if self.is_public { everywhere } else { own.clone() };
                self.host_failure = Pilot::host(cx, &address).err().map(|error| error.to_string());
                cx.lobby_mut().create("");
            }
            if let Some(failure) = &self.host_failure {
                ui.label(cx.tr("why.cannot-host")).color(cx.ui().theme().colors.danger);
                ui.note(failure);
            }
            ui.separator();
            if ui.button(cx.tr("ui.back")).clicked() || ui.back() {
                cx.switch_scene("title")?;
            }
            Ok(())
        });
    }

    fn rooms(&mut self, cx: &mut Cx, ui: &mut Ui) {
        ui.menu(cx.tr("rooms")).width(860.0).dim(false).show(|ui| {
            let rooms = cx.lobby().rooms();
            let mut row = rooms.iter().position(|room| Some(room.id) == self.chosen);
            let state = |i: usize| cx.tr(if rooms[i].playing { "in-flight" } else { "waiting" });
            let seats = |i: usize| cx.tr("seats").arg(rooms[i].players).arg(rooms[i].seats);
            let table = (ui.table(&mut row, rooms.len()))
                .column(cx.tr("room"), |i| &rooms[i].name)
                .weight(4.5)
                .column_by(cx.tr("pilots"), seats, |i| rooms[i].players)
                .column_by(cx.tr("state"), state, |i| rooms[i].playing)
                .show();
            let mut joins = table.rows(6).clicked();
            self.chosen = row.map(|row| rooms[row].id);
            if rooms.is_empty() {
                ui.note(cx.tr("no-rooms")).centered();
            }
            ui.row(|ui| {
                let name = ui.field("", &mut self.room_name).max_length(MAX_ROOM_NAME).grow();
                let is_named = name.placeholder(cx.tr("room-name")).submitted();
                if ui.button(cx.tr("create")).clicked() || is_named {
                    cx.lobby_mut().create(&self.room_name);
                }
            });
            reasons::show(cx, ui);
            ui.buttons(|ui| {
                if ui.button(cx.tr("disconnect")).clicked() || ui.back() {
                    cx.lobby_mut().disconnect();
                }
                joins |= ui.button(cx.tr("join")).enabled(self.chosen.is_some()).clicked();
                if ui.button(cx.tr("quick")).primary().autofocus().clicked() {
                    cx.lobby_mut().join_any();
                }
            });
            if let Some(room) = self.chosen.filter(|_| joins) {
                cx.lobby_mut().join(room);
            }
        });
    }

    fn room(&mut self, cx: &mut Cx, ui: &mut Ui) {
        let Some(room) = cx.lobby().room() else { return };
        let (is_ready, starts_in) = (room.own().is_some_and(|own| own.ready), room.starts_in);
        ui.menu(&room.name).width(760.0).dim(false).show(|ui| {
            if let Some(kicked) = cx.lobby().room().and_then(|room| seats(cx, ui, room)) {
                cx.lobby_mut().kick(kicked);
            }
            chat(cx, ui, &mut self.line);
            if let Some(address) = cx.lobby().hosted().and_then(|own| own.server().local_addr()) {
                ui.note(cx.tr("hosting").arg(&address));
            }
            match starts_in {
                Some(seconds) => ui.note(cx.tr("starts-in").with("n", seconds)),
                None => ui.note(cx.tr("starts-when-ready")),
            };
            let mut invites = false;
            ui.buttons(|ui| {
                if ui.button(cx.tr("leave-room")).clicked() || ui.back() {
                    cx.lobby_mut().leave();
                }
                if cx.steam().lobby().is_some() && ui.button(cx.tr("steam.invite")).clicked() {
                    invites = true;
                }
                let ready = ui.button(cx.tr(if is_ready { "not-yet" } else { "ready" }));
                if ready.primary().autofocus().clicked() {
                    cx.lobby_mut().set_ready(!is_ready);
                }
            });
            if invites {
                cx.steam_mut().open_overlay(OverlayPage::Invite)?;
            }
            Ok(())
        });
    }
}

/// A row for each seat. Gives the member whom the owner wants out.
fn seats(cx: &Cx, ui: &mut Ui, room: &RoomView) -> Option<u32> {
    let mut kicked = None;
    for (seat, color) in CREW.into_iter().enumerate() {
        ui.row(|ui| {
            ui.label(seat + 1).bold().color(color).width(24.0);
            let Some(member) = room.members.get(seat) else {
                ui.label(cx.tr("free-seat")).muted();
                return;
            };
            ui.label(&member.name).bold().truncate().grow();
            if room.is_mine() && member.id != room.me && ui.button(cx.tr("kick")).flat().clicked() {
                kicked = Some(member.id);
            }
            match member.ready {
                true => ui.label(cx.tr("is-ready")).color(GREEN),
                false => ui.label(cx.tr("is-not-ready")).muted(),
            }
            .min_width(120.0);
        })
        .align(Align::Center)
        .height(38.0 * cx.ui().text_size());
    }
    kicked
}

fn chat(cx: &mut Cx, ui: &mut Ui, line: &mut String) {
    ui.card(|ui| {
        let lines = ui.scroll(|ui| {
            for said in cx.lobby().chat() {
                ui.label(format_args!("{}: {}", said.name, said.text));
            }
        });
        lines.height(110.0).gap(2.0).follow_end();
    });
    let field = ui.field("", line).max_length(MAX_CHAT).placeholder(cx.tr("say"));
    if field.submitted() && !line.trim().is_empty() {
        cx.lobby_mut().say(line);
        line.clear();
    }
    reasons::show(cx, ui);
}

/// The chat, for the menu of a match.
pub(in crate::client) fn chat_box() -> impl FnMut(&mut Cx, &mut Ui) -> Result {
    let mut line = String::new();
    move |cx, ui| {
        ui.column(|ui| chat(cx, ui, &mut line)).width(640.0);
        Ok(())
    }
}
