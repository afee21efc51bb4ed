//! Stands in for `window` in a build without the `gl` feature, where frames can only be read.

use engine_core::{Cx, Error, Result};
use engine_sprite::ScreenFit;
use glam::UVec2;

use crate::backend::Backend;
use crate::{RenderError, Renderer};

#[derive(Default)]
pub(crate) struct Output {}

impl Output {
    pub(crate) fn open_gl(_: &mut Cx) -> Result<Box<dyn Backend>> {
        Err(Error::msg("this build lacks the `gl` feature"))
    }

    pub(crate) fn open_pixels(_: &mut Cx) -> Result<Self> {
        Ok(Self {})
    }

    pub(crate) fn is_wanted(_: &Cx) -> bool {
        false
    }

    pub(crate) fn window_size(_: &Cx) -> Option<UVec2> {
        None
    }

    pub(crate) fn map_pointer(_: &Cx, _: ScreenFit) {}

    pub(crate) fn show(&self, _: &Cx, _: &mut Renderer) -> std::result::Result<(), RenderError> {
        Ok(())
    }
}
