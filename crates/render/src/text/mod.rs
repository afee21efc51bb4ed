//! Fonts, shaping and the glyph cache.

use engine_resource::Assets;

use crate::recorder::Recorder;

/// The names that a game needs for text.
pub mod prelude {}

pub(crate) fn configure(_cx: &mut engine_core::Cx) -> engine_core::Result {
    Ok(())
}

#[derive(Default)]
pub(crate) struct TextState {}

impl TextState {
    pub(crate) fn begin_frame(&mut self, _recorder: &mut Recorder) {}

    pub(crate) fn sync(&mut self, _assets: &Assets) {}
}
