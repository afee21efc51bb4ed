//! Testing a game with no window.

use std::ops::{Deref, DerefMut};

use engine_core::{Error, Result, Runtime};

/// A running game that a test drives tick by tick; from [`App::harness`](crate::App::harness).
/// It is also the game's [`Runtime`], with `cx()`, `module()` and `state_hash()`.
///
/// ```
/// use engine::prelude::*;
///
/// #[derive(Default)]
/// struct Walker(f32);
///
/// impl Module for Walker {
///     fn fixed_update(&mut self, cx: &mut Cx) -> Result {
///         self.0 += cx.input().direction().x;
///         Ok(())
///     }
/// }
///
/// let mut game = App::new("Walk").harness(Walker::default())?;
/// game.input().press(Key::Right);
/// game.ticks(10)?;
/// assert_eq!(game.module::<Walker>().map(|walker| walker.0), Some(10.0));
/// # Result::<()>::Ok(())
/// ```
pub struct Harness(pub(crate) Runtime);

engine_core::opaque_debug!(Harness);

impl Harness {
    /// Runs this many frames of one tick each.
    pub fn ticks(&mut self, count: u64) -> Result {
        (0..count).try_for_each(|_| self.step())
    }

    /// Runs until `done` says so, and fails if that takes more than `limit` ticks.
    pub fn until(&mut self, limit: u64, mut done: impl FnMut(&mut Self) -> bool) -> Result {
        for _ in 0..limit {
            if done(self) {
                return Ok(());
            }
            self.step()?;
        }
        done(self)
            .then_some(())
            .ok_or_else(|| Error::msg(format!("still waiting after {limit} ticks")))
    }

    /// Runs a replay up to this tick. To go back, start another harness with `--seek`.
    pub fn seek(&mut self, tick: u64) -> Result {
        if tick < self.cx().tick() {
            return Err(Error::msg(format!(
                "a harness cannot go back to tick {tick}; start another with --seek {tick}"
            )));
        }
        self.cx_mut().seek(tick)?;
        self.finish_seeking()
    }

    pub(crate) fn finish_seeking(&mut self) -> Result {
        while self.is_running() && self.cx().time().seek_target().is_some() {
            self.step()?;
        }
        Ok(())
    }

    /// Types a line into the console and runs one tick. It gives the replies, or fails with the
    /// command's error.
    pub fn console(&mut self, line: &str) -> Result<String> {
        self.cx_mut().console_mut().run(line);
        self.step()?;
        let console = self.cx_mut().console_mut();
        let replies: Vec<_> = std::iter::from_fn(|| console.take_reply()).collect();
        let text = replies.iter().map(|reply| reply.text.as_str()).collect::<Vec<_>>().join("\n");
        if replies.iter().any(|reply| reply.is_error) { Err(Error::msg(text)) } else { Ok(text) }
    }

    /// Presses keys and actions, points and types; the next tick sees it.
    #[cfg(feature = "input")]
    pub fn input(&mut self) -> engine_input::Feed<'_> {
        engine_input::InputCx::input_mut(self.cx_mut()).feed()
    }

    /// The last frame.
    #[cfg(feature = "render")]
    pub fn screenshot(&mut self) -> Result<engine_sprite::Image> {
        Ok(engine_render::RenderCx::renderer_mut(self.cx_mut()).screenshot()?)
    }
}

impl Deref for Harness {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.0
    }
}

impl DerefMut for Harness {
    fn deref_mut(&mut self) -> &mut Runtime {
        &mut self.0
    }
}
