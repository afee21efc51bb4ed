//! A frame's visible layers, merged into one picture.

use glam::{IVec2, UVec2};

use super::blend::{blend, multiply};
use super::document::{Cel, Document, DocumentFrame, Layer, Tileset};
use crate::Image;

pub(super) fn flatten(document: &Document, frame: &DocumentFrame) -> Image {
    flatten_group(document, frame, None)
}

/// About how many pixels flattening every frame blends. A linked cel or a group takes a few bytes
/// in the file, and may cover the whole canvas.
pub(super) fn work(document: &Document) -> u64 {
    let area = |size: UVec2| size.min(document.size).as_u64vec2().element_product();
    let (canvas, layers) = (area(document.size), &document.layers);
    let is_composed = |layer: &&Layer| document.composes_groups && layer.is_group && layer.visible;
    let groups = layers.iter().filter(is_composed).count() as u64;
    let scanned = if document.composes_groups { layers.len() as u64 } else { 0 };
    let of_frame = |frame: &DocumentFrame| {
        let covered = |cel: &Cel| if cel.tile_masks.is_some() { canvas } else { area(cel.size) };
        let painted: u64 = frame.cels.iter().map(covered).sum();
        painted + groups * canvas + (groups + 1) * (scanned + frame.cels.len() as u64)
    };
    document.frames.iter().map(of_frame).fold(0, u64::saturating_add)
}

fn flatten_group(document: &Document, frame: &DocumentFrame, group: Option<usize>) -> Image {
    let layers = &document.layers;
    let belongs = |layer: usize| !document.composes_groups || layers[layer].parent == group;
    let cels = frame.cels.iter().filter(|cel| belongs(cel.layer));
    let mut parts: Vec<_> = cels.map(|cel| (cel.layer, cel.z_index, Some(cel))).collect();
    if document.composes_groups {
        let shown = |&index: &usize| layers[index].is_group && layers[index].visible;
        let groups = (0..layers.len()).filter(shown).filter(|index| belongs(*index));
        parts.extend(groups.map(|index| (index, 0, None)));
    }
    parts.sort_by_key(|&(layer, z_index, _)| (layer as i64 + i64::from(z_index), z_index));

    let mut picture = Image::new(document.size.x, document.size.y);
    for (index, _, cel) in parts {
        if let Some(cel) = cel {
            paint(&mut picture, document, frame, cel);
            continue;
        }
        let inner = flatten_group(document, frame, Some(index));
        let below = picture.pixels_mut().as_chunks_mut().0;
        for (below, above) in below.iter_mut().zip(inner.pixels().as_chunks().0) {
            *below = blend(*below, *above, layers[index].opacity, layers[index].blend);
        }
    }
    picture
}

fn paint(picture: &mut Image, document: &Document, frame: &DocumentFrame, cel: &Cel) {
    let layer = &document.layers[cel.layer];
    let tileset = document.tilesets.iter().find(|tileset| tileset.id == layer.tileset);
    let tiles = tileset.zip(cel.tile_masks);
    let size = cel.size.saturating_mul(tiles.map_or(UVec2::ONE, |tiles| tiles.0.tile));
    let min = cel.at.max(IVec2::ZERO);
    let max = cel.at.saturating_add_unsigned(size).min(picture.size().as_ivec2());
    let opacity = multiply(cel.opacity, layer.opacity);
    let (width, depth) = (picture.width() as usize, document.bytes_per_pixel);
    let pixels = picture.pixels_mut().as_chunks_mut().0;
    for y in min.y..max.y {
        for x in min.x..max.x {
            let at = (IVec2::new(x, y) - cel.at).as_uvec2();
            let (data, index) = match tiles {
                Some((tileset, masks)) => {
                    (&tileset.pixels[..], tile_pixel(cel, tileset, masks, at))
                }
                None => (&cel.data[..], Some(at.y as usize * size.x as usize + at.x as usize)),
            };
            let color = match index.and_then(|index| data.chunks_exact(depth).nth(index)) {
                Some(&[r, g, b, a]) => [r, g, b, a],
                Some(&[grey, a]) => [grey, grey, grey, a],
                Some(&[index]) if layer.is_background || index != document.transparent_index => {
                    frame.palette[usize::from(index)]
                }
                _ => continue,
            };
            let below = &mut pixels[y as usize * width + x as usize];
            *below = blend(*below, color, opacity, layer.blend);
        }
    }
}

/// The index in the tileset of the pixel that a tilemap cel shows `at`.
fn tile_pixel(cel: &Cel, tileset: &Tileset, masks: [u32; 4], at: UVec2) -> Option<usize> {
    let (size, cell) = (tileset.tile, at / tileset.tile);
    let entry = cel.data.as_chunks().0[cell.y as usize * cel.size.x as usize + cell.x as usize];
    let [id, flip_x, flip_y, diagonal] = masks.map(|mask| u32::from_le_bytes(entry) & mask);
    let UVec2 { mut x, mut y } = at % size;
    if flip_x != 0 {
        x = size.x - 1 - x;
    }
    if flip_y != 0 {
        y = size.y - 1 - y;
    }
    if diagonal != 0 {
        (x, y) = (y, x);
    }
    let row = u64::from(id) * u64::from(size.y) + u64::from(y);
    let index = usize::try_from(row * u64::from(size.x) + u64::from(x)).ok();
    index.filter(|_| x < size.x && y < size.y)
}
