use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clip::ClipName;
use crate::{Clip, Frame, FrameKey, SpriteSheet};

/// Whether an [`Animation`] starts again when its clip is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Looping {
    /// As the sheet says: for ever, unless the clip has a repeat count.
    #[default]
    AsAuthored,
    /// For ever.
    Always,
    /// One cycle, and then it holds the last frame.
    Once,
}

/// Which clip is playing, and for how long it has been.
///
/// It is `Copy` data that counts whole microseconds, so it can be a component, be rolled back and
/// cross the network. It advances without the sheet, so a server need not load the art.
///
/// ```
/// # use engine_sprite::{Animation, Clip, Grid};
/// # let sheet = Grid::new(16, 16).sheet(Default::default(), glam::uvec2(64, 16))?;
/// # let sheet = sheet.with_clip(Clip::new("run", 1..4))?;
/// let mut animation = Animation::new("run");
/// animation.advance(0.15);
/// animation.play("run"); // Already playing, so it goes on.
/// assert_eq!(animation.frame(&sheet), Some(2));
/// # Ok::<(), engine_sprite::SpriteError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Animation {
    clip: ClipName,
    micros: u64,
    /// How fast it plays: 1 as authored, 0 paused.
    pub speed: f32,
    /// Whether it starts again at the end.
    pub looping: Looping,
}

/// Plays every frame of the sheet.
impl Default for Animation {
    fn default() -> Self {
        Self::new("")
    }
}

impl Animation {
    /// The start of the clip called `clip`.
    pub fn new(clip: &str) -> Self {
        Self { clip: ClipName::new(clip), micros: 0, speed: 1.0, looping: Looping::AsAuthored }
    }

    /// The start of a clip that plays one time and holds its last frame.
    pub fn once(clip: &str) -> Self {
        Self { looping: Looping::Once, ..Self::new(clip) }
    }

    /// Starts `clip`, unless it is already playing; so it can be called every tick.
    pub fn play(&mut self, clip: &str) {
        self.switch(Self::new(clip));
    }

    /// As [`play`](Self::play), but the clip holds its last frame after one cycle.
    pub fn play_once(&mut self, clip: &str) {
        self.switch(Self::once(clip));
    }

    /// Goes back to the start of the clip.
    pub fn restart(&mut self) {
        self.micros = 0;
    }

    /// Moves on by `seconds`, times the speed. It never goes back before the start.
    pub fn advance(&mut self, seconds: f32) {
        let step = (f64::from(seconds) * f64::from(self.speed) * 1e6).round();
        self.micros = self.micros.saturating_add_signed(step as i64);
    }

    /// The name of the clip. One of over 31 bytes is shortened, and still finds its clip.
    pub fn clip(&self) -> &str {
        self.clip.as_str()
    }

    /// Whether `clip` is the one that is playing.
    pub fn is_playing(&self, clip: &str) -> bool {
        self.clip == ClipName::new(clip)
    }

    /// How far it has played.
    pub fn elapsed(&self) -> Duration {
        Duration::from_micros(self.micros)
    }

    /// The index of the frame to show, or `None` if the sheet has no such clip.
    pub fn frame(&self, sheet: &SpriteSheet) -> Option<usize> {
        let clip = sheet.clip_by_key(&self.clip)?;
        let last = self.end(clip).map_or(u64::MAX, |end| end.saturating_sub(1));
        clip.frame_at(self.micros.min(last))
    }

    /// Whether it has played to its end. A loop never has; a clip that the sheet lacks always has,
    /// so that a game which waits for one does not hang.
    pub fn is_finished(&self, sheet: &SpriteSheet) -> bool {
        let clip = sheet.clip_by_key(&self.clip);
        clip.is_none_or(|clip| self.end(clip).is_some_and(|end| self.micros >= end))
    }

    fn switch(&mut self, next: Self) {
        if self.clip != next.clip {
            *self = Self { speed: self.speed, ..next };
        }
    }

    fn end(&self, clip: &Clip) -> Option<u64> {
        let passes = match self.looping {
            Looping::AsAuthored => clip.repeat()?,
            Looping::Always => return None,
            Looping::Once => clip.passes_per_cycle(),
        };
        Some(clip.end_of(passes))
    }
}

impl FrameKey for Animation {
    fn pick<'a>(&self, sheet: &'a SpriteSheet) -> Option<&'a Frame> {
        sheet.frame(self.frame(sheet)?)
    }
}
