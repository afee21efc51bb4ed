//! Compiled shaders, and their uniforms.

use std::cell::RefCell;

use glam::{UVec2, Vec2};
use glow::HasContext;

use super::glsl::{first_fault, portable};
use crate::backend::{DrawCall, Primitive};
use crate::{RenderError, Uniform};

/// What a vertex shader for quads starts with.
pub(super) const QUAD: &str = include_str!("quad.glsl");

/// The stock shader or a custom one, for quads and for triangles.
pub(super) struct Programs {
    quads: Program,
    triangles: Program,
}

impl Programs {
    pub(super) fn new(
        gl: &glow::Context,
        file: &str,
        effect: Option<&str>,
    ) -> Result<Self, RenderError> {
        let program = |defines: &str, inputs: &str| {
            let vertex = format!("{defines}{inputs}{}", include_str!("vertex.glsl"));
            let fragment = include_str!("fragment.glsl");
            let fragment = match effect {
                Some(effect) => format!("{defines}#define CUSTOM\n{fragment}\n#line 1\n{effect}\n"),
                None => format!("{defines}{fragment}"),
            };
            Program::new(gl, file, &vertex, &fragment)
        };
        let quads = program("#define QUADS\n", QUAD)?;
        let triangles = program("", "").inspect_err(|_| quads.delete(gl))?;
        Ok(Self { quads, triangles })
    }

    pub(super) fn get(&self, primitive: Primitive) -> &Program {
        if primitive == Primitive::Triangles { &self.triangles } else { &self.quads }
    }

    pub(super) fn delete(&self, gl: &glow::Context) {
        self.quads.delete(gl);
        self.triangles.delete(gl);
    }
}

struct CustomUniform {
    name: String,
    kind: u32,
    location: Option<glow::UniformLocation>,
}

pub(super) struct Program {
    id: glow::Program,
    file: String,
    /// Matrix, shift, to clip, tint, texel size and square.
    stock: [Option<glow::UniformLocation>; 6],
    custom: Vec<CustomUniform>,
    /// Names that the game has been warned of.
    reported: RefCell<Vec<&'static str>>,
}

impl Program {
    pub(super) fn new(
        gl: &glow::Context,
        file: &str,
        vertex: &str,
        fragment: &str,
    ) -> Result<Self, RenderError> {
        let id = link(gl, vertex, fragment).map_err(|log| {
            let (line, message) = first_fault(&log);
            let hint = if line.is_none() { "; it must define `vec4 effect(vec2 uv)`" } else { "" };
            RenderError::Shader { file: file.to_owned(), line, reason: format!("{message}{hint}") }
        })?;
        // SAFETY: the context is current, and `id` is a linked program of it.
        unsafe {
            let stock = ["matrix", "shift", "to_clip", "tint", "texel_size", "square"]
                .map(|name| gl.get_uniform_location(id, &format!("engine_{name}")));
            let custom = (0..gl.get_active_uniforms(id))
                .filter_map(|index| gl.get_active_uniform(id, index))
                .filter(|uniform| !uniform.name.starts_with("engine_"))
                .map(|it| CustomUniform {
                    location: gl.get_uniform_location(id, &it.name),
                    kind: it.utype,
                    name: it.name,
                })
                .collect();
            Ok(Self { id, file: file.to_owned(), stock, custom, reported: RefCell::default() })
        }
    }

    fn delete(&self, gl: &glow::Context) {
        // SAFETY: the context is current.
        unsafe { gl.delete_program(self.id) }
    }

