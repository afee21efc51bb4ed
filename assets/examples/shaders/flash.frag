// Turns a sprite towards one colour, keeping its outline: the flash of a hit.
uniform vec4 color;
uniform float amount;

vec4 effect(vec2 uv) {
    vec4 texel = image(uv);
    return mix(texel, vec4(color.rgb, 1.0) * texel.a, amount);
}
