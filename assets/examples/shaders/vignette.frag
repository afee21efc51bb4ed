// Darkens the corners of the picture.
vec4 effect(vec2 uv) {
    vec4 texel = image(uv);
    return vec4(texel.rgb * (1.0 - smoothstep(0.3, 0.85, distance(uv, vec2(0.5)))), texel.a);
}
