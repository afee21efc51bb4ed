//! All that the renderer asks of the platform's window.

use engine_core::{Cx, Result};
use engine_platform::{PixelSurface, Window};
use engine_sprite::ScreenFit;
use glam::{UVec2, Vec2};

use crate::backend::{Backend, GlBackend};
use crate::{RenderError, Renderer};

/// Where frames that were drawn in memory go.
#[derive(Default)]
pub(crate) struct Output(Option<PixelSurface>);

impl Output {
    pub(crate) fn open_gl(cx: &mut Cx) -> Result<Box<dyn Backend>> {
        Ok(Box::new(GlBackend::new(cx.service_mut::<Window>()?.open_gl()?)?))
    }

    pub(crate) fn open_pixels(cx: &mut Cx) -> Result<Self> {
        Ok(Self(cx.try_service_mut::<Window>().map(Window::open_pixels).transpose()?))
    }

    pub(crate) fn is_wanted(cx: &Cx) -> bool {
        !cx.launch().is_headless() && cx.try_service::<Window>().is_some()
    }

    pub(crate) fn window_size(cx: &Cx) -> Option<UVec2> {
        cx.try_service::<Window>().map(Window::size)
    }

    pub(crate) fn map_pointer(cx: &Cx, fit: ScreenFit) {
        if let Some(window) = cx.try_service::<Window>() {
            window.set_pointer_mapping(fit.offset(), Vec2::splat(fit.scale()));
        }
    }

    pub(crate) fn show(
        &self,
        cx: &Cx,
        renderer: &mut Renderer,
    ) -> std::result::Result<(), RenderError> {
        if !cx
            .try_service::<Window>()
            .is_some_and(|window| window.is_open() && window.needs_redraw())
        {
            return Ok(());
        }
        let mut shown = Ok(());
        renderer.present(|pixels, size| {
            if let Some(surface) = &self.0 {
                shown = surface.present(pixels, size);
            }
        })?;
        shown.map_err(|error| RenderError::Backend {
            backend: renderer.backend(),
            reason: error.to_string(),
        })
    }
}
