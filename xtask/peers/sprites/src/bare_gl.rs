//! The floor on OpenGL: one instanced call that draws two triangles for each sprite.

use macroquad::miniquad::*;

use crate::floor::Instance;
use crate::scene::{self, HEIGHT, SIDE, WIDTH};

const FRAGMENT: &str = "#version 100
precision mediump float;
varying vec2 uv;
uniform sampler2D strip;
void main() { gl_FragColor = texture2D(strip, uv); }";

pub struct BareGl {
    pipeline: Pipeline,
    bindings: Bindings,
}

fn context() -> &'static mut dyn RenderingBackend {
    // SAFETY: each use ends before macroquad is next called.
    unsafe { macroquad::window::get_internal_gl().quad_context }
}

impl BareGl {
    pub fn new(sprites: usize, images: usize) -> Self {
        let gl = context();
        let vertex = format!(
            "#version 100
            attribute vec2 corner;
            attribute vec3 sprite;
            varying vec2 uv;
            void main() {{
                vec2 at = (sprite.xy + corner * {SIDE}.0) / vec2({WIDTH}.0, -{HEIGHT}.0);
                gl_Position = vec4(at * 2.0 + vec2(-1.0, 1.0), 0.0, 1.0);
                uv = vec2(corner.x, (sprite.z + corner.y) / {images}.0);
            }}"
        );
        let uniforms = UniformBlockLayout { uniforms: Vec::new() };
        let meta = ShaderMeta { images: vec!["strip".into()], uniforms };
        let source = ShaderSource::Glsl { vertex: &vertex, fragment: FRAGMENT };
        let shader = gl.new_shader(source, meta).expect("the shader compiles");
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let each_sprite = BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() };
        let pipeline = gl.new_pipeline(
            &[BufferLayout::default(), each_sprite],
            &[
                VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
                VertexAttribute::with_buffer("sprite", VertexFormat::Float3, 1),
            ],
            shader,
            PipelineParams { color_blend: Some(over), ..Default::default() },
        );

        let strip: Vec<u8> = (0..images).flat_map(scene::image).collect();
        let strip = gl.new_texture_from_rgba8(SIDE as u16, SIDE as u16 * images as u16, &strip);
        let (corners, indices) = ([0.0_f32, 0., 1., 0., 1., 1., 0., 1.], [0_u16, 1, 2, 0, 2, 3]);
        let mut buffer = |kind, source| gl.new_buffer(kind, BufferUsage::Stream, source);
        let bindings = Bindings {
            vertex_buffers: vec![
                buffer(BufferType::VertexBuffer, BufferSource::slice(&corners)),
                buffer(BufferType::VertexBuffer, BufferSource::empty::<Instance>(sprites)),
            ],
            index_buffer: buffer(BufferType::IndexBuffer, BufferSource::slice(&indices)),
            images: vec![strip],
        };
        Self { pipeline, bindings }
    }

    pub fn draw(&self, instances: &[Instance]) {
        let gl = context();
        gl.buffer_update(self.bindings.vertex_buffers[1], BufferSource::slice(instances));
        gl.begin_default_pass(PassAction::Nothing);
        gl.apply_pipeline(&self.pipeline);
        gl.apply_bindings(&self.bindings);
        gl.draw(0, 6, instances.len() as i32);
        gl.end_render_pass();
    }
}
