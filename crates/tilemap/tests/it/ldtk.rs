use engine_core::Color;
use engine_spatial::Rect;
use engine_tilemap::{Property, Tile, TileEdits, TileMap};
use glam::{Vec2, ivec2, vec2};

use crate::{folder, load};

pub(crate) const PROJECT: &str = r##"{"defaultGridSize": 8, "worldLayout": "LinearHorizontal", "defs": {
 "tilesets": [{"uid": 1, "identifier": "Set", "relPath": "art/set.png", "pxWid": 19, "pxHei": 10, "tileGridSize": 8,
   "padding": 1, "spacing": 1, "enumTags": [{"enumValueId": "Hot", "tileIds": [1]}]}],
 "layers": [{"uid": 2, "identifier": "Walls", "gridSize": 8, "tilesetDefUid": 1,
   "intGridValues": [{"value": 3, "identifier": "stone"}]}]},
 "levels": [
  {"identifier": "West", "worldX": -1, "worldY": -1, "pxWid": 16, "pxHei": 8, "layerInstances": [
   {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
     {"__identifier": "Lever", "iid": "a", "px": [4, 8], "__pivot": [0.5, 1], "width": 4, "height": 6, "fieldInstances": [
       {"__identifier": "opens", "__type": "EntityRef", "__value": {"entityIid": "b"}}]}]},
   {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 8, "__cWid": 2, "__cHei": 1,
    "__tilesetDefUid": 1, "intGridCsv": [0, 3], "autoLayerTiles": [
      {"px": [8, 0], "src": [1, 1], "f": 0}, {"px": [9, 0], "src": [10, 1], "f": 1, "a": 0.5}]}]},
  {"identifier": "East", "worldX": -1, "worldY": -1, "pxWid": 8, "pxHei": 8, "__bgColor": "#102030",
   "externalRelPath": "world/East.ldtkl", "layerInstances": [
   {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
     {"__identifier": "Door", "iid": "b", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8, "__tags": ["solid"],
      "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 4, "h": 8}, "fieldInstances": [
       {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 0, "cy": 0}]},
       {"__identifier": "sound", "__type": "FilePath", "__value": "creak.ogg"},
       {"__identifier": "key", "__type": "String", "__value": null}]}]},
   {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 8, "__cWid": 1, "__cHei": 1, "intGridCsv": [3]}]}]}"##;

/// The project with its second level in a file of its own.
fn split() -> (String, String) {
    let mut project: serde_json::Value = serde_json::from_str(PROJECT).unwrap();
    let level = project["levels"][1].to_string();
    project["levels"][1]["layerInstances"].take();
    (project.to_string(), level)
}

#[test]
fn a_project_is_its_whole_world_and_each_level_alone() {
    let (project, level) = split();
    for project in [PROJECT, &project] {
        let (_folder, mut assets) =
            folder(&[("m/world.ldtk", project), ("m/world/East.ldtkl", &level)]);
        let handle = assets.load_now::<TileMap>("m/world.ldtk").unwrap();
        let world = assets.get(handle).unwrap();
        assert_eq!(world.bounds(), Rect::new(0.0, 0.0, 24.0, 8.0));
        assert_eq!(
            world.layers().iter().map(|it| &*it.name).collect::<Vec<_>>(),
            ["Walls", "Things"]
        );
        let stone = world.find_tile("stone").unwrap();
        assert_eq!([0, 1, 2].map(|x| world.tile_at(0, ivec2(x, 0))), [Tile::EMPTY, stone, stone]);
        assert_eq!(world.tile(stone).unwrap().properties.int("value"), Some(3));

        let lever = world.object("Lever").unwrap();
        assert_eq!(lever.bounds(), Rect::new(2.0, 2.0, 4.0, 6.0));
        let door = world.object_by_id(lever.properties.int("opens").unwrap() as u32).unwrap();
        assert_eq!((door.position, &door.tags[..]), (vec2(16.0, 0.0), &["solid".to_owned()][..]));
        assert_eq!(
            door.properties.get("path"),
            Some(&Property::List(vec![Property::Point(vec2(20.0, 4.0))]))
        );
        assert_eq!(
            (door.properties.text("sound"), door.properties.get("key")),
            (Some("m/creak.ogg"), None)
        );
        assert_eq!(world.place_object(door, 0.0).unwrap().size, vec2(4.0, 8.0));

        let east = assets.get(world.level("East").unwrap().map).unwrap();
        assert_eq!(
            (east.object("Door").unwrap().position, east.tile_at(0, ivec2(0, 0))),
            (Vec2::ZERO, stone)
        );
        assert_eq!(east.background(), Some(Color::hex(0x102030)));
    }
}

#[test]
fn piled_tiles_keep_their_order_and_go_when_their_cell_is_edited() {
    let map = load(&[("a.ldtk", PROJECT)]).unwrap();
    let pictures = |edits: &TileEdits| {
        let mut found = Vec::new();
        map.batches(0, map.bounds(), Some(edits), 0.0, |batch| {
            batch.each(|it| {
                let facts = (it.center.x, it.flip_x, it.opacity, it.data.properties.flag("Hot"));
                found.extend(it.data.image.map(|_| facts));
            });
        });
        found
    };
    let mut edits = TileEdits::default();
    assert_eq!(pictures(&edits), [(12.0, false, 1.0, false), (13.0, true, 0.5, true)]);
    edits.set(0, ivec2(1, 0), Tile::EMPTY);
    assert_eq!(pictures(&edits), []);
}

#[test]
fn a_missing_level_file_and_a_lone_one_are_named() {
    let (project, level) = split();
    let message = load(&[("a.ldtk", &project)]).unwrap_err();
    assert!(
        message.starts_with("a.ldtk: in levels[1]: `world/East.ldtkl` was not found"),
        "{message}"
    );
    assert!(load(&[("East.ldtkl", &level)]).unwrap_err().contains("load the .ldtk file"));
}
