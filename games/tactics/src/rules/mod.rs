//! The rules. Nothing here draws, plays a sound or reads a device, and no shot is left to chance.

mod battle;
mod campaign;
mod map;
mod opponent;
mod referee;
mod scenario;
mod ship;

pub use battle::{Battle, Goal, Happening, Order, Shot};
pub use campaign::{Campaign, Crew, NAME_LENGTH};
pub use map::{COLUMNS, Map, ROWS, STAGGER, Terrain, distance};
pub use opponent::{Opponent, plan};
pub use referee::{Decided, Engagement, Referee, STEP_TICKS};
pub use scenario::Scenario;
pub use ship::{Class, Ship, ShipId, Side, Stats};
