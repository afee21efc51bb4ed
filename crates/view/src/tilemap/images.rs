//! Loading a map's images along with it.

use engine_core::Result;
use engine_resource::{Asset, Assets, Source};
use engine_sprite::Image;
use engine_tilemap::TileMap;

/// From now on, a [`TileMap`] loads its images with it. A game's view does this by itself.
pub fn add_map_loader(assets: &mut Assets) {
    for extension in ["tmx", "tmj", "xml", "json", "ldtk"] {
        assets.add_loader(extension, load_map);
    }
}

/// Reads a map, and makes each of its images an asset that stays as long as the map does.
pub fn load_map(file: &mut Source) -> Result<TileMap> {
    let map = TileMap::load(file)?;
    let to_root = "../".repeat(file.path().matches('/').count());
    for (index, wanted) in map.images().iter().enumerate() {
        let path = format!("{to_root}{}", wanted.path);
        let mut image = match (&wanted.embedded, wanted.color_key) {
            (Some(bytes), _) => Image::decode(bytes, "an embedded image")?,
            (None, Some(_)) => file.decode::<Image>(&path)?,
            (None, None) => {
                file.load::<Image>(&path)?;
                continue;
            }
        };
        if let Some(key) = wanted.color_key {
            let pixels = image.pixels_mut().as_chunks_mut::<4>().0.iter_mut();
            pixels.filter(|pixel| **pixel == key.to_array()).for_each(|pixel| *pixel = [0; 4]);
        }
        file.add(&format!("image{index}"), image);
    }
    Ok(map)
}
