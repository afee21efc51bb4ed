//! Drawing small upright squares as points, where OpenGL itself runs on the processor.
//!
//! Such a driver spends its time on each vertex and on the diagonal between a quad's triangles. A
//! graphics card does not, and cards differ in how they treat points, so they get triangles.

use glam::{UVec2, Vec2};
use glow::HasContext;

use super::program::{Program, QUAD};
use crate::RenderError;
use crate::backend::{DrawCall, Frame, Primitive};

/// The largest point, in pixels. The viewport grows by as much on each side while points are
/// drawn, since one whose centre is outside it is dropped whole.
pub(super) const MARGIN: i32 = 128;
/// Fewer quads are not worth a change of program.
const FEWEST: usize = 64;

pub(super) struct Points {
    pub(super) program: Program,
    largest_target: u32,
}

impl Points {
    pub(super) fn new(
        gl: &glow::Context,
        largest_viewport: i32,
    ) -> Result<Option<Self>, RenderError> {
        // SAFETY: the context is current.
        unsafe {
            if !gl.get_parameter_string(glow::RENDERER).starts_with("llvmpipe") {
                return Ok(None);
            }
            gl.enable(glow::PROGRAM_POINT_SIZE);
        }
        let fragment = include_str!("points.glsl");
        let program = Program::new(
            gl,
            "the engine's shader",
            &format!("#define VERTEX\n{QUAD}{fragment}"),
            fragment,
        )?;
        Ok(Some(Self { program, largest_target: (largest_viewport - 2 * MARGIN) as u32 }))
    }

    /// Kept quads are left out, since looking at each would be a cost in every frame.
    pub(super) fn suit(&self, frame: &Frame<'_>, call: &DrawCall, target: UVec2) -> bool {
        let [scale_x, skew_y, skew_x, scale_y] = call.state.transform.matrix2.to_cols_array();
        let fits = |width: f32, height: f32| {
            let size = Vec2::new(width * scale_x, height * scale_y).abs();
            size.x < MARGIN as f32 && (size.x - size.y).abs() <= size.x / 4.0
        };
        let (geometry, range) = (frame.geometry, call.range.clone());
        !call.kept
            && call.range.len() >= FEWEST
            && call.state.shader.is_none()
            && (skew_x, skew_y) == (0.0, 0.0)
            && target.max_element() <= self.largest_target
            && match call.primitive {
                Primitive::Quads => geometry.quads[range].iter().all(|quad| {
                    (quad.x_axis.y, quad.y_axis.x) == (0.0, 0.0)
                        && fits(quad.x_axis.x, quad.y_axis.y)
                }),
                Primitive::Squares(_) => {
                    geometry.squares[range].iter().all(|square| fits(square.side, square.side))
                }
                Primitive::Triangles => false,
            }
    }
}
