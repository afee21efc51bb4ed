use engine_core::codec::{from_yaml, to_yaml};
use engine_core::{allocations, digest};
use engine_spatial::{IRect, Rect};
use engine_tilemap::{Tile, TileEdits, TileMap, Tileset};
use glam::{IVec2, ivec2, uvec2};

fn meadow(side: u32) -> TileMap {
    let mut map = TileMap::new(uvec2(side, side), uvec2(16, 16));
    let grass =
        map.add_tileset(Tileset::grid("set", "set.png", uvec2(64, 64), uvec2(16, 16))).unwrap();
    let ground = map.add_tile_layer("ground");
    map.fill(ground, map.cells(), grass).unwrap();
    map
}

#[test]
fn edits_hash_alike_in_any_order_and_survive_a_save() {
    let cells = [ivec2(40, 2), ivec2(-1, -1), ivec2(3, 30)];
    let (mut forwards, mut backwards) = (TileEdits::default(), TileEdits::default());
    for (cell, other) in cells.into_iter().zip(cells.into_iter().rev()) {
        forwards.set(0, cell, Tile::new(2));
        backwards.set(0, other, Tile::new(2));
    }
    assert_eq!(digest(&forwards), digest(&backwards));
    let saved: TileEdits = from_yaml(to_yaml(&forwards).unwrap().as_bytes(), "save").unwrap();
    assert_eq!(saved, backwards);

    let map = meadow(64);
    backwards.revert(0, cells[0]);
    assert_ne!(digest(&forwards), digest(&backwards));
    assert_eq!([&saved, &backwards].map(|edits| edits.tile(&map, 0, cells[0]).id()), [2, 1]);
    assert!(!backwards.set(0, IVec2::MAX, Tile::new(2)));
}

#[test]
fn editing_and_restoring_allocate_nothing() {
    let mut edits = TileEdits::with_capacity(100);
    let mut snapshot = edits.clone();
    let before = allocations();
    for cell in IRect::new(-5, -5, 10, 10).cells() {
        edits.set(0, cell, Tile::EMPTY);
        snapshot.clone_from(&edits);
    }
    assert_eq!((allocations(), snapshot.len()), (before, 100));
}

#[test]
fn a_copy_of_a_map_is_changed_alone() {
    let map = meadow(40);
    let mut copy = map.clone();
    copy.set_tile(0, ivec2(3, 3), Tile::new(5)).unwrap();
    assert_eq!([map.tile_at(0, ivec2(3, 3)), copy.tile_at(0, ivec2(3, 3))].map(Tile::id), [1, 5]);
    assert_eq!(copy.tile_at(0, ivec2(19, 3)).id(), 1);
    assert_eq!(copy.layers()[0].tiles().unwrap().cells(), IRect::new(0, 0, 40, 40));
    assert!(copy.set_tile(0, IVec2::ZERO, Tile::new(17)).unwrap_err().to_string().contains("17"));
    assert!(copy.set_tile(1, IVec2::ZERO, Tile::new(1)).is_err());
}

#[test]
fn a_huge_map_takes_as_many_batches_as_a_small_one() {
    let count = |side| {
        let mut count = 0;
        meadow(side).batches(0, Rect::new(300.0, 300.0, 1280.0, 720.0), None, 0.0, |_| count += 1);
        count
    };
    assert_eq!((count(4096), count(128)), (18, 18));
}
