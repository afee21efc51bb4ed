use engine_core::{Color, Rng};
use engine_render::{Blend, Dot, Draw, Particle, Picture, Renderer};
use engine_spatial::{IRect, Rect};
use engine_sprite::Camera;
use glam::{Vec2, vec2};

use crate::support::{add, check, numbered, on_both, shot};

/// Side by side, since rounding adds up where many overlap.
fn dots(first_row: u32) -> Vec<Dot> {
    let mut rng = Rng::new(1);
    let dot = |index: u32| Dot {
        position: vec2((index % 32) as f32, (first_row + index / 32) as f32) * 8.0 + 4.0,
        size: [2.0, 4.0, 6.0, -4.0][index as usize % 4],
        color: [(); 4].map(|()| (rng.f32() * 256.0) as u8).into(),
    };
    (0..512).map(dot).collect()
}

fn as_sprites(g: &mut Renderer, picture: Picture, dots: Vec<Dot>) {
    let particle = |Dot { position, size, color }| Particle {
        position,
        size: Vec2::splat(size),
        rotation: 0.0,
        color,
    };
    g.sprites(picture, dots.into_iter().map(particle));
}

#[test]
fn dots_look_like_sprites_whatever_the_state_and_the_neighbours() {
    type Dots = fn(&mut Renderer, Picture, Vec<Dot>);
    type State = fn(&mut Renderer);
    let states: [(State, bool); 6] = [
        (|_| {}, true),
        (|g| g.set_blend(Blend::Add), true),
        (|g| g.set_blend(Blend::Multiply), true),
        // A turned view keeps OpenGL from drawing points.
        (|g| g.set_camera(&Camera::new(vec2(128.0, 128.0)).rotation(0.3)), true),
        (|g| g.translate(vec2(1.0, 2.0)), false),
        (|g| g.tint(Color::GOLD), false),
    ];
    on_both(256, 256, |g| {
        let image = add(g, "dot", &numbered(4, 4));
        shot(g, |_| {});
        for (state, is_packed) in states {
            let ways: [Dots; 2] = [|g, picture, dots| g.dots(picture, dots), as_sprites];
            let [(found, bytes), (expected, sprites_bytes)] = ways.map(|draw| {
                let picture = shot(g, |g| {
                    g.clear(Color::GRAY);
                    state(g);
                    g.sprite(image, vec2(20.0, 20.0)).scale(8.0).layer(1);
                    g.rect(Rect::new(0.0, 100.0, 50.0, 50.0), Color::SKY);
                    draw(g, image.into(), dots(0));
                    draw(g, Picture::from(image).part(IRect::new(1, 1, 2, 2)), dots(16));
                    g.sprite(image, vec2(128.0, 128.0)).scale(8.0);
                    g.rect(Rect::new(200.0, 100.0, 50.0, 50.0), Color::RED);
                });
                (picture, g.stats().uploaded_bytes)
            });
            check(&found, if g.backend() == "gl" { 2 } else { 0 }, |x, y| expected.pixel(x, y));
            assert_eq!(bytes < sprites_bytes, is_packed);
        }
    });
}

#[test]
fn dots_can_be_cached() {
    on_both(256, 128, |g| {
        let image = add(g, "dot", &numbered(4, 4));
        let expected = shot(g, |g| as_sprites(g, image.into(), dots(0)));
        for _ in 0..2 {
            let found = shot(g, |g| g.cached("dots", 0, Vec2::ZERO, |g| g.dots(image, dots(0))));
            check(&found, 2, |x, y| expected.pixel(x, y));
        }
    });
}
