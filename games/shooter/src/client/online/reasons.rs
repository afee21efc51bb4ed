//! What has gone wrong, in the player's language.

use engine::prelude::*;
use engine::replication::rooms::Refusal;

/// Adds a line on the lobby's last failure, if there is one.
pub(super) fn show(cx: &Cx, ui: &mut Ui) {
    let (lobby, color) = (cx.lobby(), cx.ui().theme().colors.danger);
    if let Some(reason) = lobby.disconnect_reason() {
        let (key, has_details) = disconnection(reason);
        ui.label(cx.tr(key)).color(color);
        if has_details {
            ui.note(reason);
        }
    } else if let Some(left) = lobby.closes_in() {
        ui.label(cx.tr("closing").with("n", left.as_secs() as u32 + 1)).color(color);
    } else if let Some(why) = lobby.refusal() {
        ui.label(cx.tr(refusal(why))).color(color);
    }
}

/// The key, and whether the engine's own English sentence says more.
fn disconnection(reason: &DisconnectReason) -> (&'static str, bool) {
    use DisconnectReason::*;
    match reason {
        ServerStopped => ("why.stopped", false),
        WrongPassword => ("why.password", false),
        BadName => ("why.name", false),
        UpdateRequired => ("why.update", false),
        ServerOutdated => ("why.outdated", false),
        ServerFull => ("why.server-full", false),
        TimedOut | Left => ("why.lost", false),
        Unreachable(_) => ("why.unreachable", true),
        IdentityChanged { .. } => ("why.identity", true),
        _ => ("why.lost", true),
    }
}

fn refusal(why: Refusal) -> &'static str {
    match why {
        Refusal::NoSuchRoom => "why.no-room",
        Refusal::RoomFull => "why.room-full",
        Refusal::TooManyRooms => "why.server-full",
        Refusal::Kicked => "why.kicked",
        Refusal::TooFast => "why.too-fast",
        Refusal::RoomFailed => "why.failed",
        _ => "why.refused",
    }
}
