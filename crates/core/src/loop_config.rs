//! The configuration section `loop`.

use serde::{Deserialize, Serialize};

use crate::{ConfigSection, Cx, Result, Time};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LoopConfig {
    /// Frames a second on the simulated clock.
    frame_rate: u32,
    /// The most frames a second on the real clock; 0 for no limit.
    frame_cap: u32,
    /// The most ticks that one frame makes up for.
    max_catch_up: u32,
    /// Whether each module's cost is measured.
    profile: bool,
}

impl Default for LoopConfig {
    fn default() -> Self {
        Self { frame_rate: Time::RATE, frame_cap: 0, max_catch_up: 8, profile: false }
    }
}

impl ConfigSection for LoopConfig {
    const NAME: &'static str = "loop";
}

impl LoopConfig {
    pub(crate) fn apply(cx: &mut Cx) -> Result {
        let Self { frame_rate, frame_cap, max_catch_up, profile } = cx.config()?;
        cx.time.simulated_rate = frame_rate.max(1);
        cx.time.max_catch_up = max_catch_up;
        cx.time.set_frame_cap(Some(frame_cap));
        if cx.launch.config.is_set("loop.profile") {
            cx.profile.set_enabled(profile);
        }
        Ok(())
    }
}
