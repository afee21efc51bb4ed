//! Frames of sprite sheets, drawn as they were before they were packed.

use std::f32::consts::FRAC_PI_2;

use engine_render::{Draw, DrawFrame, Filter, Renderer, SpriteDraw};
use engine_resource::Assets;
use engine_spatial::IRect;
use engine_sprite::{Animation, Frame, Image, SpriteSheet};
use glam::{ivec2, uvec2, vec2};

use crate::support::shot;

#[test]
fn a_trimmed_and_rotated_frame_is_drawn_like_its_whole_picture() {
    let mut assets = Assets::default();
    let packed = Image::from_fn(8, 8, |x, y| [x as u8 * 30, y as u8 * 30, 200, 255]);
    let image = assets.insert("packed", packed.clone());
    let frames = [false, true].map(|rotated| {
        let mut frame = Frame::new(image, IRect::new(3, 1, 2, 5));
        (frame.rotated, frame.offset, frame.size) = (rotated, ivec2(1, 2), uvec2(8, 10));
        frame
    });
    let wholes =
        [0, 1].map(|index| assets.insert(format!("{index}"), frames[index].extract(&packed)));
    let sheet = assets.insert("sheet", SpriteSheet::new(frames.to_vec()));
    let mut g = Renderer::software(uvec2(96, 96));
    g.set_default_filter(Filter::Nearest);
    g.sync(&assets).unwrap();
    let (at, blank) =
        (vec2(48.0, 48.0), shot(&mut g, |g| drop(g.frame(sheet, "absent", vec2(9.0, 9.0)))));
    for case in 0..256 {
        let has = |bit: usize| case & (1 << bit) > 0;
        let style = |mut draw: SpriteDraw| {
            draw = draw.flip_x(has(1)).flip_y(has(2)).flip_diagonal(has(3)).scale(2.0);
            draw = draw.rotation(if has(4) { FRAC_PI_2 } else { 0.0 });
            draw = if has(5) { draw.source(IRect::new(2, 3, 4, 2)) } else { draw };
            draw = if has(6) { draw.origin(vec2(1.0, 2.0)) } else { draw };
            if has(7) {
                draw.size(vec2(40.0, 40.0)).scale(1.0);
            }
        };
        let mut animation = Animation::default();
        animation.advance(0.1 * (case & 1) as f32);
        let framed = shot(&mut g, |g| style(g.frame(sheet, animation, at)));
        let whole = shot(&mut g, |g| style(g.sprite(wholes[case & 1], at)));
        assert!(framed == whole && framed != blank, "case {case}");
    }
}

#[test]
fn a_sheet_given_by_hand_replaces_the_one_from_the_assets() {
    let mut assets = Assets::default();
    let image = assets.insert("two", Image::from_fn(8, 4, |x, _| [x as u8 / 4 * 255, 0, 9, 255]));
    let half = |x| SpriteSheet::new(vec![Frame::new(image, IRect::new(x, 0, 4, 4))]);
    let (left, right) = (assets.insert("left", half(0)), assets.insert("right", half(4)));
    let mut g = Renderer::software(uvec2(8, 8));
    g.sync(&assets).unwrap();
    let shown = |g: &mut Renderer, sheet| shot(g, |g| drop(g.frame(sheet, 0, vec2(4.0, 4.0))));
    assert!(shown(&mut g, left) != shown(&mut g, right));
    g.set_sheet(left, half(4));
    assert!(shown(&mut g, left) == shown(&mut g, right));
}
