//! Tile maps: `cargo engine render`, and what `inspect` says of them.

use std::path::Path;

use clap::{Arg, ArgMatches, Command};
use engine::core::{Error, Result};
use engine::resource::{Asset, Assets, Source, load_file};
use engine::tilemap::{Layer, LayerContent, MapObject, TileMap};
use engine::view::tilemap::{export_map, load_map};
use serde_json::{Value, json};

use crate::console;

/// A map that has loaded its images, as it does in a game with a window.
struct Illustrated(TileMap);

impl Asset for Illustrated {
    fn load(file: &mut Source) -> Result<Self> {
        load_map(file).map(Self)
    }
}

fn open<T>(path: &Path, use_map: impl FnOnce(&TileMap, &Assets) -> Result<T>) -> Result<T> {
    let (assets, handle) = load_file::<Illustrated>(path)?;
    let Illustrated(map) = assets.get(handle).ok_or_else(|| Error::msg("the map did not load"))?;
    map.warnings().iter().for_each(|warning| console::note(format_args!("warning: {warning}")));
    use_map(map, &assets)
}

pub(crate) fn command() -> Command {
    Command::new("render")
        .about("Draw a whole Tiled or LDtk map at 1:1, as its editor exports it")
        .arg(console::path_argument("MAP", "A .tmx, .tmj, .json or .ldtk file"))
        .arg(console::path_argument("PNG", "The picture to write").short('o').long("output"))
        .arg(
            Arg::new("level").long("level").value_name("NAME").help("One level of an LDtk project"),
        )
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let path = console::path(matches, "MAP");
    let picture = open(path, |map, assets| {
        let picture = match console::text(matches, "level") {
            Some(name) => level(map, assets, name).and_then(|level| export_map(level, assets)),
            None => export_map(map, assets),
        };
        picture.map_err(|error| Error::msg(format!("{}: {error}", path.display())))
    })?;
    Ok(picture.save_png(console::path(matches, "PNG"))?)
}

fn level<'a>(map: &TileMap, assets: &'a Assets, name: &str) -> Result<&'a TileMap> {
    map.level(name).and_then(|level| assets.get(level.map)).ok_or_else(|| {
        let names: Vec<&str> = map.levels().iter().map(|level| &*level.name).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        Error::msg(format!("there is no level `{name}`; it has {known}"))
    })
}

/// Whether a `.json` file is a map, and not a sprite sheet. A damaged one must be told apart too.
pub(crate) fn is_map(path: &Path) -> bool {
    let bytes = std::fs::read(path).unwrap_or_default();
    let text = engine::core::codec::decode_text(&bytes, "").unwrap_or_default();
    let marks = ["\"tilewidth\"", "\"tilelayer\"", "\"compressionlevel\"", "\"defs\""];
    marks.iter().any(|mark| text.contains(mark))
}

pub(crate) fn inspect(path: &Path) -> Result<Value> {
    open(path, |map, _| {
        let tilesets = map.tilesets().iter();
        let levels = map.levels().iter().map(|level| {
            let (corner, size) = (level.bounds.min, level.bounds.size());
            json!({"name": level.name, "position": corner, "size": size, "properties": level.properties})
        });
        Ok(json!({
            "width": map.cells().width(),
            "height": map.cells().height(),
            "tile_width": map.tile_size().x as u32,
            "tile_height": map.tile_size().y as u32,
            "orientation": map.orientation(),
            "infinite": map.is_infinite(),
            "properties": map.properties(),
            "tilesets": tilesets
                .map(|set| json!({"name": set.name, "tiles": set.tiles().count()}))
                .collect::<Value>(),
            "layers": map.layers().iter().map(layer).collect::<Value>(),
            "levels": levels.collect::<Value>(),
        }))
    })
}

fn layer(layer: &Layer) -> Value {
    let (kind, content) = match &layer.content {
        LayerContent::Tiles(tiles) => ("tiles", Some(tiles.iter().count().into())),
        LayerContent::Objects(objects) => ("objects", Some(objects.iter().map(object).collect())),
        LayerContent::Image(_) => ("image", None),
        _ => ("group", None),
    };
    let mut summary = json!({
        "name": layer.name,
        "kind": kind,
        "parent": layer.parent,
        "visible": layer.visible,
        "properties": layer.properties,
    });
    if let Some(content) = content {
        summary[kind] = content;
    }
    summary
}

fn object(object: &MapObject) -> Value {
    json!({
        "id": object.id,
        "name": object.name,
        "class": object.class,
        "position": object.position,
        "size": object.size,
        "properties": object.properties,
    })
}
