//! Who the player is online.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

use super::Launch;
use crate::net;

const PATH: &str = "pilot";

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Pilot {
    pub(super) name: String,
    /// The last server.
    pub(super) address: String,
    /// Shows a server that this is the player whose seat it holds, and not just a namesake.
    secret: u64,
    #[serde(skip)]
    pub(super) password: String,
}

impl Default for Pilot {
    fn default() -> Self {
        let mut rng = Rng::from_entropy();
        let secret = u64::from(rng.u32()) << 32 | u64::from(rng.u32());
        Self { name: "Pilot".into(), address: String::new(), secret, password: String::new() }
    }
}

impl Service for Pilot {}

impl Pilot {
    pub(super) fn load(cx: &mut Cx) -> Result<Self> {
        let Launch { name, bot, .. } = cx.stock::<Launch>().clone();
        let pilot = match bot {
            true => Self { name: "Bot".into(), secret: 0, ..Self::default() },
            false => cx.storage().load_or_default(PATH)?,
        };
        Ok(Self { name: name.unwrap_or(pilot.name), ..pilot })
    }

    pub(super) fn connect(cx: &mut Cx, address: &str) -> Result {
        cx.stock_mut::<Self>().address = address.into();
        let login = Self::login(cx)?;
        cx.connect(address, login);
        Ok(())
    }

    pub(super) fn host(cx: &mut Cx, address: &str) -> Result {
        let login = Self::login(cx)?;
        cx.host(address, &net::room_game(), login)
    }

    fn login(cx: &mut Cx) -> Result<Login> {
        let pilot = cx.stock::<Self>().clone();
        if !cx.stock::<Launch>().bot {
            cx.storage().save(PATH, &pilot)?;
        }
        let login = Login::new(net::version(), pilot.name).data(pilot.secret.to_le_bytes());
        Ok(if pilot.password.is_empty() { login } else { login.password(pilot.password) })
    }
}
