// QUADS makes it expand one instance into four corners; otherwise it takes triangles' vertices.
#ifndef QUADS
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_texel;
layout(location = 2) in vec4 a_source;
layout(location = 3) in vec4 a_color;
#endif

uniform vec4 engine_matrix;
uniform vec4 engine_shift; // the translation, and the nudge
uniform vec4 engine_to_clip;
uniform vec4 engine_tint;
uniform vec2 engine_texel_size;

out vec2 engine_uv;
flat out vec4 engine_bounds; // the centres of the source's first and last texel
#ifdef QUADS
flat
#endif
out vec4 engine_color;

void main() {
#ifdef QUADS
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 a_position = quad_origin() + quad_axes().xy * corner.x + quad_axes().zw * corner.y;
    vec2 a_texel = a_source.xy + a_source.zw * corner;
    engine_color = quad_color() * engine_tint;
#else
    engine_color = a_color * engine_tint;
#endif
    vec2 pixel = engine_matrix.xy * a_position.x + engine_matrix.zw * a_position.y + engine_shift.xy;
    pixel += engine_shift.z * min(a_source.z, 1.0);
    gl_Position = vec4(pixel * engine_to_clip.xy + engine_to_clip.zw, 0.0, 1.0);
    engine_uv = a_texel * engine_texel_size;
    engine_bounds = vec4(a_source.xy + 0.5, a_source.xy + a_source.zw - 0.5) * engine_texel_size.xyxy;
}
