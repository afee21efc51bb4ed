use std::f32::consts::{FRAC_PI_2, PI};

use engine_core::Color;
use engine_render::prelude::*;
use engine_spatial::{IRect, Rect};
use engine_sprite::{Camera, Image};
use glam::{Affine2, Vec2, ivec2, uvec2, vec2};
use proptest::prelude::*;

use crate::support::*;

/// Compares a white shape with the share of 64 points in each pixel that are `inside` it: exactly
/// where a pixel is well inside or outside, roughly at the edge, and closely in sum.
#[track_caller]
fn check_coverage(picture: &Image, inside: impl Fn(Vec2) -> bool) {
    let (mut found_area, mut wanted_area) = (0.0, 0.0);
    for cell in IRect::from_min_size(ivec2(0, 0), picture.size().as_ivec2()).cells() {
        let share = |reach: f32| {
            let point =
                |i: i32| cell.as_vec2() + 0.5 + (ivec2(i % 8, i / 8).as_vec2() - 3.5) / 8.0 * reach;
            (0..64).filter(|&i| inside(point(i))).count() as f32 / 64.0
        };
        let found = f32::from(picture.pixel(cell.x as u32, cell.y as u32).unwrap()[0]) / 255.0;
        let (wanted, around) = (share(1.0), share(3.0));
        let tolerance = if around == 0.0 || around == 1.0 { 0.0 } else { 0.3 };
        assert!((found - wanted).abs() <= tolerance, "{cell} is covered by {found}, not {wanted}");
        (found_area, wanted_area) = (found_area + found, wanted_area + wanted);
    }
    assert!(
        (found_area / wanted_area - 1.0).abs() < 0.025,
        "the area is {found_area}, not {wanted_area}"
    );
}

fn in_polygon(points: &[Vec2], at: Vec2) -> bool {
    let crosses = |(a, b): (&Vec2, &Vec2)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    points.iter().zip(points.iter().cycle().skip(1)).filter(|edge| crosses(*edge)).count() % 2 == 1
}

