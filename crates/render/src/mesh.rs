//! Triangles that the game lays out itself.

use engine_core::Color;
use glam::Vec2;

use crate::backend::{Primitive, Vertex};
use crate::placement::Placement;
use crate::recorder::Recorder;
use crate::{Filter, Picture};

/// A corner of a mesh's triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// Where it is.
    pub position: Vec2,
    /// The place in the image, from (0, 0) to (1, 1). Beyond that, the image's edge goes on.
    pub uv: Vec2,
    /// Its colour, or what the image is multiplied by.
    pub color: Color,
}

impl MeshVertex {
    /// A corner that shows the image as it is.
    pub const fn textured(position: Vec2, uv: Vec2) -> Self {
        Self { position, uv, color: Color::WHITE }
    }

    /// A corner of a mesh with no image.
    pub const fn colored(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }
}

/// A mesh that is drawn at the end of the statement: see [`Draw::mesh`](crate::Draw::mesh).
pub struct MeshDraw<'a> {
    recorder: Option<&'a mut Recorder>,
    vertices: &'a [MeshVertex],
    indices: &'a [u32],
    picture: Option<Picture>,
    placement: Placement,
}

engine_core::opaque_debug!(MeshDraw<'_>);

impl<'a> MeshDraw<'a> {
    pub(crate) fn new(
        recorder: Option<&'a mut Recorder>,
        vertices: &'a [MeshVertex],
        indices: &'a [u32],
    ) -> Self {
        Self { recorder, vertices, indices, picture: None, placement: Placement::default() }
    }

    placement_options!();

    /// Stretches this image over it.
    pub fn image(mut self, picture: impl Into<Picture>) -> Self {
        self.picture = Some(picture.into());
        self
    }

    /// Samples the image in this way, whatever the current one is.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.placement.filter = Some(filter);
        self
    }
}

impl Drop for MeshDraw<'_> {
    fn drop(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        let region = match self.picture.map(|picture| picture.find(recorder)) {
            Some(None) => return,
            found => found.flatten(),
        };
        let ink = recorder.begin(Primitive::Triangles, region.map(|it| it.texture), self.placement);
        let vertices = self.vertices.iter().map(|vertex| Vertex {
            position: vertex.position,
            texel: region.map_or(Vec2::ZERO, |it| it.corner() + vertex.uv * it.size()),
            source: region.map_or([0; 4], |it| it.source),
            color: ink.of(vertex.color),
        });
        let triangles = self.indices.as_chunks::<3>().0.iter();
        let whole =
            triangles.filter(|it| it.iter().all(|&index| (index as usize) < self.vertices.len()));
        recorder.triangles(vertices, whole.flatten().copied());
    }
}
