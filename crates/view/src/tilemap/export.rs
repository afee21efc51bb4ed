//! A whole map as one picture.

use engine_core::{Color, Error, Result};
use engine_render::{Draw, Filter, Renderer};
use engine_resource::Assets;
use engine_spatial::IRect;
use engine_sprite::Image;
use engine_tilemap::TileMap;
use glam::IVec2;

use super::DrawMap;

const MAX_SIDE: i32 = 16_384;
/// A large picture is drawn in squares of this size.
const PIECE: i32 = 4096;
/// Tiled rounds a picture that lies halfway between two pixels down and to the right.
/// The renderer leans the other way, by half of this.
const TIE_BREAK: f32 = 6.0 / 256.0;

/// Draws a whole map at 1:1, with the size and origin of its editor's export: the first frame of
/// each animation, and no parallax. `assets` must hold its images.
#[doc(hidden)]
pub fn export_map(map: &TileMap, assets: &Assets) -> Result<Image> {
    let bounds = map.export_bounds().round_out();
    let size = bounds.size();
    if size.min_element() <= 0 || size.max_element() > MAX_SIDE {
        return Err(Error::msg(format!(
            "the picture would be {}x{} pixels; each side must be from 1 to {MAX_SIDE}",
            size.x, size.y
        )));
    }
    let map = &with_editors_opacity(map);
    let pieces = (size + PIECE - 1) / PIECE;
    let piece = (size + pieces - 1) / pieces;
    let mut renderer = Renderer::software(piece.as_uvec2());
    renderer.set_default_filter(Filter::Nearest);
    renderer.sync(assets)?;
    let mut draw = |corner: IVec2| -> Result<Image> {
        renderer.begin_frame();
        renderer.clear(Color::TRANSPARENT);
        renderer.translate(TIE_BREAK - (bounds.min + corner).as_vec2());
        for level in map.levels().iter().filter(|level| level.in_world) {
            renderer.rect(level.bounds, level.background.unwrap_or(Color::TRANSPARENT));
        }
        renderer.tilemap(map).parallax(false).grid_values(true);
        renderer.end_frame()?;
        Ok(renderer.screenshot()?)
    };
    if pieces == IVec2::ONE {
        return draw(IVec2::ZERO);
    }
    let mut picture = Image::new(size.x as u32, size.y as u32);
    for at in IRect::from_min_size(IVec2::ZERO, pieces).cells() {
        picture.paste(&draw(at * piece)?, at * piece);
    }
    Ok(picture)
}

/// Tiled rounds opacity down, which shows in the colours where nothing opaque is behind a layer.
fn with_editors_opacity(map: &TileMap) -> TileMap {
    let mut copy = map.clone();
    for index in 0..map.layers().len() {
        if let Some(layer) = copy.layer_mut(index) {
            layer.opacity = (((layer.opacity * 256.0) as u32 * 255) >> 8) as f32 / 255.0;
        }
    }
    copy
}
