//! Drawing through OpenGL 3.3. A texture's first row is its top, also when it is drawn into.
//!
//! The back end owns its context, whose end frees every object. Each of its methods first makes
//! that context current, which is what the SAFETY notes here rest on.
#![allow(unsafe_code)]

mod buffers;
mod glsl;
mod points;
mod program;

use engine_platform::GlSurface;
use engine_spatial::IRect;
use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2};
use glow::{HasContext, PixelPackData, PixelUnpackData};

use self::buffers::Buffers;
use self::points::Points;
use self::program::Programs;
use super::{Backend, Composite, Frame, Pass, ShaderId, TextureId};
use crate::paint::BLACK;
use crate::{Filter, RenderError};

#[derive(Clone, Copy)]
struct Texture {
    id: glow::Texture,
    size: UVec2,
}

pub(crate) struct GlBackend {
    gl: glow::Context,
    surface: GlSurface,
    max_texture_size: u32,
    textures: Vec<Option<Texture>>,
    /// Linear and nearest.
    samplers: [glow::Sampler; 2],
    framebuffer: glow::Framebuffer,
    stock: Programs,
    points: Option<Points>,
    custom: HashMap<ShaderId, Programs>,
    streamed: Buffers,
    kept: Buffers,
    /// The frame whose geometry `streamed` holds.
    streamed_frame: u64,
    /// What went wrong in a call that returns nothing.
    fault: Option<String>,
}

fn failed(reason: impl ToString) -> RenderError {
    RenderError::Backend { backend: "gl", reason: reason.to_string() }
}

