//! A [`Geometry`] in the driver's memory.

use std::mem::offset_of;
use std::ops::Range;

use glow::HasContext;

use crate::backend::{DrawCall, Geometry, GeometryChanges, Primitive, Quad, Square, Vertex};

/// What the driver is given as bytes. `bytemuck::Pod` would show in the public API.
trait Unpadded: Copy {
    /// The sum of its fields' sizes.
    const FIELDS: usize;
}

impl Unpadded for u32 {
    const FIELDS: usize = 4;
}

impl Unpadded for Quad {
    const FIELDS: usize = 3 * 8 + 8 + 4;
}

impl Unpadded for Square {
    const FIELDS: usize = 8 + 4 + 4;
}

impl Unpadded for Vertex {
    const FIELDS: usize = 2 * 8 + 8 + 4;
}

fn bytes_of<T: Unpadded>(items: &[T]) -> &[u8] {
    const { assert!(size_of::<T>() == T::FIELDS) };
    // SAFETY: the items are plain numbers with no padding, so every byte is initialised.
    unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) }
}

struct Buffer {
    id: glow::Buffer,
    /// In items; of a buffer that is replaced, the most that it has held.
    capacity: usize,
}

impl Buffer {
    /// Replaces the storage, so that the driver need not wait for draws that still read the old.
    fn replace<T: Unpadded>(&mut self, gl: &glow::Context, items: &[T]) {
        if !items.is_empty() {
            self.capacity = self.capacity.max(items.len());
            // SAFETY: the context is current, and the driver copies the slice.
            unsafe {
                gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(self.id));
                gl.buffer_data_u8_slice(
                    glow::COPY_WRITE_BUFFER,
                    bytes_of(items),
                    glow::STREAM_DRAW,
                );
            }
        }
    }

    fn update<T: Unpadded>(&mut self, gl: &glow::Context, items: &[T], mut changed: Range<usize>) {
        if changed.is_empty() {
            return;
        }
        // SAFETY: the context is current, and the storage holds at least all of `items`.
        unsafe {
            gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(self.id));
            if items.len() > self.capacity {
                (self.capacity, changed) = (items.len().next_power_of_two(), 0..items.len());
                let bytes = (self.capacity * size_of::<T>()) as i32;
                gl.buffer_data_size(glow::COPY_WRITE_BUFFER, bytes, glow::DYNAMIC_DRAW);
            }
            let offset = (changed.start * size_of::<T>()) as i32;
            gl.buffer_sub_data_u8_slice(glow::COPY_WRITE_BUFFER, offset, bytes_of(&items[changed]));
        }
    }
}

/// An attribute's number of parts, their type, and its offset. One of no parts is a constant.
type Attribute = (i32, u32, usize);

const QUAD: [Attribute; 4] = [
    (2, glow::FLOAT, offset_of!(Quad, origin)),
    (4, glow::FLOAT, offset_of!(Quad, x_axis)),
    (4, glow::UNSIGNED_SHORT, offset_of!(Quad, source)),
    (4, glow::UNSIGNED_BYTE, offset_of!(Quad, color)),
];

const SQUARE: [Attribute; 4] = [
    (2, glow::FLOAT, offset_of!(Square, center)),
    (1, glow::FLOAT, offset_of!(Square, side)),
    (0, glow::FLOAT, 0),
    (4, glow::UNSIGNED_BYTE, offset_of!(Square, color)),
];

const VERTEX: [Attribute; 4] = [
    (2, glow::FLOAT, offset_of!(Vertex, position)),
    (2, glow::FLOAT, offset_of!(Vertex, texel)),
    (4, glow::UNSIGNED_SHORT, offset_of!(Vertex, source)),
    (4, glow::UNSIGNED_BYTE, offset_of!(Vertex, color)),
];

pub(super) struct Buffers {
    quads: Buffer,
    squares: Buffer,
    vertices: Buffer,
    indices: Buffer,
    layout: glow::VertexArray,
}

impl Buffers {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        // SAFETY: the context is current.
        unsafe {
            let buffer = || gl.create_buffer().map(|id| Buffer { id, capacity: 0 });
            let (indices, layout) = (buffer()?, gl.create_vertex_array()?);
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.id));
            Ok(Self { quads: buffer()?, squares: buffer()?, vertices: buffer()?, indices, layout })
        }
    }

    /// A number that rises whenever a buffer grows.
    pub(super) fn capacity(&self) -> usize {
        [&self.quads, &self.squares, &self.vertices, &self.indices]
            .map(|it| it.capacity)
            .iter()
            .sum()
    }

    pub(super) fn replace(&mut self, gl: &glow::Context, geometry: &Geometry) {
        self.quads.replace(gl, &geometry.quads);
        self.squares.replace(gl, &geometry.squares);
        self.vertices.replace(gl, &geometry.vertices);
        self.indices.replace(gl, &geometry.indices);
    }

    pub(super) fn update(
        &mut self,
        gl: &glow::Context,
        geometry: &Geometry,
        changes: GeometryChanges,
    ) {
        self.quads.update(gl, &geometry.quads, changes.quads);
        self.vertices.update(gl, &geometry.vertices, changes.vertices);
        self.indices.update(gl, &geometry.indices, changes.indices);
    }

    pub(super) fn draw(&self, gl: &glow::Context, call: &DrawCall, as_points: bool) {
        let (first, count) = (call.range.start, call.range.len() as i32);
        // OpenGL 3.3 cannot start at an instance, so the attributes start there instead.
        let (buffer, attributes, stride) = match call.primitive {
            Primitive::Quads => (&self.quads, QUAD, size_of::<Quad>()),
            Primitive::Squares(_) => (&self.squares, SQUARE, size_of::<Square>()),
            Primitive::Triangles => (&self.vertices, VERTEX, size_of::<Vertex>()),
        };
        let (start, divisor) = match call.primitive {
            Primitive::Triangles => (0, 0),
            _ => (first * stride, u32::from(!as_points)),
        };
        // SAFETY: the context is current. The call's range and indices lie within the geometry,
        // which these buffers hold.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.id));
            for (index, (parts, kind, offset)) in (0..).zip(attributes) {
                if parts == 0 {
                    gl.disable_vertex_attrib_array(index);
                    continue;
                }
                gl.enable_vertex_attrib_array(index);
                let normalized = kind == glow::UNSIGNED_BYTE;
                gl.vertex_attrib_pointer_f32(
                    index,
                    parts,
                    kind,
                    normalized,
                    stride as i32,
                    (start + offset) as i32,
                );
                gl.vertex_attrib_divisor(index, divisor);
            }
            if let Primitive::Squares(look) = call.primitive {
                gl.vertex_attrib_4_f32_slice(2, &look.source.map(f32::from));
            }
            match call.primitive {
                Primitive::Triangles => {
                    gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, first as i32 * 4)
                }
                _ if as_points => gl.draw_arrays(glow::POINTS, 0, count),
                _ => gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count),
            }
        }
    }
}
