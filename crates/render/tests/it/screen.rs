use engine_core::Color;
use engine_render::prelude::*;
use engine_spatial::Rect;
use engine_sprite::{Camera, Scaling};
use glam::{Vec2, uvec2, vec2};

use crate::support::*;

#[test]
fn each_scaling_puts_the_reference_where_it_says() {
    let [black, blue, red, green] =
        [Color::BLACK, Color::BLUE, Color::RED, Color::GREEN].map(Color::to_array);
    let scene = |g: &mut Renderer| {
        g.clear(Color::BLUE);
        g.rect(Rect::new(-100.0, 2.0, 104.0, 2.0), Color::RED);
    };
    on_both(40, 18, |g| {
        let bar = |x: u32, y: u32| if x < 20 && (6..12).contains(&y) { red } else { blue };
        g.set_scaling(Scaling::Fit, uvec2(8, 6));
        check(&shot(g, scene), 0, |x, y| {
            Some(if (8..32).contains(&x) { bar(x, y) } else { black })
        });
        assert_eq!(g.to_screen(vec2(20.0, 9.0)), vec2(4.0, 3.0));

        g.set_scaling(Scaling::Expand, uvec2(8, 6));
        check(&shot(g, scene), 0, |x, y| Some(bar(x, y)));

        // 2.57 times would fit, so it is doubled. The overlay keeps the window's pixels.
        let art = numbered(8, 7);
        let image = add(g, "art", &art);
        g.set_scaling(Scaling::PixelPerfect, uvec2(8, 7));
        let picture = shot(g, |g| {
            g.scope(|g| {
                g.set_overlay(true);
                g.rect(Rect::new(0.5, 0.0, 0.5, 0.5), Color::GREEN).layer(-5);
            });
            g.sprite(image, vec2(0.3, -0.2)).top_left();
        });
        check(&picture, 0, |x, y| {
            let texel = art.pixel(x.wrapping_sub(12) / 2, y.wrapping_sub(2) / 2);
            Some(if (x, y) == (13, 2) { green } else { texel.unwrap_or(black) })
        });
    });
}

#[test]
fn split_screen_cameras_keep_to_their_halves() {
    on_both(40, 20, |g| {
        let cameras = [
            Camera::new(vec2(100.0, 100.0)).viewport(Camera::LEFT),
            Camera::new(vec2(102.0, 100.0))
                .zoom(2.0)
                .rotation(std::f32::consts::FRAC_PI_2)
                .viewport(Camera::RIGHT),
        ];
        let picture = shot(g, |g| {
            for (camera, color) in cameras.iter().zip([Color::BLUE, Color::GREEN]) {
                g.set_camera(camera);
                g.circle(camera.position, 500.0, color);
                g.rect(Rect::new(100.0, 100.0, 4.0, 2.0), Color::RED);
            }
        });
        check(&picture, 1, |x, y| {
            let left = (10..14).contains(&x) && (10..12).contains(&y);
            let right = (30..34).contains(&x) && (6..14).contains(&y);
            Some(
                if left || right {
                    Color::RED
                } else if x < 20 {
                    Color::BLUE
                } else {
                    Color::GREEN
                }
                .to_array(),
            )
        });
    });
}

#[test]
fn the_picture_returns_after_the_window_had_no_size() {
    const SCENE: Target = Target::screen("scene");
    let scene = |g: &mut Renderer| {
        g.draw_to(SCENE, Color::BLUE, |g| drop(g.circle(vec2(8.0, 6.0), 4.0, Color::GOLD)));
        let screen = g.screen_rect();
        assert!(screen.min.is_finite() && screen.max.is_finite() && g.pixel_scale().is_finite());
        g.sprite(SCENE, screen.center()).size(screen.size());
        g.lights(Color::WHITE, |lights| lights.point(Vec2::ZERO, 5.0, Color::RED));
        g.set_overlay(true);
        g.rect(Rect::new(0.0, 0.0, 3.0, 3.0), Color::RED);
    };
    on_both(48, 24, |g| {
        for scaling in [Scaling::Fit, Scaling::Expand, Scaling::PixelPerfect] {
            g.set_scaling(scaling, uvec2(16, 12));
            let before = shot(g, scene);
            check_at(&before, 24, 12, Color::GOLD);
            check_at(&before, 38, 22, Color::BLUE);
            for size in [uvec2(0, 0), uvec2(800, 0), uvec2(1, 1), uvec2(48, 24)] {
                g.resize(size);
                g.begin_frame();
                scene(g);
                g.end_frame().unwrap();
                g.present(|_, shown| assert_eq!(shown, size)).unwrap();
            }
            assert!(g.screenshot().unwrap() == before);
        }
    });
}