#[test]
fn every_shape_covers_what_its_geometry_does() {
    const C: Vec2 = vec2(12.3, 11.8);
    const W: Color = Color::WHITE;
    const BOX: Rect = Rect::new(2.4, 4.7, 19.0, 14.0);
    const NOTCHED: [Vec2; 5] =
        [vec2(2.0, 2.0), vec2(3.0, 21.0), vec2(21.0, 22.0), vec2(11.0, 12.0), vec2(22.0, 3.0)];
    const BENT: [Vec2; 3] = [vec2(3.0, 4.5), vec2(18.5, 4.5), vec2(18.5, 21.0)];
    fn rounded(at: Vec2) -> f32 {
        BOX.expand(-6.0).distance_squared(at).sqrt()
    }
    fn angle(at: Vec2) -> f32 {
        (at - C).to_angle().rem_euclid(2.0 * PI)
    }
    type Case = (fn(&mut Renderer), fn(Vec2) -> bool);
    let cases: [Case; 14] = [
        (|g| drop(g.circle(C, 9.5, W)), |at| at.distance(C) < 9.5),
        (|g| drop(g.circle(C, 9.5, W).outline(3.0)), |at| (6.5..9.5).contains(&at.distance(C))),
        (
            |g| drop(g.ellipse(C, vec2(10.0, 5.0), W).rotation(FRAC_PI_2)),
            |at| ((at - C) / vec2(5.0, 10.0)).length() < 1.0,
        ),
        (|g| drop(g.rect(BOX, W)), |at| BOX.contains(at)),
        (|g| drop(g.rect(BOX, W).rounded(6.0)), |at| rounded(at) < 6.0),
        (
            |g| drop(g.rect(BOX, W).rounded(6.0).outline(2.0)),
            |at| (4.0..6.0).contains(&rounded(at)),
        ),
        (|g| drop(g.rect(BOX, W).outline(50.0)), |at| BOX.contains(at)),
        (
            |g| drop(g.cone(C, 10.0, 0.5..5.0, W)),
            |at| at.distance(C) < 10.0 && (0.5..5.0).contains(&angle(at)),
        ),
        (
            |g| drop(g.arc(C, 8.0, 1.0..4.0, 3.0, W)),
            |at| (6.5..9.5).contains(&at.distance(C)) && (1.0..4.0).contains(&angle(at)),
        ),
        (|g| drop(g.polygon(&NOTCHED, W)), |at| in_polygon(&NOTCHED, at)),
        (
            |g| drop(g.polyline(&BENT, 3.0, W)),
            |at| {
                Rect::new(3.0, 3.0, 17.0, 3.0).contains(at)
                    || Rect::new(17.0, 3.0, 3.0, 18.0).contains(at)
            },
        ),
        (
            |g| drop(g.line(C - vec2(8.0, 6.0), C + vec2(8.0, 6.0), 2.5, W)),
            |at| {
                (at - C).dot(vec2(0.8, 0.6)).abs() < 10.0
                    && (at - C).dot(vec2(-0.6, 0.8)).abs() < 1.25
            },
        ),
        (
            |g| drop(g.line(vec2(2.0, 7.5), vec2(22.0, 7.5), 0.5, W)),
            |at| Rect::new(2.0, 7.25, 20.0, 0.5).contains(at),
        ),
        (
            |g| drop(g.arrow(vec2(1.0, 12.0), vec2(23.0, 12.0), 3.0, W)),
            |at| {
                (at.y - 12.0).abs()
                    < if at.x > 11.0 {
                        (23.0 - at.x) / 2.0
                    } else if at.x > 1.0 {
                        1.5
                    } else {
                        0.0
                    }
            },
        ),
    ];
    let pictures = on_both(24, 24, |g| cases.map(|(draw, _)| shot(g, draw)));
    for (index, (_, inside)) in cases.iter().enumerate() {
        println!("case {index}");
        check_coverage(&pictures[0][index], inside);
        check(&pictures[pictures.len() - 1][index], 3, |x, y| pictures[0][index].pixel(x, y));
    }
}

#[test]
fn rectangles_and_clips_on_whole_pixels_are_exact() {
    let shade = |lit: bool| Some(if lit { [128, 128, 128, 255] } else { [0, 0, 0, 255] });
    let within = |rect: IRect, x: u32, y: u32| rect.contains(uvec2(x, y).as_ivec2());
    let (half, rect) = (Color::rgba(255, 255, 255, 128), IRect::new(3, 2, 10, 7));
    on_both(16, 12, |g| {
        let picture = shot(g, |g| drop(g.rect(rect.as_rect(), half)));
        check(&picture, 0, |x, y| shade(within(rect, x, y)));
        for width in [1, 2] {
            let picture = shot(g, |g| drop(g.rect(rect.as_rect(), half).outline(width as f32)));
            check(&picture, 0, |x, y| {
                shade(within(rect, x, y) && !within(rect.expand(-width), x, y))
            });
        }
        let picture = shot(g, |g| {
            g.scope(|g| {
                g.clip(Rect::new(3.0, 0.0, 100.0, 9.0));
                g.translate(vec2(1.0, 2.0));
                g.transform(Affine2::from_scale(Vec2::splat(2.0)));
                g.clip(Rect::new(0.0, 0.0, 6.0, 50.0));
                assert_eq!(g.visible_rect(), Rect::new(1.0, 0.0, 5.0, 3.5));
                g.fade(0.5);
                g.circle(Vec2::ZERO, 500.0, Color::WHITE);
            });
            g.rect(Rect::new(0.0, 11.0, 1.0, 1.0), half);
        });
        check(&picture, 0, |x, y| shade(within(rect, x, y) || (x, y) == (0, 11)));

        let picture = shot(g, |g| {
            drop(
                g.rect(Rect::new(0.0, 0.0, 16.0, 12.0), Color::BLACK)
                    .gradient(Color::rgb(240, 0, 0)),
            )
        });
        check(&picture, 1, |_, y| Some([y as u8 * 20 + 10, 0, 0, 255]));
    });
}

