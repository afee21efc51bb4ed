// Bends the lower half of the picture, as water would.
uniform float time;

vec4 effect(vec2 uv) {
    float depth = max(uv.y - 0.5, 0.0);
    return image(uv + vec2(sin(uv.y * 90.0 + time * 3.0) * depth * 0.03, 0.0));
}
