//! A seeded monkey that plays a game through its window's events, for the games' tests and soaks.
//! Everything here panics on failure.
#![allow(clippy::unwrap_used)]

mod guide;
mod hands;
mod heap;
mod outing;
mod soak;
mod switches;

use std::ffi::OsStr;

use engine::Harness;
use engine::prelude::*;

pub use heap::Heap;
pub use outing::play_briefly;
pub use soak::soak;
pub use switches::turn_each_subsystem_off;

/// What the monkey has to know of a game.
pub trait Subject: Default {
    /// The game's binary.
    const NAME: &'static str;
    /// The keys that play it, besides the arrows. One that is listed twice is pressed twice as often.
    const KEYS: &'static [Key];
    /// The places in which it is played; all others are menus.
    const PLAY: &'static [&'static str];
    /// What [`progress`](Self::progress) counts.
    const PROGRESS: &'static str;

    /// The game's defaults.
    fn app() -> App;

    /// Starts the game.
    fn start(app: App) -> Result<Harness>;

    /// Where the player is.
    fn place(cx: &Cx) -> &str {
        cx.scenes().current().unwrap_or("no scene")
    }

    /// A figure that rises only if the player's input reaches the rules.
    fn progress(cx: &Cx) -> Option<u32>;

    /// Sets off for one of [`PLAY`](Self::PLAY). A monkey finishes no level, so the later ones are
    /// reached only this way.
    fn lead(&mut self, cx: &mut Cx, rng: &mut Rng) -> Result;

    /// Turns off what the monkey may have turned on and is heavy, before it is led to be weighed.
    fn lighten(_cx: &mut Cx) {}

    /// Runs what stands around the game, before each frame.
    fn serve(&mut self, _cx: &mut Cx, _is_led: bool) {}
}

/// The game in English, with no way out of its process but its temporary folder.
fn confined<S: Subject>(flags: &[&OsStr]) -> App {
    // With the network off no socket is opened and no name is looked up, whatever is typed. The
    // overlay is off because its console writes files.
    let fixed = ["--set=net.enabled=false", "--set=devtools.enabled=false"].map(OsStr::new);
    S::app().set("i18n.language", "en").args(fixed.iter().chain(flags))
}
