//! Maps, read from real files.
#![allow(clippy::unwrap_used)]

mod damage;
mod editing;
mod ldtk;
mod tiled;

use engine_resource::{Assets, Resources};
use engine_tilemap::TileMap;

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

/// Sixteen tiles of 8x8. The image is not there, as on a server.
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="8" tileheight="8">
<image source="set.png" width="32" height="32"/></tileset>"#;

/// A map of 2x2 cells of 8x8 pixels, unless the attributes say otherwise.
fn tmx(attributes: &str, body: &str) -> String {
    let defaults = [("width", 2), ("height", 2), ("tilewidth", 8), ("tileheight", 8)];
    let unset =
        defaults.iter().filter(|(key, _)| !format!(" {attributes}").contains(&format!(" {key}=")));
    let defaults: String = unset.map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
    format!("<map {attributes}{defaults}>\n{body}\n</map>")
}

fn folder(files: &[(&str, &str)]) -> (tempfile::TempDir, Assets) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let assets = Assets::new(Resources::open(&folder).unwrap());
    (folder, assets)
}

/// Loads the first file.
fn load(files: &[(&str, &str)]) -> Result<TileMap, String> {
    let (_folder, assets) = folder(files);
    assets.resources().decode(files[0].0).map_err(|error| error.to_string())
}

fn map(text: &str) -> TileMap {
    load(&[("a.tmx", text)]).unwrap()
}

fn base64(bytes: &[u8]) -> String {
    engine_core::codec::to_base64(bytes)
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}
