//! The windows and dialogs of a battle.

mod briefing;
mod fleet;
mod manual;
mod ship;

pub(super) use self::briefing::{Briefing, outcome};
pub(super) use self::fleet::FleetTable;
pub(super) use self::manual::Manual;
pub(super) use self::ship::{Inspect, ShipWindow};
