use engine_core::Color;
use engine_render::RenderError;
use engine_render::prelude::*;
use engine_resource::Handle;
use engine_spatial::{IRect, Rect};
use engine_sprite::{Image, Scaling};
use glam::{Vec2, uvec2, vec2};

use crate::support::*;

const GLASS: Target = Target::new("glass", 16, 8);
const ALL: Rect = Rect::new(0.0, 0.0, 16.0, 8.0);

#[test]
fn drawing_through_a_transparent_target_is_as_drawing_directly() {
    let layers = |g: &mut Renderer| {
        g.rect(Rect::new(0.0, 0.0, 10.0, 5.0), Color::WHITE.with_alpha(0.5));
        g.circle(vec2(11.0, 4.0), 3.0, Color::RED.with_alpha(0.3)).blend(Blend::Add);
    };
    on_both(16, 8, |g| {
        let direct = shot(g, |g| {
            g.clear(Color::GRAY);
            layers(g);
        });
        check_at(&direct, 1, 1, Color::rgb(192, 192, 192));
        let through = shot(g, |g| {
            g.clear(Color::GRAY);
            g.draw_to(GLASS.numbered(1), Color::TRANSPARENT, |g| {
                g.draw_to(GLASS, Color::TRANSPARENT, layers);
                g.sprite(GLASS, Vec2::ZERO).top_left();
            });
            g.sprite(GLASS.numbered(1), Vec2::ZERO).top_left();
        });
        check(&through, 1, |x, y| direct.pixel(x, y));
    });
}

#[test]
fn a_target_keeps_what_unread_frames_drew_and_never_reads_itself() {
    on_both(16, 8, |g| {
        for _ in 0..3 {
            g.begin_frame();
            g.draw_to(GLASS, None, |g| {
                g.rect(ALL, Color::rgb(20, 0, 0)).blend(Blend::Add);
                g.sprite(GLASS, Vec2::ZERO);
            });
            g.sprite(GLASS, Vec2::ZERO).top_left();
            g.end_frame().unwrap();
        }
        for _ in 0..2 {
            check(&g.screenshot().unwrap(), 0, |_, _| Some([60, 0, 0, 255]));
        }

        g.begin_frame();
        g.draw_to(Target::new("vast", 1, 1 << 20), None, |_| {});
        let error = g.end_frame().unwrap_err().to_string();
        assert!(
            error.contains("vast") && error.contains(&g.max_texture_size().to_string()),
            "{error}"
        );
    });
}

#[test]
fn a_light_fades_with_distance_and_stops_at_walls() {
    let (lamp, wall) = (vec2(20.0, 24.0), Rect::new(30.0, 20.0, 4.0, 8.0));
    on_both(64, 48, |g| {
        let picture = shot(g, |g| {
            g.clear(Color::rgb(255, 128, 255));
            g.rect(Rect::new(0.0, 0.0, 2.0, 2.0), Color::GREEN).layer(1);
            g.lights(Color::rgb(20, 20, 20), |lights| {
                lights.point(lamp, 40.0, Color::rgb(200, 200, 0));
                lights.block_rect(wall);
                lights.block_line(vec2(-500.0, 40.0), vec2(500.0, 40.0));
            });
        });
        check(&picture, 3, |x, y| {
            let at = uvec2(x, y).as_vec2() + 0.5;
            // The shadow lies between the rays through the wall's near corners.
            let from_edge = (at.y - lamp.y).abs() - (at.x - lamp.x) * 0.4;
            let shaded = (from_edge < 0.0 && !wall.contains(at) && at.x > 30.0) || at.y > 40.0;
            let light = if shaded {
                0.0
            } else {
                (1.0 - at.distance_squared(lamp) / 1600.0).max(0.0).powi(2)
            };
            let level = 20.0 + 200.0 * light;
            let lit = [level as u8, (level * 128.0 / 255.0) as u8, 20, 255];
            (from_edge.abs() > 0.2).then_some(if x < 2 && y < 2 {
                Color::GREEN.to_array()
            } else {
                lit
            })
        });
    });
}

fn compile(g: &mut Renderer, name: &str, source: &str) -> Result<Handle<Shader>, RenderError> {
    g.compile_shader(Handle::of(name), &Shader::new(name, source)).map(|()| Handle::of(name))
}

const MIRROR: &str = "vec4 effect(vec2 uv) { return image(vec2(1.0 - uv.x, uv.y)); }";
const SHIFT: &str = "uniform vec4 by;\nuniform float times;\nvec4 effect(vec2 uv) {\n  return image(uv) + vec4(by.rgb * times, 0.0);\n}";

