use engine_core::{Color, Rng};
use engine_render::prelude::*;
use engine_resource::Handle;
use engine_spatial::Rect;
use engine_sprite::{Camera, Image};
use glam::{Vec2, uvec2, vec2};

use crate::support::*;

fn chunk(g: &mut Renderer, image: Handle<Image>, seed: u64) {
    let mut rng = Rng::new(seed);
    g.clip(Rect::new(1.0, 1.0, 20.0, 20.0));
    for _ in 0..rng.range(1..12) {
        let (at, color) = ((vec2(rng.f32(), rng.f32()) * 20.0).round(), Color::hex(rng.u32() >> 8));
        if rng.chance(0.5) {
            g.sprite(image, at).tint(color).layer(rng.range(0..2));
        } else {
            g.circle(at, 3.0, color).sort_y(at.y);
        }
    }
}

#[test]
fn cached_batches_look_like_direct_drawing_as_they_come_and_go() {
    on_both(48, 32, |g| {
        let (image, mut rng) = (add(g, "tile", &numbered(4, 4)), Rng::new(5));
        let mut revisions = [0; 5];
        for _ in 0..12 {
            revisions[rng.range(0..5_usize)] = rng.u64();
            let camera =
                Camera::new(vec2(20.0, rng.range(8..16) as f32)).zoom(rng.range(1..3) as f32);
            let scene = |g: &mut Renderer, cached: bool| {
                g.set_camera(&camera);
                g.tint(Color::rgb(255, 200, 255));
                // A key is used twice, with two revisions.
                for (index, revision) in revisions.into_iter().enumerate() {
                    let offset = vec2(index as f32 * 7.0, 0.0);
                    if cached {
                        g.cached(index % 4, revision, offset, |g| chunk(g, image, revision));
                    } else {
                        g.scope(|g| {
                            g.translate(offset);
                            chunk(g, image, revision);
                        });
                    }
                }
            };
            let direct = shot(g, |g| scene(g, false));
            check(&shot(g, |g| scene(g, true)), 3, |x, y| direct.pixel(x, y));
        }
    });
}

#[test]
fn a_cached_batch_is_rebuilt_only_when_it_must_be() {
    let g = &mut Renderer::software(uvec2(8, 8));
    let tile = Handle::<Image>::of("tile");
    let frame = |g: &mut Renderer, revision: u64, zoom: f32| {
        let mut built = Vec::new();
        let picture = shot(g, |g| {
            g.set_camera(&Camera::new(Vec2::ZERO).zoom(zoom));
            g.cached("tiles", revision, Vec2::ZERO, |g| {
                built.push("tiles");
                g.sprite(tile, Vec2::ZERO);
            });
            g.cached("shapes", 0, Vec2::ZERO, |g| {
                built.push("shapes");
                g.circle(vec2(90.0, 0.0), 1.0, Color::RED);
            });
        });
        (built, picture.pixel(4, 4).unwrap())
    };
    let [black, green, blue] = [Color::BLACK, Color::GREEN, Color::BLUE].map(Color::to_array);
    assert_eq!(frame(g, 0, 1.0), (vec!["tiles", "shapes"], black));
    add(g, "tile", &Image::filled(4, 4, green));
    assert_eq!(frame(g, 0, 1.0), (vec!["tiles"], green));
    assert_eq!(frame(g, 0, 1.0), (vec![], green));
    assert_eq!((g.stats().uploaded_bytes, g.stats().rebuilt_batches), (0, 0));
    assert_eq!(frame(g, 1, 1.0), (vec!["tiles"], green));
    assert_eq!(frame(g, 1, 2.0), (vec!["shapes"], green));
    add(g, "tile", &Image::filled(6, 6, blue));
    assert_eq!(frame(g, 1, 2.0), (vec!["tiles"], blue));
}

#[test]
fn a_batch_that_cannot_be_cached_is_still_right() {
    let g = &mut Renderer::software(uvec2(8, 8));
    for _ in 0..2 {
        let picture = shot(g, |g| {
            g.rect(Rect::new(0.0, 0.0, 8.0, 8.0), Color::BLUE).layer(4);
            g.set_layer(5);
            g.cached("lit", 0, vec2(4.0, 0.0), |g| {
                g.rect(Rect::new(0.0, 0.0, 4.0, 8.0), Color::WHITE).layer(0);
                g.lights(Color::GRAY, |_| {});
            });
        });
        check(&picture, 0, |x, _| {
            Some(if x < 4 { [0, 0, 128, 255] } else { [128, 128, 128, 255] })
        });
    }
}

#[test]
fn scrolling_through_endless_chunks_allocates_nothing() {
    let g = &mut Renderer::software(uvec2(8, 8));
    let tile = add(g, "tile", &numbered(4, 4));
    let before = engine_core::allocations();
    // Several times what the cache has room for.
    for frame in 0..400 {
        g.begin_frame();
        for chunk in frame..frame + 3 {
            g.cached(chunk, 0, Vec2::ZERO, |g| {
                (0..1024).for_each(|_| drop(g.sprite(tile, Vec2::ZERO)))
            });
        }
        g.end_frame().unwrap();
        assert_eq!(g.stats().rebuilt_batches, if frame == 0 { 3 } else { 1 });
    }
    assert_eq!(engine_core::allocations(), before);
}