fn any_number() -> impl Strategy<Value = f32> {
    let odd = [0.0, -0.0, 1e-30, 1e9, -1e20, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![4 => -30.0_f32..30.0, 1 => proptest::sample::select(odd.to_vec())]
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn draws_come_in_order_of_layer_then_y_then_call(
        draws in proptest::collection::vec((0..6_u32, -1..2, proptest::option::of(-2..3), 0..3), 1..40),
    ) {
        let mut g = Renderer::new(Box::new(engine_render::backend::SoftwareBackend::with_threads(1)), uvec2(6, 1));
        let dot = add(&mut g, "dot", &Image::filled(1, 1, Color::WHITE.to_array()));
        let picture = shot(&mut g, |g| {
            for (index, &(x, layer, y, kind)) in draws.iter().enumerate() {
                let (color, at) = (Color::rgb(index as u8 + 1, 0, 0), vec2(x as f32, 0.0));
                g.set_layer(layer);
                g.set_sort_y(y.map(|y| y as f32));
                match kind {
                    0 => drop(g.sprite(dot, at).top_left().tint(color)),
                    1 => drop(g.rect(Rect::from_min_size(at, Vec2::ONE), color)),
                    _ => g.cached(index, 0, at, |g| drop(g.sprite(dot, Vec2::ZERO).top_left().tint(color))),
                }
            }
        });
        check(&picture, 0, |x, _| {
            let here = draws.iter().enumerate().filter(|(_, draw)| draw.0 == x);
            let top = here.max_by_key(|(index, draw)| (draw.1, draw.2, *index));
            Some([top.map_or(0, |(index, _)| index as u8 + 1), 0, 0, 255])
        });
    }

    #[test]
    fn any_numbers_draw_without_a_panic_and_stay_in_their_clip(n in proptest::collection::vec(any_number(), 12)) {
        let mut g = Renderer::new(Box::new(engine_render::backend::SoftwareBackend::with_threads(1)), uvec2(12, 12));
        let image = add(&mut g, "image", &numbered(40, 40));
        let points = [vec2(n[0], n[1]), vec2(n[2], n[3]), vec2(n[4], n[5]), vec2(n[6], n[7]), vec2(n[1], n[4])];
        let ([a, b, c, ..], color) = (points, Color::GOLD);
        let rect = Rect::from_min_max(a, b);
        let picture = shot(&mut g, |g| {
            g.clip(Rect::new(0.0, 0.0, 6.0, 12.0));
            for round in 0..2 {
                g.sprite(image, a).scale_xy(b).rotation(n[8]).opacity(n[9]).sort_y(n[10]);
                g.sprite(image, c).source(Rect::from_min_max(a, b).round_out());
                g.nine_slice(image, rect, Insets::all(n[8] as u16)).scale(n[9]);
                g.tiled(image, rect).scroll(c).scale(n[8]);
                g.mesh(&[a, b, c].map(|at| MeshVertex::textured(at, at * n[8])), &[0, 1, 2]).image(image);
                g.rect(rect, color).rounded(n[8]).outline(n[9]).gradient(Color::RED);
                g.ellipse(a, b, color).rotation(n[8]);
                g.cone(a, n[8], n[9]..n[10], color);
                g.arc(a, n[8], n[9]..n[10], n[11], color);
                g.polygon(&points, color);
                g.polyline(&points, n[8], color);
                g.arrow(a, b, n[8], color);
                g.cached(round, 0, c, |g| drop(g.circle(a, n[8], color)));
                g.lights(color, |lights| {
                    lights.point(a, n[8], color);
                    lights.block_polygon(&points);
                });
                g.set_camera(&Camera::new(c).zoom(n[10]).rotation(n[11]));
                g.translate(b);
                g.clip(rect);
            }
        });
        check(&picture, 0, |x, _| (x >= 6).then_some([0, 0, 0, 255]));
    }
}