    /// Makes it the program in use. `to_clip` is the scale and offset from pixels to clip space.
    pub(super) fn apply(
        &self,
        gl: &glow::Context,
        call: &DrawCall,
        to_clip: [f32; 4],
        texture_size: UVec2,
        values: &[(&'static str, Uniform)],
    ) {
        let [matrix, shift, clip, tint, texel_size, square] =
            self.stock.each_ref().map(Option::as_ref);
        let (is_square, adds) = match call.primitive {
            Primitive::Squares(look) => (true, look.adds),
            _ => (false, false),
        };
        let state = &call.state;
        let Vec2 { x, y } = state.transform.translation;
        // SAFETY: the context is current; each location is of this program, and gets its own type.
        unsafe {
            gl.use_program(Some(self.id));
            gl.uniform_4_f32_slice(matrix, &state.transform.matrix2.to_cols_array());
            gl.uniform_4_f32(shift, x, y, state.nudge(), 0.0);
            gl.uniform_4_f32_slice(clip, &to_clip);
            gl.uniform_4_f32_slice(tint, &state.tint.map(|channel| f32::from(channel) / 255.0));
            gl.uniform_2_f32_slice(texel_size, &texture_size.as_vec2().recip().to_array());
            gl.uniform_2_f32(square, is_square.into(), (!adds).into());
        }
        for uniform in &self.custom {
            let given = values.iter().rev().find(|(name, _)| *name == uniform.name);
            if let Some((name, _)) = given
                && !uniform.set(gl, given.map(|(_, value)| *value))
            {
                self.warn(name, || format!("the value given for `{name}` is not of its type"));
            } else if given.is_none() {
                uniform.set(gl, None);
            }
        }
        for (name, _) in
            values.iter().filter(|(name, _)| self.custom.iter().all(|it| it.name != *name))
        {
            self.warn(name, || {
                let near =
                    engine_core::nearest(name, self.custom.iter().map(|it| it.name.as_str()));
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                format!("it uses no uniform `{name}`{hint}")
            });
        }
    }

    fn warn(&self, name: &'static str, message: impl FnOnce() -> String) {
        let mut reported = self.reported.borrow_mut();
        if !reported.contains(&name) {
            reported.push(name);
            tracing::warn!("{}: {}", self.file, message());
        }
    }
}

impl CustomUniform {
    /// With no value it becomes zero, so that none is left over from another draw. Returns false if
    /// the type is wrong.
    fn set(&self, gl: &glow::Context, value: Option<Uniform>) -> bool {
        let at = self.location.as_ref();
        let value = value.unwrap_or(match self.kind {
            glow::INT | glow::BOOL => Uniform::Int(0),
            glow::FLOAT_VEC2 => Uniform::Vec2(Default::default()),
            glow::FLOAT_VEC3 => Uniform::Vec3(Default::default()),
            glow::FLOAT_VEC4 => Uniform::Vec4(Default::default()),
            _ => Uniform::Float(0.0),
        });
        // SAFETY: the context is current, this uniform's program is in use, and the types match.
        unsafe {
            match (self.kind, value) {
                (glow::INT | glow::BOOL, Uniform::Int(value)) => gl.uniform_1_i32(at, value),
                (glow::FLOAT, Uniform::Float(value)) => gl.uniform_1_f32(at, value),
                (glow::FLOAT_VEC2, Uniform::Vec2(value)) => {
                    gl.uniform_2_f32_slice(at, &value.to_array())
                }
                (glow::FLOAT_VEC3, Uniform::Vec3(value)) => {
                    gl.uniform_3_f32_slice(at, &value.to_array())
                }
                (glow::FLOAT_VEC4, Uniform::Vec4(value)) => {
                    gl.uniform_4_f32_slice(at, &value.to_array())
                }
                _ => return false,
            }
        }
        true
    }
}

/// A program, or the driver's log.
fn link(gl: &glow::Context, vertex: &str, fragment: &str) -> Result<glow::Program, String> {
    // SAFETY: the context is current, and each object is used only between its making and deletion.
    unsafe {
        let program = gl.create_program()?;
        let compiled = [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)]
            .into_iter()
            .try_for_each(|(kind, source)| {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &portable(source));
                gl.compile_shader(shader);
                let log =
                    (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(program, shader);
                // It lives on while it is attached.
                gl.delete_shader(shader);
                log.map_or(Ok(()), Err)
            });
        let linked = compiled.and_then(|()| {
            gl.link_program(program);
            if gl.get_program_link_status(program) {
                Ok(program)
            } else {
                Err(gl.get_program_info_log(program))
            }
        });
        linked.inspect_err(|_| gl.delete_program(program))
    }
}