#[test]
fn shaders_see_their_own_image_and_their_uniforms() {
    on_gl(uvec2(16, 8), |g| {
        let art = numbered(12, 8);
        add(g, "neighbour", &Image::filled(5, 8, Color::MAGENTA.to_array()));
        let image = add(g, "art", &art);
        let (mirror, shift) =
            (compile(g, "mirror", MIRROR).unwrap(), compile(g, "shift", SHIFT).unwrap());
        let picture = shot(g, |g| {
            g.set_shader(mirror, &[]);
            g.sprite(image, Vec2::ZERO).top_left().source(IRect::new(2, 0, 8, 8));
            g.set_shader(shift, &[("by", Color::rgb(0, 10, 0).into()), ("times", (-3.0).into())]);
            g.rect(Rect::new(8.0, 0.0, 4.0, 8.0), Color::WHITE);
            g.set_shader(shift, &[("times", 7.into()), ("unknown", 1.0.into())]);
            g.rect(Rect::new(12.0, 0.0, 4.0, 8.0), Color::WHITE);
        });
        check(&picture, 1, |x, y| match x {
            0..8 => art.pixel(9 - x, y),
            8..12 => Some([255, 225, 255, 255]),
            _ => Some([255; 4]),
        });

        let error =
            compile(g, "shift", &SHIFT.replace("by.rgb", "bye.rgb")).unwrap_err().to_string();
        assert!(error.starts_with("shift:4: ") && error.contains("bye"), "{error}");
        let error = compile(g, "empty", "").unwrap_err().to_string();
        assert!(error.contains("vec4 effect(vec2 uv)"), "{error}");
    });
}

#[test]
fn a_shader_may_have_any_comments_and_spaces_and_keeps_its_lines() {
    on_gl(uvec2(4, 4), |g| {
        let source = "\u{feff}// C:\\été\\\r\nvec4\u{a0}effect(vec2 uv) {/* 日本 // it's\r\n*/\r\nreturn/**/vec4(0.0, 1.0, 0.0, 1.0); }";
        let green = compile(g, "green", source).unwrap();
        let picture = shot(g, |g| {
            g.set_shader(green, &[]);
            g.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::WHITE);
        });
        check(&picture, 0, |_, _| Some([0, 255, 0, 255]));
        let error = compile(g, "green", &source.replace("1.0)", "é)")).unwrap_err().to_string();
        assert!(error.starts_with("green:4: "), "{error}");
    });
}

#[test]
fn a_target_just_past_the_largest_texture_is_an_error() {
    on_both(4, 4, |g| {
        let limit = g.max_texture_size();
        let [fits, past] = [limit, limit + 1].map(|width| {
            g.begin_frame();
            g.draw_to(Target::new("strip", width, 1), Color::RED, |_| {});
            g.end_frame()
        });
        fits.unwrap();
        let error = past.unwrap_err().to_string();
        assert!(error.starts_with(&format!("strip is {}x1", limit + 1)), "{error}");
    });
}

#[test]
fn effects_chain_over_their_layers_and_software_leaves_them_out() {
    on_both(24, 8, |g| {
        let (mirror, shift) =
            (compile(g, "mirror", MIRROR).unwrap(), compile(g, "shift", SHIFT).unwrap());
        let blue = [("by", Color::rgb(0, 0, 30).into()), ("times", 1.0.into())];
        for scaling in [Scaling::Fit, Scaling::PixelPerfect] {
            g.set_scaling(scaling, uvec2(16, 8));
            let picture = shot(g, |g| {
                g.set_layer(1);
                g.post_process(shift, &blue);
                g.rect(Rect::new(4.0, 0.0, 2.0, 2.0), Color::GREEN);
                g.set_layer(0);
                g.post_process(mirror, &[]);
                g.post_process(shift, &blue);
                g.rect(Rect::new(0.0, 0.0, 2.0, 2.0), Color::RED);
                g.set_overlay(true);
                g.rect(Rect::new(8.0, 0.0, 2.0, 2.0), Color::GRAY).layer(-9);
            });
            let (red_at, step) = if g.supports_shaders() { (7, 30) } else { (0, 0) };
            check(&picture, 1, |x, y| {
                Some(match (x.wrapping_sub(4) / 2, y / 2) {
                    (8.., _) => [0, 0, 0, 255],
                    (2, 0) => [0, 255, step, 255],
                    (4, 0) => Color::GRAY.to_array(),
                    (x, 0) if x == red_at => [255, 0, step * 2, 255],
                    _ => [0, 0, step * 2, 255],
                })
            });
        }
    });
}