impl GlBackend {
    pub(crate) fn new(surface: GlSurface) -> Result<Self, RenderError> {
        surface.make_current().map_err(failed)?;
        // SAFETY: the context is current, the addresses are its own, and `surface` outlives `gl`.
        // The viewport's limit has two values.
        unsafe {
            let gl = glow::Context::from_loader_function(|name| surface.proc_address(name));
            let version = gl.version();
            if (version.major, version.minor) < (3, 3) {
                return Err(failed(format!(
                    "the driver has OpenGL {}.{}",
                    version.major, version.minor
                )));
            }
            let sampler = |filter: u32| {
                let sampler = gl.create_sampler().map_err(failed)?;
                gl.sampler_parameter_i32(sampler, glow::TEXTURE_MIN_FILTER, filter as i32);
                gl.sampler_parameter_i32(sampler, glow::TEXTURE_MAG_FILTER, filter as i32);
                gl.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE as i32);
                gl.sampler_parameter_i32(sampler, glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE as i32);
                Ok::<_, RenderError>(sampler)
            };
            // Every texture is drawn into, and a viewport has a limit of its own.
            let mut viewport = [0; 2];
            gl.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut viewport);
            let viewport = viewport[0].min(viewport[1]);
            gl.enable(glow::BLEND);
            gl.disable(glow::DITHER);
            Ok(Self {
                max_texture_size: gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE).min(viewport) as u32,
                textures: Vec::with_capacity(64),
                samplers: [sampler(glow::LINEAR)?, sampler(glow::NEAREST)?],
                framebuffer: gl.create_framebuffer().map_err(failed)?,
                stock: Programs::new(&gl, "the engine's shader", None)?,
                points: Points::new(&gl, viewport)?,
                custom: HashMap::default(),
                streamed: Buffers::new(&gl).map_err(failed)?,
                kept: Buffers::new(&gl).map_err(failed)?,
                streamed_frame: 0,
                fault: None,
                gl,
                surface,
            })
        }
    }

    /// Another engine on this thread may have made its own context current.
    fn enter(&mut self) -> bool {
        self.surface.make_current().map_err(|error| self.fault = Some(error.to_string())).is_ok()
    }

    /// A driver keeps a flag for each of its eight errors, and gives them in any order.
    fn ran_out_of_memory(&self) -> bool {
        // SAFETY: the context is current.
        let errors = (0..8).map(|_| unsafe { self.gl.get_error() });
        let raised = errors.take_while(|&error| error != glow::NO_ERROR);
        raised.filter(|&error| error == glow::OUT_OF_MEMORY).count() > 0
    }

    fn outcome(&mut self) -> Result<(), RenderError> {
        self.fault.take().map_or(Ok(()), |fault| Err(failed(fault)))
    }

    fn texture(&self, id: TextureId) -> Option<Texture> {
        *self.textures.get(id.index())?
    }

    /// Makes a texture, or with `None` the window, what is drawn into and read.
    fn bind_target(&self, target: Option<Texture>) {
        // SAFETY: the context is current, and the texture is alive.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, target.map(|_| self.framebuffer));
            if let Some(Texture { id, .. }) = target {
                self.gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    Some(id),
                    0,
                );
            }
        }
    }

    fn draw_pass(&self, frame: &Frame<'_>, pass: &Pass) {
        let (gl, size) = (&self.gl, pass.size.as_ivec2());
        // The window's first row is its bottom.
        let flipped = pass.target.is_none();
        let down = if flipped { -1.0 } else { 1.0 };
        let whole = IRect { min: IVec2::ZERO, max: size };
        self.bind_target(pass.target.and_then(|id| self.texture(id)));
        // SAFETY: the context is current, and every object named is alive.
        unsafe {
            let limit_to = |area: IRect| {
                if area == whole {
                    return gl.disable(glow::SCISSOR_TEST);
                }
                gl.enable(glow::SCISSOR_TEST);
                let first_row = if flipped { size.y - area.max.y } else { area.min.y };
                gl.scissor(area.min.x, first_row, area.width(), area.height());
            };
            let clear = |area: IRect, color: [u8; 4]| {
                let [r, g, b, a] = color.map(|channel| f32::from(channel) / 255.0);
                limit_to(area);
                gl.clear_color(r, g, b, a);
                gl.clear(glow::COLOR_BUFFER_BIT);
            };
            if let Some(color) = pass.clear {
                if pass.viewport != whole {
                    clear(whole, BLACK);
                }
                clear(pass.viewport, color);
            }
            for call in &frame.calls[pass.calls.clone()] {
                let (state, scissor) = (&call.state, call.state.scissor(pass.size));
                if scissor.is_empty() {
                    continue;
                }
                limit_to(scissor);
                let texture = state.texture.and_then(|id| self.texture(id));
                gl.bind_texture(glow::TEXTURE_2D, texture.map(|it| it.id));
                gl.bind_sampler(
                    0,
                    Some(self.samplers[usize::from(state.filter == Filter::Nearest)]),
                );
                match state.composite {
                    Composite::Over => gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
                    Composite::Multiply => {
                        gl.blend_func_separate(
                            glow::DST_COLOR,
                            glow::ONE_MINUS_SRC_ALPHA,
                            glow::ZERO,
                            glow::ONE,
                        );
                    }
                }
                let points = self.points.as_ref().filter(|it| it.suit(frame, call, pass.size));
                let programs =
                    state.shader.and_then(|id| self.custom.get(&id)).unwrap_or(&self.stock);
                let (program, margin) = match points {
                    Some(points) => (&points.program, points::MARGIN),
                    None => (programs.get(call.primitive), 0),
                };
                let viewport = size + 2 * margin;
                gl.viewport(-margin, -margin, viewport.x, viewport.y);
                let scale = Vec2::new(2.0, 2.0 * down) / viewport.as_vec2();
                let offset = size.as_vec2() * scale / -2.0;
                let to_clip = [scale.x, scale.y, offset.x, offset.y];
                let texture_size = texture.map_or(UVec2::ONE, |it| it.size);
                program.apply(gl, call, to_clip, texture_size, frame.uniforms_of(state));
                if call.kept { &self.kept } else { &self.streamed }.draw(
                    gl,
                    call,
                    points.is_some(),
                );
            }
        }
    }
}

