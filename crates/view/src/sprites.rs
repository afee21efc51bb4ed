//! Sprites, panels and backdrops.

use engine_core::Canvas;
use engine_render::{Blend, Draw, DrawFrame};
use engine_resource::{Assets, ResourceCx};
use engine_scene::{Backdrop, Panel, Sprite};
use engine_spatial::Rect;
use engine_sprite::Animation;
use glam::Vec2;

use crate::pass::{Pass, Placed};

/// The size of the pictures seen lately, so that culling seldom looks an asset up.
struct Sizes<'a> {
    assets: &'a Assets,
    known: [(u64, Vec2); 64],
}

impl Sizes<'_> {
    #[inline]
    fn of(&mut self, sprite: &Sprite) -> Vec2 {
        let id = if sprite.sheet.is_none() { sprite.image.id() } else { sprite.sheet.id() };
        let slot = &mut self.known[(id ^ id >> 32) as usize % 64];
        if slot.0 != id {
            let frames = self.assets.get(sprite.sheet).map_or(&[][..], |sheet| sheet.frames());
            let image = self.assets.get(sprite.image).map(|image| image.size());
            let sizes = frames.iter().map(|frame| frame.size).chain(image);
            *slot = (id, sizes.fold(Vec2::ZERO, |most, size| most.max(size.as_vec2())));
        }
        slot.1
    }
}

pub(crate) fn draw_sprites(pass: &mut Pass, g: &mut Canvas) {
    let mut sizes = Sizes { assets: pass.cx.assets(), known: [(0, Vec2::ZERO); 64] };
    pass.world.read::<(Placed, &Sprite, Option<&Animation>)>().for_each(
        |(placed, sprite, animation)| {
            let size = sprite.size.unwrap_or_else(|| sizes.of(sprite));
            // Wide enough for any pivot inside the picture, at any angle.
            let radius = (size.abs() + sprite.offset.abs()).element_sum();
            if !sprite.visible || !pass.may_show(placed.1, radius) {
                return;
            }
            let Some(place) = pass.place(placed) else { return };
            let reach = radius * place.scale.abs().max_element();
            if !pass.visible.expand(reach).contains(place.position) {
                return;
            }
            let mirror =
                Vec2::select([sprite.flip_x, sprite.flip_y].into(), Vec2::NEG_ONE, Vec2::ONE);
            let at = match sprite.offset {
                Vec2::ZERO => place.position,
                offset if place.rotation == 0.0 => place.position + offset * mirror * place.scale,
                offset => place.transform_point(offset * mirror),
            };
            macro_rules! finish {
                ($draw:expr) => {{
                    let draw = $draw
                        .rotation(place.rotation)
                        .scale_xy(place.scale)
                        .flip_x(sprite.flip_x)
                        .flip_y(sprite.flip_y)
                        .tint(sprite.tint)
                        .layer(pass.layer(sprite.layer))
                        .blend(if sprite.additive { Blend::Add } else { Blend::Alpha });
                    let draw = if sprite.size.is_some() { draw.size(size) } else { draw };
                    if sprite.sort_y {
                        draw.sort_y(place.position.y);
                    }
                }};
            }
            match animation {
                _ if sprite.sheet.is_none() => finish!(g.sprite(sprite.image, at)),
                Some(animation) => finish!(g.frame(sprite.sheet, animation, at)),
                None => finish!(g.frame(sprite.sheet, sprite.frame as usize, at)),
            }
        },
    );
}

pub(crate) fn draw_panels(pass: &mut Pass, g: &mut Canvas) {
    for (placed, panel) in pass.world.read::<(Placed, &Panel)>() {
        let Some(place) = pass.place(placed) else { continue };
        let sized = |size: Vec2| Rect::from_center(place.position, size * place.scale.abs());
        let (area, layer) = (panel.size.map_or(pass.visible, sized), pass.layer(panel.layer));
        if area.expand(area.size().max_element()).overlaps(pass.visible) {
            g.rect(area, panel.color).rounded(panel.radius).rotation(place.rotation).layer(layer);
            if let Some(border) = panel.border {
                g.rect(area, border)
                    .rounded(panel.radius)
                    .outline(1.0)
                    .rotation(place.rotation)
                    .layer(layer);
            }
        }
    }
}

pub(crate) fn draw_backdrops(pass: &mut Pass, g: &mut Canvas) {
    for (placed, backdrop) in pass.world.read::<(Placed, &Backdrop)>() {
        let (Some(place), Some(size)) = (pass.place(placed), g.image_size(backdrop.image)) else {
            continue;
        };
        let size = (size * place.scale.abs()).max(Vec2::ONE);
        let drift = (backdrop.drift.as_dvec2() * pass.time % size.as_dvec2()).as_vec2();
        let origin = place.position + pass.visible.min * (1.0 - backdrop.parallax) + drift;
        let mut area = pass.visible;
        if !backdrop.repeat_y {
            (area.min.y, area.max.y) = (origin.y, origin.y + size.y);
        }
        g.tiled(backdrop.image, area)
            .scale(place.scale.x.abs())
            .scroll(area.min - origin)
            .tint(backdrop.tint)
            .layer(pass.layer(backdrop.layer));
    }
}
