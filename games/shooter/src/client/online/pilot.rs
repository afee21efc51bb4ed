//! Who the player is online.

use engine::net::Fingerprint;
use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::Launch;
use crate::net;

const PATH: &str = "pilot";
const STOCK_NAME: &str = "Pilot";
pub(super) const NAME_LENGTH: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Pilot {
    pub(super) name: String,
    /// The last server.
    pub(super) address: String,
    /// Where others reach this machine, for a Steam lobby.
    pub(super) own_address: String,
    /// Shows a server that this is the player whose seat it holds, and not just a namesake.
    secret: u64,
    /// The one server that is told the secret, so that no other can take the seat.
    confidant: String,
    #[serde(skip)]
    pub(super) password: String,
}

impl Default for Pilot {
    fn default() -> Self {
        let [address, own_address, confidant, password] = Default::default();
        Self { name: STOCK_NAME.into(), address, own_address, secret: 0, confidant, password }
    }
}

impl Service for Pilot {}

/// As much of it as a server takes.
fn steam_name(cx: &Cx) -> Option<String> {
    let is_plain = |c: &char| !c.is_control() && !('\u{2028}'..='\u{2069}').contains(c);
    let name: String =
        cx.steam().user()?.name().chars().filter(is_plain).take(NAME_LENGTH).collect();
    (!name.trim().is_empty()).then_some(name)
}

impl Pilot {
    pub(super) fn load(cx: &mut Cx) -> Result<Self> {
        let Launch { name, bot, .. } = cx.stock::<Launch>().clone();
        let pilot = match bot {
            true => Self { name: "Bot".into(), ..Self::default() },
            false => cx.storage().load_or_default(PATH)?,
        };
        let name = name.or_else(|| steam_name(cx).filter(|_| pilot.name == STOCK_NAME));
        Ok(Self { name: name.unwrap_or(pilot.name), ..pilot })
    }

    pub(super) fn connect(cx: &mut Cx, address: &str) -> Result {
        cx.stock_mut::<Self>().address = address.into();
        let login = Self::login(cx, address)?;
        cx.connect(address, login);
        Ok(())
    }

    /// Connects to a lobby's host, who is not to get a password that was typed for another.
    pub(super) fn visit(cx: &mut Cx, address: &str, fingerprint: Fingerprint) -> Result {
        cx.stock_mut::<Self>().password.clear();
        let login = Self::login(cx, address)?;
        cx.connect(address, login.trust(fingerprint));
        Ok(())
    }

    pub(super) fn host(cx: &mut Cx, address: &str) -> Result {
        let login = Self::login(cx, address)?;
        cx.host(address, &net::room_game_with(cx.mods().selection()), login)
    }

    fn login(cx: &mut Cx, address: &str) -> Result<Login> {
        let is_bot = cx.stock::<Launch>().bot;
        let pilot = cx.stock_mut::<Self>();
        if !is_bot && pilot.confidant != address {
            pilot.secret = Rng::from_entropy().u64();
            pilot.confidant = address.into();
        }
        let pilot = pilot.clone();
        if !is_bot {
            cx.storage().save(PATH, &pilot)?;
        }
        let login = Login::new(net::version(), pilot.name).data(pilot.secret.to_le_bytes());
        Ok(if pilot.password.is_empty() { login } else { login.password(pilot.password) })
    }
}
