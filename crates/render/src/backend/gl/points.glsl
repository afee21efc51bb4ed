// A quad as one point. It covers the pixels that its two triangles would, and samples as they do.
#ifdef VERTEX
#define SHARED flat out
#else
#define SHARED flat in
#endif
SHARED vec4 engine_map; // from gl_PointCoord to the texture: an offset and a scale
SHARED vec2 engine_used; // the quad's share of the square point
SHARED vec4 engine_bounds;
SHARED vec4 engine_color;

#ifdef VERTEX
uniform vec4 engine_matrix;
uniform vec4 engine_shift;
uniform vec4 engine_to_clip;
uniform vec4 engine_tint;
uniform vec2 engine_texel_size;

vec2 first_pixel(vec2 edge) {
    return ceil(roundEven(edge * 256.0) / 256.0 - 0.5);
}

void main() {
    vec2 from = engine_matrix.xw * quad_origin() + engine_shift.xy + engine_shift.z;
    vec2 to = engine_matrix.xw * (quad_origin() + quad_axes().xw) + engine_shift.xy + engine_shift.z;
    vec2 first = first_pixel(min(from, to));
    vec2 count = first_pixel(max(from, to)) - first;
    float side = max(max(count.x, count.y), 1.0);

    // gl_PointCoord starts at the top of a window, but at the last row of a texture.
    bool upward = engine_to_clip.y > 0.0;
    vec2 start = upward ? vec2(first.x, first.y + count.y) : first;
    vec2 across = vec2(side, upward ? -side : side);
    gl_Position = vec4((start + across * 0.5) * engine_to_clip.xy + engine_to_clip.zw, 0.0, 1.0);
    gl_PointSize = side;

    vec2 texels = a_source.zw / (to - from);
    engine_map = vec4(a_source.xy + (start - from) * texels, across * texels) * engine_texel_size.xyxy;
    engine_used = count / side;
    engine_bounds = vec4(a_source.xy + 0.5, a_source.xy + a_source.zw - 0.5) * engine_texel_size.xyxy;
    engine_color = quad_color() * engine_tint;
}
#else
uniform sampler2D engine_texture;

layout(location = 0) out vec4 engine_result;

void main() {
    vec2 uv = engine_map.xy + gl_PointCoord * engine_map.zw;
    vec4 color = texture(engine_texture, min(max(uv, engine_bounds.xy), engine_bounds.zw));
    engine_result = all(lessThan(gl_PointCoord, engine_used)) ? color * engine_color : vec4(0.0);
}
#endif
