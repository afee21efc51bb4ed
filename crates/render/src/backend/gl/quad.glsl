// The inputs of a quad. A square gives its centre, its side and a straight colour in their place.
layout(location = 0) in vec2 a_origin;
layout(location = 1) in vec4 a_axes;
layout(location = 2) in vec4 a_source;
layout(location = 3) in vec4 a_color;

uniform vec2 engine_square; // whether they are a square's, and whether it covers what is behind it

vec2 quad_origin() {
    return engine_square.x > 0.0 ? a_origin - a_axes.x * 0.5 : a_origin;
}

vec4 quad_axes() {
    return engine_square.x > 0.0 ? vec4(a_axes.x, 0.0, 0.0, a_axes.x) : a_axes;
}

vec4 quad_color() {
    return engine_square.x > 0.0 ? vec4(a_color.rgb, engine_square.y) * a_color.a : a_color;
}