impl Backend for GlBackend {
    fn name(&self) -> &'static str {
        "gl"
    }

    fn max_texture_size(&self) -> u32 {
        self.max_texture_size
    }

    fn create_texture(&mut self, id: TextureId, size: UVec2) {
        if !self.enter() {
            return;
        }
        let (gl, IVec2 { x, y }) = (&self.gl, size.as_ivec2());
        // SAFETY: the context is current, and no pixels are passed.
        unsafe {
            let texture = match gl.create_texture() {
                Ok(id) => Texture { id, size },
                Err(message) => return self.fault = Some(message),
            };
            gl.bind_texture(glow::TEXTURE_2D, Some(texture.id));
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAX_LEVEL, 0);
            let (format, none) = (glow::RGBA8 as i32, PixelUnpackData::Slice(None));
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                format,
                x,
                y,
                0,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                none,
            );
            if self.ran_out_of_memory() {
                self.fault = Some(format!("there is no memory left for a {x}x{y} texture"));
            }
            self.bind_target(Some(texture));
            gl.disable(glow::SCISSOR_TEST);
            gl.clear_color(0.0, 0.0, 0.0, 0.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            self.bind_target(None);
            self.textures.resize(self.textures.len().max(id.index() + 1), None);
            self.textures[id.index()] = Some(texture);
        }
    }

    fn write_texture(&mut self, id: TextureId, at: UVec2, size: UVec2, pixels: &[u8]) {
        let Some(texture) = self.texture(id).filter(|_| self.enter()) else { return };
        let pixels = PixelUnpackData::Slice(Some(&pixels[..size.x as usize * size.y as usize * 4]));
        let (at, size) = (at.as_ivec2(), size.as_ivec2());
        // SAFETY: the context is current, and the slice is as long as the driver will read.
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(texture.id));
            self.gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                at.x,
                at.y,
                size.x,
                size.y,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
    }

    fn read_texture(&mut self, id: TextureId) -> Result<Vec<u8>, RenderError> {
        self.enter();
        self.outcome()?;
        let texture = self.texture(id).ok_or_else(|| failed("the texture is gone"))?;
        let mut pixels = vec![0; texture.size.x as usize * texture.size.y as usize * 4];
        let (size, into) = (texture.size.as_ivec2(), PixelPackData::Slice(Some(&mut pixels)));
        self.bind_target(Some(texture));
        // SAFETY: the context is current, and the slice is as long as the driver will write.
        unsafe { self.gl.read_pixels(0, 0, size.x, size.y, glow::RGBA, glow::UNSIGNED_BYTE, into) };
        self.bind_target(None);
        Ok(pixels)
    }

    fn destroy_texture(&mut self, id: TextureId) {
        if let Some(texture) = self.textures.get_mut(id.index()).and_then(Option::take)
            && self.enter()
        {
            // Only a bound framebuffer lets go of a deleted texture, and so of its memory.
            self.bind_target(Some(texture));
            // SAFETY: the context is current.
            unsafe { self.gl.delete_texture(texture.id) };
            self.bind_target(None);
        }
    }

    fn draw(&mut self, frame: &Frame<'_>) -> Result<(), RenderError> {
        // Changes are told once, so they are uploaded even if an earlier fault ends this frame.
        if self.enter() {
            let capacity = self.streamed.capacity() + self.kept.capacity();
            if std::mem::replace(&mut self.streamed_frame, frame.number) != frame.number {
                self.streamed.replace(&self.gl, frame.geometry);
            }
            self.kept.update(&self.gl, frame.kept, frame.kept_changes.clone());
            // Asking makes a threaded driver wait, so a steady frame does not.
            let has_grown = self.streamed.capacity() + self.kept.capacity() > capacity;
            if has_grown && self.ran_out_of_memory() {
                self.fault = Some("there is no memory left for this frame's geometry".into());
            }
        }
        self.outcome()?;
        frame.passes.iter().for_each(|pass| self.draw_pass(frame, pass));
        Ok(())
    }

    fn present(&mut self, _: &mut dyn FnMut(&[u8], UVec2)) {
        self.surface.present();
    }

    fn owns_window(&self) -> bool {
        true
    }

    fn supports_shaders(&self) -> bool {
        true
    }

    fn compile_shader(
        &mut self,
        id: ShaderId,
        file: &str,
        source: &str,
    ) -> Result<(), RenderError> {
        self.enter();
        self.outcome()?;
        let programs = Programs::new(&self.gl, file, Some(source))?;
        self.destroy_shader(id);
        self.custom.insert(id, programs);
        Ok(())
    }

    fn destroy_shader(&mut self, id: ShaderId) {
        if let Some(programs) = self.custom.remove(&id)
            && self.enter()
        {
            programs.delete(&self.gl);
        }
    }
}
