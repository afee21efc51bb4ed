// CUSTOM makes it call a game's `effect`, whose source follows.
in vec2 engine_uv;
flat in vec4 engine_bounds;
#ifdef QUADS
flat
#endif
in vec4 engine_color;

uniform sampler2D engine_texture;
uniform vec2 engine_texel_size;

layout(location = 0) out vec4 engine_result;

vec4 engine_sample(vec2 uv) {
    vec4 color = texture(engine_texture, min(max(uv, engine_bounds.xy), engine_bounds.zw));
#ifdef QUADS
    return color;
#else
    // A source with no width ends before it starts.
    return engine_bounds.z < engine_bounds.x ? vec4(1.0) : color;
#endif
}

#ifdef CUSTOM
vec2 image_size() {
    return max((engine_bounds.zw - engine_bounds.xy) / engine_texel_size + 1.0, 1.0);
}

vec4 image(vec2 uv) {
    return engine_sample(engine_bounds.xy + (uv * image_size() - 0.5) * engine_texel_size);
}

vec4 effect(vec2 uv);

void main() {
    vec2 texel = (engine_uv - engine_bounds.xy) / engine_texel_size + 0.5;
    engine_result = effect(texel / image_size()) * engine_color;
}
#else
void main() {
    engine_result = engine_sample(engine_uv) * engine_color;
}
#endif
