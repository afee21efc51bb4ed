//! The renderer in the game loop.

use std::path::PathBuf;

use engine_core::{ConfigSection, Cx, Error, Module, ModuleInfo, Result};
use engine_resource::Assets;
use engine_sprite::Scaling;
use glam::uvec2;
use serde::{Deserialize, Serialize};

use crate::backend::{Backend, SoftwareBackend};
use crate::renderer::{DEFAULT_SPRITES, DEFAULT_VERTICES};
use crate::window::Output;
use crate::{Filter, RenderError, Renderer, WorkingSet, text};

/// The most sprites or vertices that the configuration may reserve room for.
const MAX_RESERVE: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum BackendChoice {
    /// The game's own if it has one; else OpenGL in a window, and software with none.
    Auto,
    Gl,
    Software,
}

#[derive(Serialize, Deserialize)]
struct RenderConfig {
    /// Off, drawing does nothing.
    enabled: bool,
    backend: BackendChoice,
    /// The reference size.
    width: u32,
    height: u32,
    scaling: Scaling,
    filter: Option<Filter>,
    /// Where the last frame is saved.
    screenshot: Option<PathBuf>,
    /// How many a frame can have without allocating.
    sprites: usize,
    vertices: usize,
}

impl Default for RenderConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            backend: BackendChoice::Auto,
            width: 1920,
            height: 1080,
            scaling: Scaling::Fit,
            filter: None,
            screenshot: None,
            sprites: DEFAULT_SPRITES,
            vertices: DEFAULT_VERTICES,
        }
    }
}

impl ConfigSection for RenderConfig {
    const NAME: &'static str = "render";
}

impl RenderConfig {
    fn check(&self) -> Result {
        let ranges = [
            ("width", self.width as usize, 1..=16_384),
            ("height", self.height as usize, 1..=16_384),
            ("sprites", self.sprites, 0..=MAX_RESERVE),
            ("vertices", self.vertices, 0..=MAX_RESERVE),
        ];
        if let Some((key, value, range)) =
            ranges.iter().find(|(_, value, range)| !range.contains(value))
        {
            let (min, max) = (range.start(), range.end());
            return Err(Error::msg(format!(
                "render.{key} is {value}, but must be from {min} to {max}"
            )));
        }
        if !self.enabled && self.screenshot.is_some() {
            return Err(Error::msg("a screenshot needs the renderer, but render.enabled is false"));
        }
        Ok(())
    }
}

type BackendMaker = Box<dyn FnMut(&mut Cx) -> Result<Box<dyn Backend>>>;

/// Starts a back end, provides the [`Renderer`], and makes it what modules draw on.
#[derive(Default)]
pub struct RenderModule {
    custom: Option<BackendMaker>,
    screenshot: Option<PathBuf>,
    enabled: bool,
}

engine_core::opaque_debug!(RenderModule);

impl RenderModule {
    /// One that draws through the game's own back end, unless `render.backend` names another.
    pub fn with_backend<B: Backend>(mut make: impl FnMut(&mut Cx) -> Result<B> + 'static) -> Self {
        Self { custom: Some(Box::new(move |cx| Ok(Box::new(make(cx)?)))), ..Self::default() }
    }

    fn start_backend(&mut self, cx: &mut Cx, choice: BackendChoice) -> Box<dyn Backend> {
        let (name, started) = match (choice, &mut self.custom) {
            (BackendChoice::Auto, Some(make)) => ("the game's back end", make(cx)),
            (BackendChoice::Auto, None) if Output::is_wanted(cx) => {
                ("OpenGL 3.3", Output::open_gl(cx))
            }
            (BackendChoice::Gl, _) => ("OpenGL 3.3", Output::open_gl(cx)),
            _ => return Box::new(SoftwareBackend::new()),
        };
        started.unwrap_or_else(|error| {
            tracing::warn!("{name} could not start, so drawing is done in software: {error}");
            Box::new(SoftwareBackend::new())
        })
    }
}

impl Module for RenderModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("render")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: RenderConfig = cx.config()?;
        config.check()?;
        let choice = if config.enabled { config.backend } else { BackendChoice::Software };
        let backend = self.start_backend(cx, choice);
        let output =
            if backend.owns_window() { Output::default() } else { Output::open_pixels(cx)? };

        let reference = uvec2(config.width, config.height);
        let mut renderer = Renderer::new(backend, reference);
        renderer.recorder.textures.check_size("the reference size", reference)?;
        renderer.hosting.output = output;
        renderer.set_scaling(config.scaling, reference);
        renderer.resize(Output::window_size(cx).unwrap_or(reference));
        renderer.set_default_filter(config.filter);
        renderer.reserve(config.sprites, config.vertices);
        Output::map_pointer(cx, renderer.fit());
        if config.enabled {
            let capabilities = cx.capabilities_mut();
            capabilities.backend = renderer.backend();
            capabilities.max_texture_size = renderer.max_texture_size();
            cx.set_painter::<Renderer>();
        }
        (self.screenshot, self.enabled) = (config.screenshot, config.enabled);
        cx.provide(renderer)?;
        text::configure(cx)
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        // Text can be measured even when nothing is drawn.
        if !self.enabled && cx.try_service::<Assets>().is_some() {
            let (renderer, assets) = cx.services::<(&mut Renderer, &Assets)>()?;
            renderer.text.sync(assets);
        }
        Ok(cx.renderer_mut().fault.take().map_or(Ok(()), Err)?)
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        let draw_calls = cx.renderer().stats().draw_calls;
        cx.report("draw_calls", draw_calls as u64);
        let Some(path) = &self.screenshot else { return Ok(()) };
        match cx.renderer_mut().screenshot() {
            // Nobody asked the run to end, so it failed, and that error says all.
            Err(RenderError::NoPicture(_)) if !cx.is_quitting() => Ok(()),
            picture => Ok(picture?.save_png(path)?),
        }
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// The renderer, from the context. While modules draw, it is behind the canvas instead.
pub trait RenderCx: sealed::Sealed {
    /// The renderer.
    fn renderer(&self) -> &Renderer;

    /// The renderer, to change.
    fn renderer_mut(&mut self) -> &mut Renderer;

    /// This module's retained objects.
    fn working_set(&mut self) -> &mut WorkingSet {
        self.renderer_mut().working_set()
    }
}

impl RenderCx for Cx {
    fn renderer(&self) -> &Renderer {
        self.stock()
    }

    fn renderer_mut(&mut self) -> &mut Renderer {
        self.stock_mut()
    }
}
