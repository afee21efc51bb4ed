//! Custom fragment shaders, on draws and on the whole picture.

use engine_core::Color;
use engine_resource::{Asset, Handle, Source};
use glam::{Vec2, Vec3, Vec4};

use crate::backend::ShaderId;
use crate::pen::{EFFECT_DEPTH, Order, Pen, Surface};
use crate::screen::Effect;
use crate::{Blend, Filter, RenderError, Renderer};

/// GLSL 3.30 that defines `vec4 effect(vec2 uv)`: the premultiplied colour at a point of what is
/// drawn, where `uv` runs from (0, 0) at its top left to (1, 1).
///
/// It can call `image(uv)` and `image_size()`, and declare uniforms of its own. The result is
/// multiplied by the draw's colour.
///
/// ```glsl
/// uniform float amount;
///
/// vec4 effect(vec2 uv) {
///     vec4 color = image(uv);
///     return mix(color, vec4(color.a), amount);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    file: String,
    source: String,
}

impl Shader {
    /// One from text. Errors call it `name`.
    pub fn new(name: impl Into<String>, source: impl Into<String>) -> Self {
        Self { file: name.into(), source: source.into() }
    }
}

impl Asset for Shader {
    fn load(file: &mut Source) -> engine_core::Result<Self> {
        let source = file.text()?;
        Ok(Self::new(file.path(), source))
    }
}

/// A value for a shader's `uniform`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Uniform {
    /// For an `int`.
    Int(i32),
    /// For a `float`.
    Float(f32),
    /// For a `vec2`.
    Vec2(Vec2),
    /// For a `vec3`.
    Vec3(Vec3),
    /// For a `vec4`.
    Vec4(Vec4),
}

macro_rules! uniform_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Uniform {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

uniform_from!(i32 => Int, f32 => Float, Vec2 => Vec2, Vec3 => Vec3, Vec4 => Vec4);

/// A `vec4` from 0 to 1, with straight alpha.
impl From<Color> for Uniform {
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self::Vec4(Vec4::from_array([r, g, b, a].map(f32::from)) / 255.0)
    }
}

impl Renderer {
    /// Whether the back end runs custom shaders. If not, draws come out as if they had none.
    pub fn supports_shaders(&self) -> bool {
        self.recorder.textures.backend.supports_shaders()
    }

    /// Compiles `shader` for use as `handle`. In a game, loading it as an asset does this.
    pub fn compile_shader(
        &mut self,
        handle: Handle<Shader>,
        shader: &Shader,
    ) -> Result<(), RenderError> {
        let id = ShaderId(handle.id());
        if self.supports_shaders() {
            self.recorder.textures.backend.compile_shader(id, &shader.file, &shader.source)?;
            if !self.shaders.contains(&id) {
                self.shaders.push(id);
            }
        }
        Ok(())
    }

    /// Frees a compiled shader.
    pub fn remove_shader(&mut self, handle: Handle<Shader>) {
        for id in self.shaders.extract_if(.., |id| id.0 == handle.id()) {
            self.recorder.textures.backend.destroy_shader(id);
        }
    }

    pub(crate) fn has_shader(&self, handle: Handle<Shader>) -> bool {
        self.shaders.contains(&ShaderId(handle.id()))
    }

    /// Makes `pen` use the shader, or none if it is not compiled.
    pub(crate) fn shade(
        &mut self,
        pen: &mut Pen,
        shader: Handle<Shader>,
        values: &[(&'static str, Uniform)],
    ) {
        (pen.shader, pen.uniforms) = (None, (0, 0));
        if !self.recorder.spoils_cache() && self.has_shader(shader) {
            // Equal values share a place, so that draws with them still batch.
            if !self.uniforms.ends_with(values) {
                self.uniforms.extend_from_slice(values);
            }
            let end = self.uniforms.len() as u32;
            (pen.shader, pen.uniforms) =
                (Some(ShaderId(shader.id())), (end - values.len() as u32, end));
        }
    }

    pub(crate) fn add_effect(
        &mut self,
        shader: Handle<Shader>,
        values: &[(&'static str, Uniform)],
    ) {
        let mut pen = Pen::new(Surface::pixels(self.screen.surface(false).size), Filter::Linear);
        self.shade(&mut pen, shader, values);
        if pen.shader.is_some() {
            let order = Order { layer: self.recorder.pen().layer, depth: EFFECT_DEPTH };
            let place = self.screen.effects.partition_point(|effect| effect.order <= order);
            let state = pen.state(None, Blend::Alpha, Filter::Linear);
            self.screen.effects.insert(place, Effect { order, state });
        }
    }
}
